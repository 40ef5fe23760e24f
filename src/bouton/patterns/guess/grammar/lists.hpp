// Lists: how one is made from another, and what numbers it gives without a loop.
#pragma once

#include "bouton/patterns/guess/grammar/folds.hpp"
#include "bouton/patterns/guess/grammar/vocabulary.hpp"

namespace bouton::guessing {

struct List {
    /// How it was made from its root. A list is sorted at most once, and then cut at most once.
    enum class Stage : std::uint8_t { root, set, sorted, reversed, cut };

    Phrase phrase;
    Kin kin;
    Ragged values;
    bool has_letters = false;  ///< The items are letters, by their code points.
    bool is_string = false;
    Stage stage = Stage::root;
    /// The list that it was sorted or cut from, or null if there is none.
    const List* origin = nullptr;
    bool is_variable = false;  ///< Its root is a variable or a row of one.
    bool is_mapped = false;    ///< Its root is a comprehension.
    bool has_order = true;     ///< Its order means something.
    bool is_whole = true;      ///< It has the items of its root, in some order.

    const List& root() const { return origin != nullptr ? *origin : *this; }
    bool is_ordered() const { return stage != Stage::set; }
    /// The text as the only argument of a function, where a comprehension needs no brackets.
    std::string argument() const;
    /// "len(a)", by the shortest name that has this length.
    std::string length() const { return "len(" + (is_whole ? root() : *this).phrase.text + ")"; }
};

/// The most that sorting or cutting costs, and the most that a fact does.
constexpr int dearest_change = 4;
constexpr int dearest_fact = 6;

/// The lists that come from sorting or cutting it, and cost just `extra` more. They point to it.
std::vector<List> changes_of(const List& list, int extra, const Vocabulary& words);

/// A fold of the whole list, such as max(a). Requires one that is a call: not `first` or `last`.
Atom fold_of(const List& list, Fold fold);
/// "max({})" and the like.
std::string_view pattern_of(Fold fold);

/// The numbers and truths that cost just `extra` more than the list: its folds, single items, and
/// the counts and places of values.
std::vector<Atom> facts_of(const List& list, int extra, const Vocabulary& words);

}  // namespace bouton::guessing
