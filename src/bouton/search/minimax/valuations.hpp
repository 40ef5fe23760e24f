// The three things that Negamax can maximise: the outcome, the speed of the win, and the score.
//
// A valuation has a totally ordered Value, from lowest() to highest(), and an Edge, which is all
// that it needs to know of a move. It provides:
//
//     edge(move)             the Edge of a Move; a plain move has Edge{}
//     lift(edge, v)          what the move is worth, if the position after it is worth v
//     lower(edge, v)         the inverse of lift, for passing bounds down
//     keeps_turn(edge)       whether lift rises with v; otherwise it falls
//     ending(edge, result)   what a move is worth that ends the game
//     stuck(score)           what it is worth to have no move
//     encode(v), decode(c)   a Value as a table code below 2^62, the smaller the better
//     promise(edge)          optional: moves that promise more are tried first
#pragma once

#include <cstdint>
#include <cstdlib>

#include "bouton/base/budget.hpp"
#include "bouton/game/game.hpp"
#include "bouton/search/tables/interner.hpp"
#include "bouton/game/outcome.hpp"
#include "bouton/game/rules.hpp"

namespace bouton {

struct AlternatingMoves {
    struct Edge {};
    static Edge edge(const Move& /*move*/) { return {}; }
    static bool keeps_turn(Edge /*edge*/) { return false; }
};

/// Nothing beats a win, so the search stops at the first winning move.
struct OutcomeValuation : AlternatingMoves {
    using Value = Outcome;

    static Value lowest() { return Outcome::loss; }
    static Value highest() { return Outcome::win; }
    static Value lift(Edge /*edge*/, Value value) { return -value; }
    static Value lower(Edge /*edge*/, Value value) { return -value; }
    static Value ending(Edge /*edge*/, Outcome result) { return result; }
    static Value stuck(const Score& result) { return result.outcome(); }
    static std::uint64_t encode(Value value) {
        return static_cast<std::uint64_t>(static_cast<std::int64_t>(value) + 1);
    }
    static Value decode(std::uint64_t code) {
        return static_cast<Value>(static_cast<int>(code) - 1);
    }
};

/// A win in k plies is worth far - k, a loss in k plies k - far, and a draw 0.
struct PliesValuation : AlternatingMoves {
    using Value = std::int64_t;
    static constexpr Value far = Value{1} << 56;

    static Value lowest() { return -far; }
    static Value highest() { return far; }
    static Value lift(Edge /*edge*/, Value value) { return sign(value) - value; }
    static Value lower(Edge /*edge*/, Value value) { return -sign(value) - value; }
    static Value ending(Edge /*edge*/, Outcome result) {
        return value_of({.outcome = result, .plies = 1});
    }
    static Value stuck(const Score& result) { return value_of({.outcome = result.outcome()}); }
    static std::uint64_t encode(Value value) {
        return value == 0 ? 0 : 2 * finish_of(value).plies + (value > 0 ? 1 : 2);
    }
    static Value decode(std::uint64_t code) {
        const auto plies = static_cast<Value>((code - 1) / 2);
        return code == 0 ? 0 : (far - plies) * (code % 2 == 1 ? 1 : -1);
    }

    static Value value_of(Finish finish) {
        return static_cast<Value>(finish.outcome) * (far - static_cast<Value>(finish.plies));
    }
    static Finish finish_of(Value value) {
        return {.outcome = outcome_of_sign(value),
                .plies = value == 0 ? 0 : static_cast<std::uint64_t>(far - std::abs(value))};
    }

private:
    static Value sign(Value value) { return static_cast<Value>(outcome_of_sign(value)); }
};

/// Thrown by SmallScoreValuation, so that the search can start again with ScoreValuation.
struct ScoreTooLarge {};

/// Scores below 2^59 in size, in a machine word.
struct SmallScoreValuation {
    using Value = std::int64_t;
    struct Edge {
        Value points;
        bool again;
    };
    static constexpr Value infinity = Value{1} << 62;

    static Value lowest() { return -infinity; }
    static Value highest() { return infinity; }
    static Edge edge(const Move& move) {
        if (move.points.large != nullptr) {
            throw ScoreTooLarge();
        }
        return {.points = checked(move.points.small), .again = move.again};
    }
    static bool keeps_turn(Edge edge) { return edge.again; }
    static Value promise(Edge edge) { return edge.points + (edge.again ? infinity : 0); }
    static Value lift(Edge edge, Value value) {
        return plus(edge.again ? value : -value, edge.points);
    }
    static Value lower(Edge edge, Value value) {
        const Value rest = plus(value, -edge.points);
        return edge.again ? rest : -rest;
    }
    static Value ending(Edge edge, Outcome result) {
        return plus(static_cast<Value>(result) * infinity, edge.points);
    }
    static Value stuck(const Score& result) {
        if (!result.points().is_small()) {
            throw ScoreTooLarge();
        }
        return result.finite() ? checked(result.points().small())
                               : static_cast<Value>(result.outcome()) * infinity;
    }
    static std::uint64_t encode(Value value) {
        if (std::abs(value) == infinity) {
            return value > 0 ? 1 : 0;
        }
        return zigzag(value) + 2;
    }
    static Value decode(std::uint64_t code) {
        if (code < 2) [[unlikely]] {
            return code == 1 ? infinity : -infinity;
        }
        return unzigzag(code - 2);
    }
    static Score score_of(Value value) {
        return std::abs(value) == infinity ? Score(outcome_of_sign(value)) : Score(Integer(value));
    }

private:
    static constexpr Value largest = (Value{1} << 59) - 1;

    static Value checked(Value value) {
        if (value > largest || value < -largest) [[unlikely]] {
            throw ScoreTooLarge();
        }
        return value;
    }
    static Value plus(Value value, Value points) {
        const Value sum = value + points;
        if (sum > largest || sum < -largest) [[unlikely]] {
            return std::abs(value) == infinity ? value : checked(sum);
        }
        return sum;
    }
};

/// Scores of any size. A code is an index into a list of the scores that have been stored.
class ScoreValuation {
public:
    using Value = Score;
    struct Edge {
        Integer points;
        bool again = false;
    };

    explicit ScoreValuation(Budget& budget) : stored_(&budget) {}

    static Value lowest() { return Score(Outcome::loss); }
    static Value highest() { return Score(Outcome::win); }
    static Edge edge(const Move& move) {
        return {.points = move.points.exact(), .again = move.again};
    }
    static bool keeps_turn(const Edge& edge) { return edge.again; }
    static Value lift(const Edge& edge, const Value& value) {
        return (edge.again ? value : -value) + edge.points;
    }
    static Value lower(const Edge& edge, const Value& value) {
        return edge.again ? value + -edge.points : -value + edge.points;
    }
    static Value ending(const Edge& edge, Outcome result) { return Score(result) + edge.points; }
    static Value stuck(const Score& result) { return result; }
    std::uint64_t encode(const Value& value) {
        stored_.push_back(value);
        return stored_.size() - 1;
    }
    Value decode(std::uint64_t code) const { return stored_[code]; }

private:
    BudgetVector<Score> stored_;
};

}  // namespace bouton
