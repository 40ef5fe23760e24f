// What can be told of a game's domain without playing it: from a rule file's code and its LAYOUT,
// or from the entry of a built-in game. A clue may be wrong, so each is then put to a trial.
#pragma once

#include "bouton/api/domain_request.hpp"
#include "bouton/judge/layout.hpp"
#include "bouton/patterns/choice/draft.hpp"

namespace bouton::choosing {

struct Clues {
    struct Word {
        std::string name;
        /// The likeliest first.
        std::vector<Slot> shapes{};
        bool may_be_none = false;  ///< The code asks whether it `is None`.
        bool is_searched = false;  ///< The code asks whether some computed value is `in` it.
        bool is_halved = false;    ///< The code halves its length, and never asks if that is odd.
    };

    /// One that the request leaves alone, and whose value is written out rather than derived.
    struct Parameter {
        std::string name;
        Literal value;
        /// It is an amount or a table of data, rather than a label or a list of the kinds of move.
        bool is_input = false;
        /// The code only asks whether something equals it.
        bool is_label = false;
        /// The game has no value of its own for it, and `value` is an example.
        std::string example{};
    };

    std::vector<Word> words;
    /// The words are the fields of the position, so that play shows what becomes of each.
    bool are_fields = false;
    std::vector<Parameter> parameters;
    /// Pairs of parameters that are the two ends of one range.
    std::vector<std::pair<std::string, std::string>> ends;
    std::optional<Layout> layout;
    /// Every name that has a meaning already.
    std::vector<std::string> names;

    /// The item of the layout, or null.
    const Layout::Item* item(std::string_view name) const;
    /// The least value that the layout gives it, brought near enough to 0 to be searched.
    std::optional<std::int64_t> least(std::string_view name) const;
};

/// Throws InputError if the game cannot be opened.
Clues clues_of(const DomainRequest& request, Family& family, Budget& budget);

/// Whether a name is one that people give to a list of edges.
bool names_edges(std::string_view name);

}  // namespace bouton::choosing
