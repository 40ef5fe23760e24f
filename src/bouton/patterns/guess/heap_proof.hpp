// Turns a guess into a theorem, where the game is one heap whose values have a proved period.
#pragma once

#include <optional>
#include <string>

#include "bouton/patterns/guess/evidence.hpp"

namespace bouton::guessing {

struct HeapProof {
    std::string range;   ///< "every n >= 0".
    std::string method;  ///< Completes "Proved by ...".
};

/// Holds the formula against every heap from the domain's least on, at each setting of the
/// parameters that was solved. Empty if that cannot be done in a moment.
std::optional<HeapProof> prove_for_every_heap(const std::string& formula, Target target,
                                              const Solved& solved, GameOverDomain& games);

}  // namespace bouton::guessing
