// A leaf of the expressions over numbers: a variable, or a number that was made from lists.
#pragma once

#include <string>
#include <vector>

#include "bouton/patterns/guess/grammar/column.hpp"
#include "bouton/patterns/guess/grammar/phrase.hpp"

namespace bouton::guessing {

/// Two expressions are *twins* if they differ only in their place (which variable, end, half or
/// axis they look at), or only in a value (which letter or remainder they look for). A formula that
/// has one often has the other, so a pair of twins costs little more than one.
struct Kin {
    std::uint64_t but_for_place = 0;
    std::uint64_t but_for_value = 0;

    static Kin of(std::string_view text);
    /// For a piece that is one of a `family` of places, or of values.
    static Kin of_place(std::string_view family, std::string_view text);
    static Kin of_value(std::string_view family, std::string_view text);

    Kin with(const Kin& other) const {
        return {mixed(but_for_place, other.but_for_place),
                mixed(but_for_value, other.but_for_value)};
    }
};

/// Which parts of a loop an expression reads.
enum Uses : std::uint8_t { uses_nothing = 0, uses_item = 1, uses_index = 2 };

struct Atom {
    Phrase phrase;
    Column values;
    /// Its own, and then those of dearer spellings that have the same values.
    std::vector<Kin> kins;
    std::uint8_t uses = uses_nothing;
    bool is_truth = false;
    /// It is a parameter, or in a loop, it is the same on every turn.
    bool is_fixed = false;
    /// It is an xor or the like, whose size means nothing.
    bool is_bitwise = false;
    /// Better ways to say that it is not 0, and that it is, if there are any.
    Phrase when_nonzero;
    Phrase when_zero;
};

}  // namespace bouton::guessing
