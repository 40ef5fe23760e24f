// Evidence together with the cases that it came from.
#pragma once

#include <unordered_set>

#include "bouton/patterns/game_over_domain.hpp"
#include "bouton/patterns/guess/data.hpp"

namespace bouton::guessing {

struct Solved {
    Target target = Target::win;
    Evidence evidence;
    std::vector<Case> cases;  ///< Of each observation.
    bool sampled = false;
    /// For each name of the evidence, its index among GameOverDomain::variables().
    std::vector<std::size_t> variables;
    std::unordered_set<std::string> seen;  ///< text_of_case() of each.

    /// A case's values of the variables, with no answer.
    Observation observation(const GameOverDomain& games, const Case& one) const;
    void add(const GameOverDomain& games, const Case& one, const Integer& answer);
    /// The same variables and no cases.
    Solved emptied(Target other) const;
};

/// Solves the domain, or a sample of it. Throws InputError if no case is admitted.
Solved solve_domain(GameOverDomain& games, Target target, const Sampling& sampling);

/// The names and values of the game's parameters that are the same throughout the domain.
std::vector<std::pair<std::string, Literal>> fixed_parameters(GameOverDomain& games,
                                                              const Solved& solved);

/// The constants of the rules' code, which may be empty, and of the parameters that do not vary.
Clues clues_in(std::string_view code, GameOverDomain& games, const Solved& solved);

}  // namespace bouton::guessing
