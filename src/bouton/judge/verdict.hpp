// The line that a layout prints for a test: texts, with blanks between them.
//
//     Case {test}: {-score}
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bouton/game/rules.hpp"
#include "bouton/game/target.hpp"
#include "bouton/judge/layout.hpp"

namespace bouton {

/// blank: '-'? (FIELD | 'abs(' FIELD ')') (('+' | '-' | '*' | '//' | '%') NUMBER)?
///
/// It means what it does in Python.
struct Blank {
    std::string field;  ///< Of `solve`, folded; or "test".
    bool is_absolute = false;
    bool is_negated = false;
    std::string symbol;  ///< Of the operator, or "".
    Integer operand;

    bool is_plain() const { return !is_absolute && !is_negated && symbol.empty(); }
};

struct Verdict {
    /// Throws InputError.
    explicit Verdict(std::string_view pattern);

    /// Throws InputError if a blank has arithmetic, and its field is no integer.
    std::string filled(std::uint64_t test,
                       const std::function<std::string(const std::string& field)>& value_of) const;

    std::vector<std::string> texts;  ///< One more than the blanks.
    std::vector<Blank> blanks;
};

/// The patterns for a win, a loss and perhaps a draw, or one for all.
std::vector<std::string> verdicts_of(const Layout& layout, bool is_scoring);
/// Among two or three of those.
std::size_t place_of(Outcome outcome);

/// The least that a formula has to give for the layout to print its answer. Throws InputError if
/// none would do.
Target target_of(const Layout& layout, bool is_scoring);

/// As verdicts_of(), where a formula gives the answer. Their blanks are of the test and of the
/// target alone, and only a score has a third. Throws InputError if the target is not enough.
std::vector<Verdict> verdicts_by_formula(const Layout& layout, bool is_scoring, Target target);

}  // namespace bouton
