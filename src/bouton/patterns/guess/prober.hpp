// Solves cases beyond the domain, to break a formula that holds only on small ones.
//
// Invariant: what it solves is the same on every machine. It has a game of its own, which runs on
// one thread with no native code, and it counts work and not time.
#pragma once

#include "bouton/patterns/domain_job.hpp"
#include "bouton/patterns/guess/fitters/fitters.hpp"
#include "bouton/patterns/guess/solved.hpp"
#include "bouton/patterns/meter.hpp"

namespace bouton::guessing {

class Prober : public Pinned {
public:
    using Filter = std::function<bool(const Case&)>;

    /// `budget` is that of the whole request, which it polls.
    Prober(DomainRequest request, Budget& budget);

    /// Adds those of the cases that are new, from the smallest on, for about so many polls of a
    /// Meter. Returns whether it got through them. It passes over a case that fails --where or
    /// makes the rules fault.
    bool solve(std::vector<Case> cases, std::int64_t polls, Solved& solved);

    /// Grows the domain in several directions, for as long as each stays cheap: larger numbers,
    /// larger parameters, longer lists, and the numbers that the rules name.
    void widen(Solved& solved);

    /// Looks for cases on which the formula is most likely to fail, and adds them: some in each of
    /// its branches and with each answer, however rare, and those beside known ones, with ties and
    /// repeats. Only cases that pass `allows` are tried.
    void attack(const Proposal& proposal, const Filter& allows, Solved& solved);

private:
    /// Requires cases with the same parameters.
    void solve_group(std::span<const Case> cases, Solved& solved);
    bool admits(const Case& one);
    bool rationed(std::int64_t polls, const std::function<void()>& work);
    void add_landmarks(Solved& solved);

    DomainRequest request_;
    Budget& whole_budget_;
    DomainJob job_;
    Meter meter_;
    /// All that the domain may grow to.
    Space roomy_;
    /// The largest spaces that were reached in each direction.
    std::vector<Space> frontier_;
    std::uint64_t attacks_ = 0;
};

}  // namespace bouton::guessing
