// The whole search for a formula. Where the quantity asked for shows none, it tries through
// another: the Grundy values of single heaps, the Grundy value, or the score. Last, it tries the
// odd and the even values of a parameter apart. A formula that is found may then be proved.
#pragma once

#include <optional>
#include <string>

#include "bouton/patterns/game_over_domain.hpp"
#include "bouton/patterns/guess/guesser.hpp"

namespace bouton::guessing {

struct Solved {
    Evidence evidence;
    std::vector<Case> cases;  ///< Of each observation.
    bool sampled = false;
};

/// Solves a domain for the guesser, and then as much beyond it as a short time allows.
/// `space` is that of `games`, or one like it. Throws InputError if no case is admitted.
Solved gather(GameOverDomain& games, const Space& space, Target target, const Sampling& sampling);

struct Findings {
    Solved solved;
    std::optional<std::string> formula;
    /// As Guesser::near_miss().
    std::optional<std::pair<std::string, std::size_t>> near_miss;
};

Findings search_for_formula(GameOverDomain& games, Target target, const Sampling& sampling);

/// Makes a guess a theorem, where the game is one heap whose values have a proved period.
struct HeapProof {
    std::string range;   ///< "every n >= 0".
    std::string method;  ///< Completes "Proved by ...".
};

/// Holds the formula against every heap from the domain's least on, at each setting of the
/// parameters that was solved. Empty if that cannot be done in a moment.
std::optional<HeapProof> prove_for_every_heap(const std::string& formula, Target target,
                                              const Solved& solved, GameOverDomain& games);

}  // namespace bouton::guessing
