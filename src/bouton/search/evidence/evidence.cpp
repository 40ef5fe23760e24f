#include "bouton/search/evidence/evidence.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/search/evidence/bound_walk.hpp"
#include "bouton/search/evidence/nimber_walk.hpp"

namespace bouton {

namespace {

/// A walk takes far longer for each move than an exhaustive search does. Where that search has
/// settled the parts, a walk gets only so many steps, and so many more for each of its positions.
constexpr std::int64_t least_steps = 1 << 20;
constexpr std::int64_t steps_for_a_position = 8;

void list_every_position(const GrundySearch& search, Rules& rules, Budget& budget, FactSink& sink) {
    sink.begin(true, false);
    for (const Position position : search.in_order()) {
        budget.tick(4);
        if (const NimSum value = search.known(position).value(); value.won_at_once == 0) {
            sink.add({.kind = Fact::Kind::grundy,
                      .bound = Score(value.nimber),
                      .parts = {rules.literal_of(position)}});
        }
    }
}

/// Returns false if the game turns out to have no Grundy values that could serve.
bool gather_nimbers(Dispatcher& dispatcher, std::span<const Part> parts, bool lists_all,
                    Budget& budget, FactSink& sink) {
    for (const bool by_smith : {false, true}) {
        const bool knows_cycles = !dispatcher.values_add() || dispatcher.used_smith_values();
        if (by_smith ? !dispatcher.has_smith_values(parts) : knows_cycles) {
            continue;
        }
        try {
            sink.begin(true, false);
            Rules& rules = *parts[0].rules;
            const auto walk = [&] {
                NimberWalk(dispatcher, rules, by_smith, budget, sink).run(parts, lists_all);
            };
            const GrundySearch& all = dispatcher.sums().exhaustive(rules);
            const auto size = static_cast<std::int64_t>(all.table().size());
            if (by_smith || all.in_order().words.empty() || !dispatcher.known_nim_sum(parts)) {
                walk();
            } else if (!budget.ration(least_steps + steps_for_a_position * size, walk)) {
                list_every_position(all, rules, budget, sink);
            }
            return true;
        } catch (const Obstacle&) {  // NOLINT(bugprone-empty-catch): on to the next way
        }
    }
    return false;
}

}  // namespace

void gather_evidence(GameSearch& search, const State& state, bool for_grundy, Budget& budget,
                     FactSink& sink) {
    search.inquire(state, [&](Dispatcher& dispatcher) {
        const std::vector<Part> parts = search.parts_of(state);
        const Score score = for_grundy ? Score() : search.score(state);
        dispatcher.set_reports(false);
        const bool is_by_xor = !parts.empty() && parts[0].rules->traits().has_grundy_values() &&
                               !Dispatcher::is_single(parts) && !score.finite() &&
                               !dispatcher.watch().has_answered();
        if (for_grundy && parts.empty()) {
            return sink.begin(true, false);
        }
        if ((for_grundy || is_by_xor) &&
            gather_nimbers(dispatcher, parts, for_grundy || score.outcome() == Outcome::loss,
                           budget, sink)) {
            return;
        }
        if (for_grundy) {
            throw Unanswerable(tr(
                "there is no certificate for this Grundy value, since the evidence for it meets a "
                "cycle or a draw. Ask for the outcome."));
        }
        for (bool minds_cycles = dispatcher.met_a_cycle() || dispatcher.watch().has_answered();;
             minds_cycles = true) {
            sink.begin(false, !Dispatcher::is_single(parts));
            if (BoundWalk(search, dispatcher, parts, minds_cycles, budget, sink)
                    .run(state.mover, score)) {
                return;
            }
        }
    });
}

}  // namespace bouton
