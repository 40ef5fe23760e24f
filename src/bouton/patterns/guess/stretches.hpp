// A *stretch* is a set of cases that the user may not have meant: other letters, other lengths,
// numbers below the domain, a token past the end of its board. A formula need not hold on them, but
// one that does is preferred, and one that does not says what it is limited to.
#pragma once

#include "bouton/patterns/guess/prober.hpp"

namespace bouton::guessing {

struct Stretch {
    std::string limit;  ///< Completes "It holds only for ...".
    Solved solved;
    /// How much dearer a formula may be that holds here too. With 0, none is looked for.
    int allowance = 0;
};

/// The fields whose domain ends at a number that the rules name, which is then likely to be the
/// size of a board.
class Edges {
public:
    /// Requires that only the domain is solved so far.
    Edges(const Space& space, const Solved& solved);

    bool allows(const Case& one) const;
    /// Takes the cases that are past an edge out of `solved`.
    Stretch set_aside(const GameOverDomain& games, Solved& solved) const;

private:
    std::vector<std::pair<std::size_t, Integer>> lasts_;  // an axis, and its last value
};

/// The other kinds. Some may have no cases.
std::vector<Stretch> stretches_of(const Space& space, const Solved& solved, Prober& prober);

}  // namespace bouton::guessing
