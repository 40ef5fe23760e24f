// What a game tells the solvers: its moves, and a few facts about them.
//
// A position is a Key. A game whose positions do not fit one numbers them with an Interner. Small
// keys that lie close together make the tables plain arrays.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "bouton/base/integer.hpp"
#include "bouton/game/outcome.hpp"
#include "bouton/game/player.hpp"

namespace bouton {

/// Equal positions, and only they, have equal keys. In a partizan game a key is below 2^63.
using Key = std::uint64_t;

struct Traits {
    bool partizan = false;  ///< The players' moves differ.
    bool scoring = false;   ///< Play is for points. Such a game has no sums.
    bool misere = false;    ///< A player with no move wins.
    bool splits = false;    ///< A move may leave a sum.
    bool endings = false;   ///< A move may end the whole game.
    bool results = false;   ///< result() says what a player with no move gets. No sums either.

    /// Whether a position has a game value, provided that play is finite and no move ends all of
    /// it.
    bool has_values() const { return !scoring && !misere && !results; }
    /// Whether the Sprague-Grundy theorem applies, provided that play is finite and never drawn.
    bool has_grundy_values() const { return !partizan && has_values(); }
};

/// An amount of points that costs nothing to pass around. It borrows `large`.
struct Points {
    std::int64_t small = 0;
    const Integer* large = nullptr;  ///< The amount instead, if it is set.

    static Points of(const Integer& amount) {
        return amount.is_small() ? Points{.small = amount.small()} : Points{.large = &amount};
    }
    Integer exact() const { return large != nullptr ? *large : Integer(small); }
};

/// Any move. Its views last only for the visit.
struct Move {
    std::span<const Key> parts;     ///< The sum that it leaves, unless it is an ending.
    std::optional<Outcome> ending;  ///< It ends the whole game, with this result for the mover.
    Points points;                  ///< What the mover earns.
    bool again = false;             ///< The mover moves next too.
};

/// Stands for any visitor of moves. A plain move comes as just the Key that it leads to.
/// The visitor returns false to hear no more.
struct MoveVisitor {
    bool operator()(Key next);
    bool operator()(const Move& move);
};

/// Moves whose keys are evenly spaced, as when any number may be taken from a heap. Each leads to
/// one part, or to a sum of two. A step may be negative, modulo 2^64.
struct Run {
    std::uint64_t count = 0;
    std::size_t parts = 1;
    std::array<Key, 2> first{};
    std::array<Key, 2> step{};

    void advance(std::uint64_t moves) {
        first = {first[0] + moves * step[0], first[1] + moves * step[1]};
        count -= moves;
    }
};

/// Visits the moves one by one, unless the visitor can take them all at once.
template <class Visitor>
bool visit_all(Visitor& visit, Run run) {
    if constexpr (requires { visit.all(run); }) {
        return visit.all(run);
    } else {
        for (; run.count > 0; run.advance(1)) {
            if (!(run.parts == 1 ? visit(run.first[0]) : visit(Move{.parts = run.first}))) {
                return false;
            }
        }
        return true;
    }
}

template <class Visitor>
bool visit_all(Visitor& visit, std::span<const Key> plain_moves) {
    if constexpr (requires { visit.all(plain_moves); }) {
        return visit.all(plain_moves);
    } else {
        return std::ranges::all_of(plain_moves, std::ref(visit));
    }
}

/// A refinement of a visitor that puts moves aside. settle() looks at those now, and returns false
/// to hear no more. A ruleset calls it when the next move is slow in coming.
template <class Visitor>
concept Settles = requires(Visitor& visit) {
    { visit.settle() } -> std::same_as<bool>;
};

/// Lets a ruleset do a Grundy search's work on an option itself, in place of a visit: if the key's
/// code is not 0, it sets marks[code] = stamp. The codes of the parts of a sum combine as values.
/// It holds until the next visit.
struct Marking {
    static constexpr std::uint64_t first_value_code = 2;  ///< The code of the Grundy value 0.

    const std::byte* codes = nullptr;  ///< Read 4 bytes at key * code_bytes, and apply the mask.
    std::uint64_t keys = 0;            ///< Only the keys below this have a place.
    std::uint64_t code_bytes = 0;
    std::uint64_t code_mask = 0;
    std::uint16_t* marks = nullptr;
    std::uint64_t stamp = 0;
};

template <class Visitor>
concept Marks = requires(Visitor& visit) {
    { visit.marking() } -> std::same_as<Marking>;
};

/// moves() visits each move in turn, and returns false if the visitor stopped it. It has to be
/// re-entrant, since the visitor searches on from there. It may visit a move more than once.
template <class Rules>
concept Ruleset = requires(Rules& rules, Key position, Player mover, MoveVisitor& visit) {
    { rules.traits() } -> std::convertible_to<Traits>;
    { rules.moves(position, mover, visit) } -> std::same_as<bool>;
};

/// A refinement for a ruleset whose traits may say `results`. A win or a loss is an infinite score.
template <class Rules>
concept HasResults = requires(Rules& rules, Key position, Player mover) {
    { rules.result(position, mover) } -> std::same_as<Score>;
};

/// What a search is certain to need. It lets a hopeless one be refused before it starts.
struct LeastWork {
    Integer positions;
    Integer moves;
};

/// A refinement. An exhaustive search tries every move, and any other stops at a winning one.
template <class Rules>
concept KnowsItsSize = requires(const Rules& rules, Key position, bool exhaustive) {
    { rules.least_work(position, exhaustive) } -> std::same_as<LeastWork>;
};

/// What `mover` gets in a position where they have no move.
template <Ruleset Rules>
Score result_when_stuck(Rules& rules, Key position, Player mover) {
    const Traits& traits = rules.traits();
    if constexpr (HasResults<Rules>) {
        if (traits.results) {
            return rules.result(position, mover);
        }
    }
    if (traits.scoring) {
        return {};
    }
    return Score(traits.misere ? Outcome::win : Outcome::loss);
}

/// Makes a MoveVisitor out of a function that takes every move as a Move.
template <class Function>
class EveryMove {
public:
    explicit EveryMove(Function function) : function_(std::move(function)) {}
    bool operator()(Key next) { return function_(Move{.parts = {&next, 1}}); }
    bool operator()(const Move& move) { return function_(move); }

private:
    Function function_;
};

}  // namespace bouton
