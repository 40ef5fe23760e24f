// Impartial games whose position is one list of numbers, and which a theorem solves.
//
// They share one search, which costs a virtual call and an allocation a move. It is the twin of the
// theorems, and answers what they leave open, such as misere play.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "bouton/base/budget.hpp"
#include "bouton/game/game.hpp"

namespace bouton {

using List = std::vector<Integer>;
/// Returns false to hear no more.
using ListVisit = std::function<bool(const List& next)>;

/// A game's rules, its theorem for normal play, and its words.
class ListRules {
public:
    struct Outline {
        std::string title;
        Signature signature;
        /// Above 1, the position that users see is a tuple of tuples of this length.
        std::size_t group = 1;
        bool has_values = true;  ///< value() is known.
        bool scoring = false;
    };

    explicit ListRules(Budget& budget) : budget_(budget) {}
    ListRules(const ListRules&) = delete;
    ListRules& operator=(const ListRules&) = delete;
    virtual ~ListRules() = default;

    virtual Outline outline() const = 0;
    /// Throws InputError.
    virtual List read(const std::vector<std::string>& words) const = 0;
    /// Visits each option once, and returns false if it was stopped. It has to be re-entrant.
    virtual bool moves(const List& list, const ListVisit& visit) const = 0;
    /// In a scoring game, the points still to be had. A move earns what it takes from them.
    virtual Integer pot(const List& /*list*/) const { return 0; }
    /// That an exhaustive search is certain to visit.
    virtual Integer least_positions(const List& /*list*/) const { return 0; }

    /// Completes "Proved by ...".
    virtual std::string reason() const = 0;
    /// The Grundy value, or the score.
    virtual Integer value(const List& list);
    virtual bool wins(const List& list) { return value(list) != 0; }
    /// These two require a win. By default they try every move.
    virtual void winning_moves(const List& list, const ListVisit& visit);
    virtual List winning_move(const List& list);

    virtual std::string describe(const List& list) const = 0;
    /// An order such as "take 2 from both heaps". What it leaves is added to it.
    virtual std::string describe_move(const List& list, const List& next) const = 0;
    /// It shows no more than `most` rows of anything.
    virtual std::vector<std::string> lesson(const List& list, std::size_t most) = 0;

    Budget& budget() const { return budget_; }

private:
    Budget& budget_;
};

/// Throws InputError for a scoring game under misere play.
std::unique_ptr<Game> list_game(std::unique_ptr<ListRules> rules, bool misere);

}  // namespace bouton
