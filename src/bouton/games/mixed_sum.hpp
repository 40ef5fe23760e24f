// A sum of positions of any games, and of values, as one game.
#pragma once

#include "bouton/search/searched_game.hpp"

namespace bouton {

struct Summand {
    std::shared_ptr<SearchedGame> game;  ///< Summands that share their game share their tables.
    Literal part;
    /// A call that names the part again is these two, with the part's text between them. They are
    /// empty for a value.
    std::string opening{};
    std::string closing{};
    bool is_negated = false;
    bool is_literal = false;  ///< The part's text is a Python literal, and needs no quotes.
};

/// Its position takes no words.
std::unique_ptr<Game> mixed_sum(std::vector<Summand> summands, bool misere, Budget& budget);

/// Its moves are those of the canonical form.
Summand value_summand(std::shared_ptr<Forms> forms, Form form, bool misere);

/// The text in quotation marks, as a call takes it. Requires a text that lacks one of the two
/// kinds.
std::string quoted_argument(std::string text);

}  // namespace bouton
