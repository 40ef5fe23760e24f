// What a few random games show of the rules, and whether a guide is likely to pay.
#pragma once

#include "bouton/game/rules.hpp"

namespace bouton::guide {

struct GameProfile {
    /// Play is short and the tree is bushy, as in a board game, and scores are few.
    bool is_promising = false;
    /// Some moves leave far fewer replies than others, which is then worth counting.
    bool counts_replies = false;
    /// Moves earn points, so one position is met with many targets.
    bool earns_points = false;
    /// A move changes only a few bits, so what refuted one may refute the next.
    bool is_local = false;
    /// About how far scores lie from zero. At least 1.
    float spread = 1;

    static GameProfile of(Rules& rules, Position root, Player mover, Budget& budget);
};

}  // namespace bouton::guide
