// A DomainRequest at work: its budget, and its game over the domain.
#pragma once

#include <memory>

#include "bouton/api/domain_request.hpp"
#include "bouton/solve/analysis.hpp"
#include "bouton/game/target.hpp"
#include "bouton/patterns/game_over_domain.hpp"

namespace bouton {

class DomainJob {
public:
    /// `other_names` is as in DomainPlan. Throws InputError.
    explicit DomainJob(const DomainRequest& request, std::vector<std::string> other_names = {});

    GameOverDomain& games() { return games_; }
    std::string title() const;

    /// The request's own, or else these.
    Sampling sampling(std::uint64_t most_exhausted, std::uint64_t samples);
    Analysis analysis(const State& state);
    /// Throws Unanswerable unless the game has such a quantity.
    void require(Target target);

    /// "1500 positions up to n = 500 and M = 9", and then perhaps "(a sample)".
    std::string extent(std::span<const Case* const> cases, std::uint64_t count, bool sampled) const;

private:
    const DomainRequest& request_;
    Budget budget_;
    std::unique_ptr<Family> family_;
    GameOverDomain games_;
};

}  // namespace bouton
