// A DomainRequest at work: its budget, its game and its survey.
#pragma once

#include <memory>

#include "bouton/api/domain_request.hpp"
#include "bouton/api/inquiry.hpp"
#include "bouton/core/target.hpp"
#include "bouton/patterns/survey.hpp"

namespace bouton {

class Study {
public:
    /// `other_names` is as in SurveyPlan. Throws InputError.
    explicit Study(const DomainRequest& request, std::vector<std::string> other_names = {});

    Survey& survey() { return survey_; }
    std::string title() const;

    /// The request's own, or else these.
    Sampling sampling(std::uint64_t most_exhausted, std::uint64_t samples);
    Inquiry inquiry(const State& state);
    /// Throws Unanswerable unless the game has such a quantity.
    void require(Target target);

    /// "1500 positions up to n = 500 and M = 9", and then perhaps "(a sample)".
    std::string extent(std::span<const Case* const> cases, std::uint64_t count, bool sampled) const;

private:
    const DomainRequest& request_;
    Budget budget_;
    std::unique_ptr<Family> family_;
    Survey survey_;
};

}  // namespace bouton
