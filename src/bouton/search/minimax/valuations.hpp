// What Minimax maximises: the outcome, the speed of the win, or the score.
//
// A valuation has a totally ordered Value, from lowest() to highest(), and an Edge, which is all
// that it needs to know of a move. It provides:
//
//     edge(move)             the Edge of a Move; a plain move has Edge{}
//     lift(edge, v)          what the move is worth, if the position after it is worth v
//     lower(edge, v)         the inverse of lift, for passing bounds down
//     final(score)           what it is worth that the game is over, with this score
//     encode(v), decode(c)   a Value as a table code below 2^57, the smaller the better
//     promise(edge)          moves that promise more are tried first
#pragma once

#include <cstdlib>

#include "bouton/search/minimax/minimax.hpp"

namespace bouton {

/// Thrown by WordValuation, so that the search can start again with WideValuation.
struct ScoreTooLarge {};

/// A win is worth `won`, less its length if the goal is plies. Points are below 2^55 in size.
class WordValuation {
public:
    using Value = std::int64_t;
    struct Edge {
        Value points;
        bool again;
    };

    WordValuation(Goal goal, Budget& /*budget*/) : hurries_(goal == Goal::plies) {}

    static Value lowest() { return -won; }
    static Value highest() { return won; }
    static Edge edge(const Move& move) {
        if (move.points.large != nullptr) {
            throw ScoreTooLarge();
        }
        return {.points = checked(move.points.small), .again = move.again};
    }
    static std::int64_t promise(Edge edge) { return edge.points + (edge.again ? won : 0); }
    Value lift(Edge edge, Value value) const {
        return hurries_ ? sign(value) - value : plus(edge.again ? value : -value, edge.points);
    }
    Value lower(Edge edge, Value value) const {
        if (hurries_) {
            return -sign(value) - value;
        }
        return edge.again ? plus(value, -edge.points) : -plus(value, -edge.points);
    }
    static Value final(const Score& score) {
        if (!score.points().is_small()) {
            throw ScoreTooLarge();
        }
        return score.finite() ? checked(score.points().small())
                              : static_cast<Value>(score.outcome()) * won;
    }
    static Word encode(Value value) {
        if (std::abs(value) > largest) {
            return 1 + 2 * static_cast<Word>(won - std::abs(value)) + (value > 0 ? 1 : 0);
        }
        return value == 0 ? 0 : zigzag(value) + 2;
    }
    Value decode(Word code) const {
        if (code > 2 && !hurries_) {
            return unzigzag(code - 2);
        }
        return code == 0 ? 0
                         : (won - static_cast<Value>((code - 1) / 2)) * (code % 2 == 0 ? 1 : -1);
    }
    static Judgement verdict(Value value) {
        if (std::abs(value) <= largest) {
            return {.score = Score(Integer(value))};
        }
        return {Score(outcome_of_sign(value)), static_cast<std::uint64_t>(won - std::abs(value))};
    }

private:
    static constexpr Value won = Value{1} << 61;
    static constexpr Value largest = (Value{1} << 55) - 1;

    static Value sign(Value value) { return static_cast<Value>(outcome_of_sign(value)); }
    static Value checked(Value value) {
        if (value > largest || value < -largest) [[unlikely]] {
            throw ScoreTooLarge();
        }
        return value;
    }
    static Value plus(Value value, Value points) {
        return std::abs(value) == won ? value : checked(value + points);
    }

    bool hurries_;
};

/// Scores of any size. A code is an index into a list of the scores that have been stored, so it
/// serves one thread.
class WideValuation {
public:
    using Value = Score;
    struct Edge {
        Integer points;
        bool again = false;
    };

    WideValuation(Goal /*goal*/, Budget& budget) : stored_(&budget) {}

    static Value lowest() { return Score(Outcome::loss); }
    static Value highest() { return Score(Outcome::win); }
    static Edge edge(const Move& move) {
        return {.points = move.points.exact(), .again = move.again};
    }
    static std::int64_t promise(const Edge& /*edge*/) { return 0; }
    static Value lift(const Edge& edge, const Value& value) {
        return (edge.again ? value : -value) + edge.points;
    }
    static Value lower(const Edge& edge, const Value& value) {
        return edge.again ? value + -edge.points : -value + edge.points;
    }
    static Value final(const Score& score) { return score; }
    Word encode(const Value& value) {
        stored_.push_back(value);
        return stored_.size() - 1;
    }
    Value decode(Word code) const { return stored_[code]; }
    static Judgement verdict(const Value& value) { return {.score = value}; }

private:
    BudgetVector<Score> stored_;
};

}  // namespace bouton
