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
    bool take(std::span<const Word> batch) override {
        return !wins_at_once && count < most &&
               visit_each(
                   batch,
                   [&](const Move& move) {
                       wins_at_once = move.ending == Outcome::win;
                       ++count;
                       return count < most && !wins_at_once;
                   });
    }
};

}  // namespace bouton
