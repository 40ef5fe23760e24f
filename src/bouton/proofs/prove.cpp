#include "bouton/api/prove.hpp"

#include <algorithm>
#include <filesystem>

#include "bouton/api/unfinished.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/patterns/chosen_domain.hpp"
#include "bouton/patterns/guess.hpp"
#include "bouton/proofs/endless_domain.hpp"
#include "bouton/proofs/exhaustion.hpp"
#include "bouton/proofs/symbolic_proof.hpp"

namespace bouton {

namespace {

using namespace std::chrono_literals;
using proofs::Prose;
using proofs::say;
using Verdict = ProveResult::Verdict;

// How far a range with no end is taken: for a first look, for a guess, and once no proof is found.
constexpr Reach first_reach{.values = 8, .entries = 4, .lengths = 2};
constexpr Reach last_reach{.values = 150, .entries = 9, .lengths = 4};

Reach reach_of_a_guess(const Space& space) {
    const auto endless = std::ranges::count_if(
        space.axes, [](const Axis& axis) { return axis.domain.is_endless(); });
    return {.values = std::array{0, 100, 24, 10,
                                 6}[std::min<std::size_t>(static_cast<std::size_t>(endless), 4)],
            .entries = 6,
            .lengths = 3};
}

Prose claim_in_words(const ProveRequest& request, DomainJob& job, const proofs::Claim& claim) {
    const std::vector<Prose> ranges = proofs::ranges_in_words(job.games(), true);
    const DomainRequest& domain = request.domain;
    const Traits traits = job.games().game().traits();
    const std::string mover =
        traits.partizan ? tr("{}, moving first,", job.games().game().player_name(domain.first))
                        : tr("the player to move");
    const std::array statements{say(tr("{} wins exactly when"), mover),
                                Prose(tr("the Grundy value is")),
                                say(tr("{} ends ahead by"), mover)};
    return say(tr("{}{}{}, {} {}."),
               ranges.empty() ? Prose(tr("In this game")) : say(tr("For {}"), listed(ranges)),
               domain.where.empty() ? Prose() : say(tr(" with {}"), proofs::as_code(domain.where)),
               traits.misere ? tr(", in misere play") : "",
               statements[static_cast<std::size_t>(claim.target)], proofs::as_code(claim.formula));
}

class ProofJob {
public:
    ProofJob(const ProveRequest& request, ProveResult& result)
        : request_(request),
          domain_(with_code(request.domain)),
          job_(domain_, {}, first_reach),
          result_(result) {}

    void run() {
        result_.game = job_.title();
        result_.target = request_.target.value_or(
            job_.games().game().traits().scoring ? Target::score : Target::win);
        job_.require(result_.target);
        result_.is_guessed = request_.formula.empty();
        result_.formula =
            result_.is_guessed
                ? guess_by_search({bounded(reach_of_a_guess(job_.games().space())), result_.target})
                      .formula
                : request_.formula;
        if (result_.formula.empty()) {
            result_.missing =
                tr("No formula was given, and none was found. 'guess' says what it saw.");
            return;
        }
        claim_ = {result_.target, result_.formula};
        const Prose claim = claim_in_words(request_, job_, claim_);
        result_.claim = claim.text;
        if (is_refuted_within(first_reach, 200, 300ms)) {
            return;
        }
        try {
            conclude(claim, proofs::prove_from_code(domain_, job_, claim_));
        } catch (const proofs::Stuck& stuck) {
            result_.missing = stuck.missing;
            fall_back(claim);
        }
    }

private:
    DomainRequest bounded(const Reach& reach) const {
        DomainRequest request = DomainJob(domain_, {}, reach).bounded();
        request.limits = job_.bounded().limits;
        return request;
    }

    void refute(Counterexample counterexample) {
        result_.verdict = Verdict::refuted;
        result_.counterexample = std::move(counterexample);
        result_.missing.clear();
        result_.checked.clear();
    }

