#include "bouton/proofs/list_solver.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/proofs/bisection.hpp"
#include "bouton/proofs/study.hpp"
#include "bouton/proofs/symbolic_proof.hpp"

namespace bouton::proofs {

ListSolver::ListSolver(DomainRequest domain, Claim claim, Thrift& thrift)
    : ProvedFormula(std::move(domain), std::move(claim)),
      formula_(job_.games().runner(), claim_.title(), claim_.formula, job_.games().names()) {
    // "No win" has to mean a loss.
    const Traits traits = job_.games().game().traits();
    if (job_.games().word_is_sum() || traits.endings || traits.results || traits.partizan) {
        throw Stuck{tr("The formula would not settle the outcome.")};
    }
    Conclusion found = prove_from_code(request_, job_, claim_, &thrift);
    if (found.counterexample) {
        throw Stuck{tr("The formula is wrong.")};
    }
    argument_ = std::move(found.argument);
}

Case ListSolver::case_of(const State& state) const {
    Case one = setting_;
    one.push_back(state.parts[0]);
    return one;
}

bool ListSolver::covers(const State& state, Target target) {
    const Integer& least = job_.games().space().axes.back().domain.entry().least().offset;
    return state.parts.size() == 1 && (target == Target::win || target == claim_.target) &&
           state.parts[0].is_sequence() && !state.parts[0].items.empty() &&
           std::ranges::all_of(state.parts[0].items,
                               [&](const Literal& entry) {
                                   return entry.kind == Literal::Kind::integer &&
                                          entry.number >= least;
                               }) &&
           (request_.where.empty() || job_.games().admits(case_of(state)));
}

Integer ListSolver::value_of(const State& state) {
    const Case one = case_of(state);
    const Formula::Lookup lookup = job_.games().lookup(one);
    return claim_.target == Target::win ? Integer(formula_.truth(lookup) ? 1 : 0)
                                        : formula_.number(lookup);
}

Outcome ListSolver::outcome(const State& state) {
    const Integer value = value_of(state);
    return claim_.target == Target::score || value != 0 ? Score(value).outcome() : Outcome::loss;
}

std::optional<Play> ListSolver::play_that_keeps(const State& state) {
    DomainRequest request = request_;
    request.position = {to_string(state.parts[0])};
    request.limits = job_.bounded().limits;
    for (std::size_t i = 0; i < setting_.size(); ++i) {
        request.parameters[i] = {job_.games().space().axes[i].name, to_string(setting_[i])};
    }
    DomainJob job(request);
    Study study(request, job);
    const bool all_lose = claim_.target != Target::score && outcome(state) == Outcome::loss;
    const auto [options, hazards] =
        study.subject.relation().options(datum_of(study.store, state.parts[0]), Player::left);
    for (const Option& option : options) {
        const Term left =
            all_lose ? option.points : study.subject.formula_at(claim_, option.parts.at(0)).value;
        if (left.is_null()) {
            continue;
        }
        const Term wanted = option.guard && (claim_.target == Target::score
                                                 ? equal(option.points - left, value_of(state))
                                                 : !as_condition(left));
        Finding finding = decide_by_halving(wanted);
        finding =
            finding.kind == Finding::Kind::unknown ? decide(wanted, Ledger::usual_effort) : finding;
        logic::Evaluator values(finding.example);
        Play play{.into = {literal_of(option.parts[0], values)},
                  .points = values.value(option.points)};
        // The formula is proved only on its domain.
        if (finding.is_possible() && (all_lose || covers(after(state, play), Target::win))) {
            return play;
        }
    }
    if (!options.empty() || !hazards.empty()) {
        refuse_beyond_formula(tr("the move"));
    }
    return std::nullopt;
}

std::optional<Play> ListSolver::best_play(const State& state) {
    try {
        return play_that_keeps(state);
    } catch (const logic::TooLarge&) {
        refuse_beyond_formula(tr("the move in so long a list"));
    }
}

Choices ListSolver::choices(const State& state, std::size_t /*most*/) {
    if (claim_.target == Target::score || outcome(state) == Outcome::win) {
        refuse_beyond_formula(tr("the number of moves"));
    }
    return {};
}

}  // namespace bouton::proofs
