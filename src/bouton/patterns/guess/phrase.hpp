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
    comparison,
    bits,
    sum,
    product,
    atom
};

struct Phrase {
    std::string text;
    Binding binding = Binding::atom;
    int cost = 0;  ///< Of two formulas that fit, the cheaper is the simpler.

    /// The text, in brackets if it binds less tightly than `least`.
    std::string within(Binding least) const { return binding < least ? "(" + text + ")" : text; }
};

/// Operators group from the left.
Phrase infix(const Phrase& left, std::string_view symbol, const Phrase& right, Binding binding);
Phrase conditional(const Phrase& then, const Phrase& test, const Phrase& otherwise);

/// "(1, 2, 3)".
std::string tuple_text(std::span<const std::int64_t> numbers);
/// "k == 1", "k in (1, 2)", or their negations.
Phrase membership(const std::string& key, std::span<const std::int64_t> numbers, bool inside);
/// Appends " + 3 * name", " - name" or the like to a sum. An empty name stands for 1.
void add_multiple(std::string& sum, std::int64_t factor, std::string_view name);

}  // namespace bouton::guessing
