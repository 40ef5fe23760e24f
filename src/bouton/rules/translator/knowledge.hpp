// What one pass of the translator knows about its C variables, beyond their shapes.
//
// Invariant: a variable that is named here is set in only one place, so what is known of it holds
// wherever it can be read. Only a Draft can go out of date.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "bouton/rules/native/abi.hpp"
#include "bouton/rules/syntax/tree.hpp"

namespace bouton::rules {

struct CWord {
    std::int64_t value = 0;  ///< The constant, or the number of the C variable.
    bool varies = false;

    bool is(std::int64_t constant) const { return !varies && value == constant; }
    std::string text() const;
    friend auto operator<=>(const CWord&, const CWord&) = default;
};

/// Some items of a row: `count` of them from the address `first`, or with no count the item
/// `first`.
struct Piece {
    CWord first;
    std::optional<CWord> count;
    CWord start_of;  ///< The steady row that begins with these items, if there is one.
    CWord end_of;
};

struct Interval {
    std::int64_t least = INT64_MIN;
    std::int64_t most = INT64_MAX;

    bool is_bounded() const { return least > INT64_MIN || most < INT64_MAX; }
    bool is_within(std::int64_t low, std::int64_t high) const {
        return least >= low && most <= high;
    }
};

/// Where `a op b` lies. Empty if it may fault or overflow.
std::optional<Interval> interval_of(Operator op, Interval a, Interval b);

/// A row that is a copy of a steady one, with some items replaced. It is packed in a few steps.
struct Draft {
    struct Patch {
        CWord index;
        CWord item;

        friend bool operator==(const Patch&, const Patch&) = default;
    };

    CWord original;
    std::vector<Patch> patches;  ///< In the order in which they were made.
    std::optional<CWord> mask;   ///< For a set, this stands in the place of all that.

    friend bool operator==(const Draft&, const Draft&) = default;
};

struct Knowledge {
    /// What each row that cannot change is made of, so that it need not be built to be read.
    std::map<CWord, std::vector<Piece>> pieces;
    std::map<CWord, Interval> intervals;

    // The rest is for tuned code.

    /// The rows that are constants.
    std::map<CWord, const Row*> images;
    /// The items of the position's rows, and what a constant makes of each. They are *steady*: set
    /// once, at the start of the function.
    std::set<CWord> cells;
    /// The items of each row that is made of cells and constants.
    std::map<CWord, std::vector<CWord>> steady_rows;
    /// What was put into each list that is being gathered, while that is the same on every path.
    std::map<CWord, std::vector<CWord>> gatherings;
    /// If the position has a set that is a mask, whether its members are pairs. Other such sets are
    /// then masks too, where they can be.
    std::optional<bool> masks_are_of_pairs;
    std::map<CWord, CWord> masks;  ///< Of frozensets.
    /// Those that hold on every path to the code that is being written.
    std::map<CWord, Draft> drafts;

    Interval interval(CWord word) const;
    bool is_steady(CWord word) const { return !word.varies || cells.contains(word); }
    /// A steady row is a draft of itself.
    std::optional<Draft> draft_of(CWord row) const;
};

}  // namespace bouton::rules
