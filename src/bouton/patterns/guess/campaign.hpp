// The whole search for a formula. Where the quantity asked for shows none, it tries through
// another: the Grundy values of single heaps, the Grundy value, or the score. Last, it tries the
// odd and the even values of a parameter apart.
#pragma once

#include "bouton/patterns/guess/evidence.hpp"

namespace bouton::guessing {

struct Findings {
    Solved solved;
    std::optional<std::string> formula;
    /// As Guesser::near_miss().
    std::optional<std::pair<std::string, std::size_t>> near_miss;
};

Findings search_for_formula(GameOverDomain& games, Target target, const Sampling& sampling);

}  // namespace bouton::guessing
