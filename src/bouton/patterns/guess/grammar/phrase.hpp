// A piece of a formula in Python, with what is needed to bracket it and to compare it with others.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace bouton::guessing {

/// From the loosest to the tightest. Bit operators are always bracketed, for the reader's sake.
enum class Binding : std::uint8_t {
    conditional,
    disjunction,
    conjunction,
    negation,
    comparison,
    bits,
    sum,
    product,
    power,
    atom
};

struct Phrase {
    std::string text;
    Binding binding = Binding::atom;
    /// About the number of names and operators, with more for the rarer ones. Of two formulas that
    /// fit, the cheaper is the simpler.
    int cost = 0;

    /// The text, in brackets if it binds less tightly than `least`.
    std::string within(Binding least) const { return binding < least ? "(" + text + ")" : text; }
    Phrase costing(int other) const { return {text, binding, other}; }
};

Phrase constant_phrase(std::int64_t number);
/// For a whole formula that was not put together from phrases. Its length gives its cost.
Phrase written_phrase(std::string text);

/// Operators group from the left.
Phrase infix(const Phrase& left, std::string_view symbol, const Phrase& right, Binding binding);
inline Phrase compared(const Phrase& left, std::string_view symbol, const Phrase& right) {
    return infix(left, symbol, right, Binding::comparison);
}
Phrase conditional(const Phrase& then, const Phrase& test, const Phrase& otherwise);
Phrase negative(const Phrase& number);
/// The opposite of a condition: "a >= b" for "a < b", and for want of better, "not (...)".
Phrase opposite(const Phrase& condition);

/// "(1, 2, 3)".
std::string tuple_text(std::span<const std::int64_t> numbers);
/// "k == 1", "k in (1, 2)", or their negations.
Phrase membership(const std::string& key, std::span<const std::int64_t> numbers, bool inside);
/// Appends " + 3 * name", " - name" or the like to a sum. An empty name stands for 1.
void add_multiple(std::string& sum, std::int64_t factor, std::string_view name);

/// The text with `to` for each use of the variable `from`.
std::string renamed(std::string_view text, std::string_view from, std::string_view to);

}  // namespace bouton::guessing
