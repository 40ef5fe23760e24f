// Counts the moves of a position, up to the first that wins at once.
#pragma once

#include "bouton/game/rules.hpp"

namespace bouton {

class MoveCount final : private Moves {
public:
    MoveCount(Rules& rules, Position position, Player mover, Budget& budget) : Moves(budget, 256) {
        rules.moves(position, mover, *this);
        flush();
    }

    /// It stops at so many.
    static constexpr std::size_t most = 256;

    std::size_t count = 0;
    bool wins_at_once = false;

private:
    bool wants_more() const { return count < most && !wins_at_once; }
    bool take(std::span<const Word> batch) override {
        const auto note = [&](const Move& move) {
            wins_at_once = move.ending == Outcome::win;
            ++count;
            return wants_more();
        };
        return wants_more() && visit_each(batch, note);
    }
};

}  // namespace bouton
