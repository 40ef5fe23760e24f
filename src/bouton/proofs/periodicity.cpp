#include "bouton/proofs/periodicity.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/heaps/heap_theorem.hpp"
#include "bouton/heaps/nim_sequence.hpp"

namespace bouton::proofs {

namespace {

constexpr std::int64_t most_heaps = 1 << 16;
constexpr std::size_t most_values_shown = 120;

std::optional<StatedPeriod> period_of(HeapTheorem& theorem) {
    NimSequence* const sequence = theorem.sequence();
    if (sequence == nullptr || !sequence->recurrence().prove) {
        return theorem.stated_period();
    }
    sequence->extend(most_heaps);
    const std::optional<Proof>& proof = sequence->proof();
    return proof ? std::optional(StatedPeriod{proof->period.preperiod, proof->period.period,
                                              proof->period.saltus})
                 : std::nullopt;
}

/// values[index - first], as a balanced tree of choices.
Term looked_up(std::span<const Integer> values, Term index, std::size_t first = 0) {
    if (std::ranges::count(values, values[0]) == std::ssize(values)) {
        return index.store().number(values[0]);
    }
    const std::size_t half = values.size() / 2;
    return choice(at_least(index, first + half),
                  looked_up(values.subspan(half), index, first + half),
                  looked_up(values.first(half), index, first));
}

}  // namespace

Term PeriodicValues::of(logic::Store& store, const std::vector<Datum>& heaps) const {
    const std::span all(values);
    const Integer period = values.size() - preperiod;
    Term total = store.number(0);
    for (const Datum& heap : heaps) {
        const Term past = as_number(heap.term) - preperiod;
        const Term late = looked_up(all.subspan(preperiod), past % period) + past / period * saltus;
        total = total ^
                (preperiod == 0 ? late
                                : choice(at_least(past, 0), late,
                                         looked_up(all.first(preperiod), as_number(heap.term))));
    }
    return total;
}

std::vector<Paragraph> PeriodicValues::steps() const {
    const auto shown = mapped(std::span(values).first(std::min(values.size(), most_values_shown)),
                              [](const Integer& one) { return one.to_string(); });
    return {
        {tr("Play ends"),
         tr("Each move takes stones from one heap, or divides it, and raises no error.")},
        {tr("The Grundy values"), say(tr("From a heap of 0 up they begin {}{}"), joined(shown, " "),
                                      shown.size() < values.size() ? " ..." : tr("."))},
        {tr("The period"), say(tr("They have {} for every {}."),
                               as_code(equation_of(values.size() - preperiod, saltus)),
                               as_code(fmt::format("n >= {}", preperiod)))}};
}

std::optional<PeriodicValues> periodic_values(Subject& subject,
                                              const std::vector<Opening>& openings,
                                              Ledger& ledger) {
    GameOverDomain& games = subject.job().games();
    if (!subject.portion().parameters.empty()) {
        return std::nullopt;
    }
    games.open(subject.portion().least);
    Terms negatives;
    for (const Opening& opening : openings) {
        for (const Datum& part : opening.parts) {
            negatives.push_back(part.is(Kind::scalar)
                                    ? opening.guard && at_most(as_number(part.term), -1)
                                    : opening.guard.store().truth(true));
        }
    }
    if (!games.game().traits().has_grundy_values() ||
        ledger.first_open(negatives, Topic::closure)) {
        return std::nullopt;
    }
    auto* const theorem = dynamic_cast<HeapTheorem*>(games.theorem());
    const std::optional<StatedPeriod> period =
        theorem != nullptr ? period_of(*theorem) : std::nullopt;
    if (!period || period->preperiod + period->period > most_heaps) {
        return std::nullopt;
    }
    PeriodicValues periodic{.preperiod = static_cast<std::size_t>(period->preperiod.small()),
                            .saltus = period->saltus};
    while (periodic.values.size() < period->preperiod + period->period) {
        periodic.values.push_back(theorem->value_of(periodic.values.size()));
    }
    periodic.reason = theorem->reason();
    return periodic;
}

Argument prove_by_period(const PeriodicValues& values, const std::vector<Opening>& openings,
                         const Claim& claim, Ledger& ledger) {
    logic::Store& store = openings[0].guard.store();
    const Terms wrong = mapped(openings, [&](const Opening& one) {
        return one.guard &&
               disagrees(claim.target, one.claim, Quantity::grundy, values.of(store, one.parts));
    });
    if (auto open = ledger.first_possible(
            wrong, Topic::link, tr("the formula agrees with the period of the Grundy values"))) {
        const Score exact(logic::Evaluator(open->finding.example)
                              .value(values.of(store, openings[open->index].parts)));
        throw Refuted{open->finding.example, exact_text(claim.target, Quantity::grundy, exact),
                      tr("That is by {}.", values.reason)};
    }
    Prose link =
        claim.target == Target::win
            ? tr("The mover loses just where the Grundy value, or in a sum their xor, is 0. "
                 "On the domain that is where the formula is false.")
            : tr("On the domain, the formula gives those values, or in a sum their xor.");
    Argument argument{values.reason, values.steps()};
    argument.steps.push_back({tr("The winning move"),
                              tr("Leave heaps whose Grundy values have the xor 0. There is such a "
                                 "move just when the xor is not 0 already.")});
    argument.steps.push_back({tr("Conclusion"), link += checked_by(ledger, {Topic::link})});
    return argument;
}

}  // namespace bouton::proofs
