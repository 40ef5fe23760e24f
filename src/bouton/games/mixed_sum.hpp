// A sum of positions of different games, and of values, as one game.
#pragma once

#include "bouton/games/built_in.hpp"

namespace bouton {

struct Summand {
    std::shared_ptr<TextRules> rules;  ///< Summands that share their rules share their tables.
    Literal part;
    std::string name;  ///< Of its game, or empty for a value.
    Settings settings;
    bool is_negated = false;
};

/// Its position takes no words.
std::unique_ptr<TextRules> mixed_sum(std::vector<Summand> summands);

/// The rules of any built-in game that has values. Throws InputError.
std::unique_ptr<TextRules> text_rules_of(const BuiltIn& game, const Settings& settings,
                                         Budget& budget);

/// Its moves are those of the canonical form.
Summand value_summand(std::shared_ptr<Forms> forms, Form form);

}  // namespace bouton
