// A claim that is proved for an endless domain, as a solver: what its two kinds have in common.
#pragma once

#include "bouton/proofs/narration.hpp"

#include "bouton/base/wording.hpp"

namespace bouton::proofs {

/// Throws the LimitError for a question that it cannot answer.
[[noreturn]] void refuse_beyond_formula(std::string_view what);

/// The constructor of each kind proves the claim. It throws Stuck, also for one that is wrong.
class ProvedFormula : public ProvedSolver {
public:
    /// Puts other limits in the place of those that the proof had.
    void renew(Limits limits) { job_.games().budget().renew(std::move(limits)); }
    /// Makes it speak of the game with these parameters. Returns whether the proof is for them.
    virtual bool set(const Settings& settings);

    std::string method() const final;
    std::vector<std::string> lesson(const State& state) override;
    Valued value(const State& /*state*/) final { refuse_beyond_formula(tr("the value")); }
    std::optional<std::array<Integer, 2>> totals(const State& /*state*/) final {
        refuse_beyond_formula(tr("the totals"));
    }

protected:
    /// Requires the code, the fields for words, and parameters that are numbers if they vary.
    ProvedFormula(DomainRequest domain, Claim claim);

    DomainRequest request_;
    DomainJob job_;
    Claim claim_;
    Argument argument_;
    Case setting_;  ///< A value for each parameter.

private:
    std::string range_;
};

}  // namespace bouton::proofs
