// Formulas: Python expressions over the fields and parameters, run on the machine of rule files.
#pragma once

#include <forward_list>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>
#include "bouton/base/wording.hpp"
#include "bouton/game/target.hpp"

#include "bouton/base/budget.hpp"
#include "bouton/text/literal.hpp"

namespace bouton {

namespace rules {
class Machine;
}

/// The interpreter that several formulas share. They must not outlive it.
class FormulaRunner {
public:
    explicit FormulaRunner(Budget& budget);
    ~FormulaRunner();

private:
    friend class Formula;
    std::forward_list<std::string> definitions_;  // the machine refers to them
    std::unique_ptr<rules::Machine> machine_;
};

class Formula {
public:
    using Lookup = std::function<Literal(const std::string& name)>;

    /// `names` are those that the text may use, and `title` names it in errors. `definitions` is
    /// Python that takes the place of the usual functions. Throws InputError.
    Formula(FormulaRunner& runner, const std::string& title, std::string_view text,
            std::span<const std::string> names, const std::string& definitions = "");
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

/// What errors call a formula: the option that gives it.
inline const char* formula_title(Target target) {
    return std::array{tr("--win"), tr("--grundy"), tr("--score")}[static_cast<std::size_t>(target)];
}

}  // namespace bouton
