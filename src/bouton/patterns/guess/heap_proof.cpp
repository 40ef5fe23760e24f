// The heaps n = first + stride * q, for a stride that is a multiple of the period, have values that
// are a line in q. The formula is run on that line symbolically, which covers the large q, and on
// the other heaps one by one.
#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/heaps/heap_theorem.hpp"
#include "bouton/heaps/nim_sequence.hpp"
#include "bouton/patterns/guess/campaign.hpp"

namespace bouton::guessing {

namespace {

using namespace std::chrono_literals;

constexpr std::int64_t most_heaps = 1 << 20;

class Claim {
public:
    /// The heap is the last of the names, and `row` gives the others.
    Claim(const Formula& formula, const Data& form, Observation row, HeapTheorem& theorem,
          Budget& budget)
        : formula_(formula),
          form_(form),
          row_(std::move(row)),
          theorem_(theorem),
          budget_(budget) {}

    bool holds_from(const Integer& least) {
        std::optional<StatedPeriod> period = theorem_.stated_period();
        if (NimSequence* const sequence = theorem_.sequence();
            sequence != nullptr && sequence->recurrence().prove) {
            sequence->extend(most_heaps);
            if (const std::optional<Proof>& proof = sequence->proof()) {
                period = {proof->period.preperiod, proof->period.period, proof->period.saltus};
            }
        }
        return period && (holds_by(*period, 1, least) || holds_by(*period, 12, least));
    }

private:
    bool holds_by(const StatedPeriod& period, int times, const Integer& least) {
        const Integer start = std::max(least, period.preperiod);
        const Integer stride = period.period * times;
        Integer end = start + stride;
        for (Integer first = start; first < start + stride && end - least <= most_heaps;
             first += 1) {
            const std::optional<Formula::Tail> tail =
                formula_.tail(form_.lookup(row_), form_.names.back(), first, stride, most_heaps);
            const Integer value = theorem_.value_of(first);
            const Integer rise = period.saltus * times;
            if (!tail ||
                (form_.is_truth ? (tail->first != 0 || tail->rise != 0) != (value != 0 || rise != 0)
                                : tail->first != value || tail->rise != rise)) {
                return false;
            }
            // A line that rises or falls is 0 once at most, and that heap is run too.
            end = std::max(
                end, first + stride * (2 + tail->from +
                                       (tail->rise == 0 ? 0 : abs(tail->first / tail->rise))));
        }
        if (end - least > most_heaps) {
            return false;
        }
        for (Integer heap = least; heap < end; heap += 1) {
            budget_.tick();
            row_.values.back() = Literal::of(heap);
            row_.answer = theorem_.value_of(heap);
            if (!agrees(formula_, form_, row_)) {
                return false;
            }
        }
        return true;
    }

    const Formula& formula_;
    const Data& form_;
    Observation row_;
    HeapTheorem& theorem_;
    Budget& budget_;
};

}  // namespace

std::optional<HeapProof> prove_for_every_heap(const std::string& formula, Target target,
                                              const Solved& solved, GameOverDomain& games) {
    const Data& form = solved.evidence.form;
    const std::vector<Observation>& rows = solved.evidence.observations;
    const Signature signature = games.game().signature(false);
    if (target == Target::score || games.game().traits().misere || signature.is_built ||
        signature.takes_entries || form.names.size() != form.parameters + 1 ||
        rows[0].values.back().kind != Literal::Kind::integer) {
        return std::nullopt;
    }
    Integer least = rows[0].values.back().number;
    std::vector<std::size_t> settings;
    for (std::size_t i = 0; i < solved.evidence.asked; ++i) {
        least = std::min(least, rows[i].values.back().number);
        if (i == 0 || !games.space().same_parameters(solved.cases[i], solved.cases[i - 1])) {
            settings.push_back(i);
        }
    }
    const Formula claimed(games.runner(), "the guess", formula, form.names);
    std::string reason;
    bool holds = false;
    games.budget().attempt(2s, [&] {
        holds =
            least >= 0 && std::ranges::all_of(settings, [&](std::size_t i) {
                games.state_of(solved.cases[i]);
                auto* const theorem = dynamic_cast<HeapTheorem*>(games.theorem());
                if (theorem == nullptr ||
                    !Claim(claimed, form, rows[i], *theorem, games.budget()).holds_from(least)) {
                    return false;
                }
                reason = theorem->reason();
                return true;
            });
    });
    if (!holds) {
        return std::nullopt;
    }
    const std::string each =
        form.parameters == 0
            ? ""
            : fmt::format(" at the {} of {} in the {}", counted(settings.size(), "setting"),
                          printable(listed(std::span(form.names).first(form.parameters))),
                          solved.sampled ? "sample" : "domain");
    return HeapProof{
        .range = fmt::format("every {} >= {}{}", printable(form.names.back()), least, each),
        .method = form.parameters == 0 ? reason : "the period of the values at each setting"};
}

}  // namespace bouton::guessing