    /// A search finds a small counterexample sooner than a solver, and shows the line of play. What
    /// it does not get to in time is left to the proof.
    bool is_refuted_within(const Reach& reach, std::uint64_t samples,
                           std::chrono::milliseconds time) {
        FormulaCheck request{bounded(reach), claim_.target, claim_.formula};
        request.domain.samples = samples;
        request.domain.native = time < 1s ? Native::never : request.domain.native;
        request.domain.limits.max_time =
            std::min(request.domain.limits.max_time.value_or(time), time);
        CheckResult checked;
        try {
            checked = check(request);
        } catch (const Unfinished<CheckResult>& cut) {
            checked = cut.known();
        } catch (const LimitError&) {   // NOLINT(bugprone-empty-catch): it got nowhere
        } catch (const EmptyDomain&) {  // NOLINT(bugprone-empty-catch): its cases lie further out
        }
        job_.games().budget().poll();
        result_.checked = checked.summary;
        if (checked.counterexample) {
            refute(std::move(*checked.counterexample));
        }
        return result_.verdict == Verdict::refuted;
    }

    void fall_back(const Prose& claim) {
        const bool is_finite = std::ranges::none_of(
            job_.games().space().axes, [](const Axis& axis) { return axis.domain.is_endless(); });
        try {
            if (const std::optional<std::uint64_t> cases =
                    is_finite ? proofs::exhaust_play(job_) : std::nullopt) {
                FormulaCheck request{job_.bounded(), claim_.target, claim_.formula};
                request.domain.samples = cases;
                const CheckResult checked = check(request);
                const Prose words = say(
                    tr("The domain is finite. Every play from it ends without an error, and the "
                       "formula was {}, which are all of it."),
                    checked.summary);
                return conclude(claim,
                                {checked.counterexample,
                                 {tr("a search of every position"), {{tr("Every case"), words}}}});
            }
        } catch (const proofs::Stuck& stuck) {
            result_.missing = stuck.missing;
        }
        is_refuted_within(last_reach, 3000, 3s);
    }

    void conclude(Prose claim, proofs::Conclusion conclusion) {
        if (conclusion.counterexample) {
            return refute(std::move(*conclusion.counterexample));
        }
        result_.verdict = Verdict::proved;
        result_.missing.clear();
        result_.checked.clear();
        if (!conclusion.constants.empty()) {
            claim += say(tr("Here {}."), listed(mapped(conclusion.constants, proofs::as_code)));
        }
        result_.claim = claim.text;
        result_.method = conclusion.argument.method;
        for (const proofs::Paragraph& step : conclusion.argument.steps) {
            result_.steps.push_back(
                {step.title, step.body.text.substr(0, step.body.text.find_last_not_of('\n') + 1)});
        }
        result_.latex = latex_document(std::filesystem::path(result_.game).filename().string(),
                                       claim, conclusion.argument.steps);
        result_.obligations = std::move(conclusion.obligations);
    }

    const ProveRequest& request_;
    DomainRequest domain_;
    DomainJob job_;
    ProveResult& result_;
    proofs::Claim claim_;
};

/// On the domain that `guess` would choose, made as endless as a proof is found for.
void prove_on_chosen_domain(ProveRequest request, ProveResult& result) {
    const DomainRequest chosen = with_chosen_domain(with_code(request.domain), request.target);
    DomainJob job(chosen);
    std::vector<DomainRequest> domains = proofs::endless_domains(chosen, job.games().space());
    if (domains.empty()) {
        domains.push_back(chosen);
    }
    const bool is_guessed = request.formula.empty();
    for (DomainRequest& domain : domains) {
        request.domain = std::move(domain);
        request.domain.limits = job.bounded().limits;
        result = {.game = result.game};
        ProofJob(request, result).run();
        result.is_guessed = is_guessed;
        request.formula = result.formula;
        if (result.verdict != Verdict::unknown || result.formula.empty()) {
            return;
        }
    }
}

}  // namespace

ProveResult prove(const ProveRequest& request) {
    ProveResult result{.game = printable(request.domain.game)};
    try {
        if (has_a_domain(request.domain)) {
            ProofJob(request, result).run();
        } else {
            prove_on_chosen_domain(request, result);
        }
    } catch (const LimitError& error) {
        result.missing +=
            (result.missing.empty() ? tr("No proof was found before a limit: ") : tr("\nThen ")) +
            std::string(error.what());
    }
    return result;
}

}  // namespace bouton
