// Solves a domain for the guesser, and then as much beyond it as a short time allows.
#pragma once

#include "bouton/game/target.hpp"
#include "bouton/patterns/game_over_domain.hpp"
#include "bouton/patterns/guess/guesser.hpp"

namespace bouton::guessing {

struct Solved {
    Evidence evidence;
    std::vector<Case> cases;  ///< Of each observation.
    bool sampled = false;
};

/// `space` is that of `games`, or one like it. Throws InputError if no case is admitted.
Solved gather(GameOverDomain& games, const Space& space, Target target, const Sampling& sampling);

}  // namespace bouton::guessing
