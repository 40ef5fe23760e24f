// A whole program: it reads a contest's input by its layout, and answers each test by a formula.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bouton/judge/verdict.hpp"
#include "bouton/patterns/programs/plan.hpp"

namespace bouton::programs {

struct Problem {
    Layout layout;
    Target target = Target::win;
    std::vector<Verdict> verdicts;  ///< As verdicts_by_formula() gives them.
    Plan plan;
    std::vector<std::size_t> items;  ///< Of the layout, for each parameter of the plan.
    std::size_t heap = 0;            ///< The item that is the position, in a layout with `each`.

    std::string function_name() const;
    bool has_blank(std::string_view field) const;
};

/// What an item of a layout may be, if its numbers fit 64 bits.
Input input_of(const Layout& layout, std::size_t item, std::string name);

/// The item that a layout with `each` counts up to. Throws InputError.
std::size_t heap_item(const Layout& layout, const std::vector<std::string>& position);

/// The term for a blank, given that for its field.
Term term_of(const Blank& blank, Term field);

/// As in "n - 1", given the names of the items.
std::string amount_text(const Layout::Amount& amount, const std::vector<std::string>& names);

/// As in "n == 0 and m == 0".
std::string sentinel_test(const Layout& layout, const std::vector<std::string>& names,
                          std::string_view conjunction);

/// These throw Unwritable.
std::string cpp_program(const Problem& problem);
std::string python_program(const Problem& problem);

}  // namespace bouton::programs
