// What `table`, `guess` and `check` each set up from a DomainRequest: the budget, the game's
// family, and the game over the domain.
#pragma once

#include <memory>

#include "bouton/api/domain_request.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/patterns/game_over_domain.hpp"
#include "bouton/solve/analysis.hpp"

namespace bouton {

/// With the text of its rule file, which is needed more than once and may come from a pipe.
DomainRequest with_code(DomainRequest request);

class DomainJob {
public:
    /// The last two are as in DomainPlan. The request must outlive the job. Throws InputError.
    explicit DomainJob(const DomainRequest& request, std::vector<std::string> other_names = {},
                       std::optional<Reach> reach = {});

    /// The request with an end to each range, and with the time that is left.
    DomainRequest bounded() const;

    /// The games are one for each setting of the parameters.
    GameOverDomain& games() { return games_; }
    std::string title() const;

    /// The arguments are the verb's defaults. The request's `samples` replaces both.
    Sampling sampling(std::uint64_t most_exhausted, std::uint64_t samples);
    /// Requires a state of the game that is open.
    Analysis analysis(const State& state);
    /// Throws Unanswerable unless the game has such a quantity.
    void require(Target target);

    /// How far `count` positions reach, given their cases: "1500 positions up to n = 500 and M =
    /// 9", and then perhaps "(a sample)".
    std::string extent(std::span<const Case* const> cases, std::uint64_t count, bool sampled) const;

private:
    const DomainRequest& request_;
    Budget budget_;
    std::unique_ptr<Family> family_;
    GameOverDomain games_;
};

/// The status is a field, and so is English. The summary says the same to the user.
template <class Result>
void set_status(Result& result, const std::function<std::string()>& words) {
    result.status = in_english(words);
    result.summary = words();
}

}  // namespace bouton
