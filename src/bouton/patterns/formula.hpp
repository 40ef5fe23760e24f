// Formulas: Python expressions over the fields and parameters, run on the machine of rule files.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "bouton/core/budget.hpp"
#include "bouton/core/literal.hpp"

namespace bouton {

namespace rules {
class Machine;
}

/// Its formulas must not outlive it.
class Calculator {
public:
    explicit Calculator(Budget& budget);
    ~Calculator();

private:
    friend class Formula;
    std::unique_ptr<rules::Machine> machine_;
};

class Formula {
public:
    using Lookup = std::function<Literal(const std::string& name)>;

    /// Errors call it `title`. Throws InputError.
    Formula(Calculator& calculator, const std::string& title, std::string_view text,
            std::span<const std::string> names);
    Formula(Formula&& other) noexcept;
    ~Formula();

    /// Those of the names that it uses.
    const std::vector<std::string>& names() const { return names_; }

    /// These throw InputError on a fault, with the line and a caret.
    bool truth(const Lookup& lookup) const;
    Integer number(const Lookup& lookup) const;

private:
    struct Compiled;

    std::unique_ptr<Compiled> compiled_;
    std::vector<std::string> names_;
};

}  // namespace bouton
