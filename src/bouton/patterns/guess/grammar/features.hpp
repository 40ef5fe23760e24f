// Features: the numbers that the lists and loops of a grammar give, in order of cost.
#pragma once

#include "bouton/patterns/guess/grammar/grammar.hpp"

namespace bouton::guessing {

struct FeatureReach {
    int cost = 0;
    /// It keeps every feature until it has this many, and after that only the promising ones.
    std::size_t kept = 0;
    /// It stops once it has gone through about this many items of lists.
    std::uint64_t work = 0;
};

/// Says whether a column may be of use for the formula that is sought. If so it gives a key, and of
/// the columns with one key only the cheapest is kept. Any thread may call it. If it is empty, none
/// may.
using Promise = std::function<std::optional<std::uint64_t>(Cells)>;

/// No two have the same values. The grammar's own atoms are among them.
std::vector<Atom> features_of(Grammar& grammar, const FeatureReach& reach, const Promise& promise);

}  // namespace bouton::guessing
