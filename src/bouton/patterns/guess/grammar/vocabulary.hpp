// What every part of the grammar may mention: the variables that are numbers, the letters that
// occur, and names for the variables of loops.
#pragma once

#include "bouton/patterns/guess/data.hpp"
#include "bouton/patterns/guess/grammar/atom.hpp"

namespace bouton::guessing {

struct Vocabulary {
    explicit Vocabulary(const Data& data);

    /// The fields, and then the parameters.
    std::vector<Atom> numbers;
    /// One more than each parameter: the modulus of a game that takes up to so many.
    std::vector<Atom> successors;
    /// The few that are worth naming: those that the rules name, and then the commonest.
    std::u32string letters;
    /// Groups of letters that the rules name, such as "aeiou".
    std::vector<std::u32string> classes;

    /// The letter whose *rank* is 0, if the letters are digits or are many. Others count on from
    /// it.
    std::optional<Number> first_letter;

    Phrase rank_phrase(const std::string& letter) const;
    /// Missing for a letter among digits.
    Number rank_of(Number letter) const;

    /// "a" for "A", if that name is free.
    std::optional<std::string> small_name_of(const std::string& name) const;

    std::vector<std::string> names;  ///< Of the variables.
    std::string x, y, i, j, c, d, k, u, v, row;
};

/// As a Python string.
std::string string_text(std::u32string_view letters);

/// The numbers of a tuple, or the code points of a string.
void add_items(const Literal& value, Column& out);

}  // namespace bouton::guessing
