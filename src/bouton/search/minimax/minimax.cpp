#include "bouton/search/minimax/minimax.hpp"

#include "bouton/search/minimax/long_solve.hpp"

namespace bouton {

/// Scores are kept in machine words until one does not fit.
struct Minimax::Engines {
    const std::array<PositionTable, 2>& tables() const {
        return narrow ? narrow->table.by_mover : wide->table.by_mover;
    }

    Rules& rules;
    Task task;
    Budget& budget;
    Lookout& lookout;
    std::optional<MinimaxEngine<WordValuation>> narrow{std::in_place, rules, task, budget, lookout};
    std::unique_ptr<MinimaxEngine<WideValuation>> wide{};
};

Minimax::Minimax(Rules& rules, Task task, Budget& budget, Lookout& lookout)
    : engines_(new Engines{rules, std::move(task), budget, lookout}) {}
Minimax::~Minimax() = default;

Judgement Minimax::solve(Position position, Player mover, bool reports) {
    Engines& all = *engines_;
    if (all.narrow) {
        try {
            return WordValuation::verdict(LongSolve(*all.narrow, position, mover, reports).run());
        } catch (const ScoreTooLarge&) {
            all.wide = std::make_unique<MinimaxEngine<WideValuation>>(all.rules, all.task,
                                                                      all.budget, all.lookout);
            all.narrow.reset();
        }
    }
    return WideValuation::verdict(
        all.wide->search(position, mover, MinimaxTable<WideValuation>::widest()).value);
}

bool Minimax::secures(Position position, Player mover, const Guarantee& guarantee) {
    Engines& all = *engines_;
    const Score& least = guarantee.least;
    try {
        if (all.narrow && (least.finite() || !all.rules.traits().scoring)) {
            const WordValuation::Value need =
                least.finite() ? WordValuation::final(least) : static_cast<int>(least.outcome());
            const WordValuation::Value target = guarantee.is_for_mover ? need : 1 - need;
            return guarantee.is_trivial() ||
                   LongSolve(*all.narrow, position, mover, false).reaches(target) ==
                       guarantee.is_for_mover;
        }
    } catch (const ScoreTooLarge&) {  // NOLINT(bugprone-empty-catch): solve() copes with that
    }
    return guarantee.is_met_by(solve(position, mover).score);
}

Position Minimax::last_tried() const {
    return engines_->narrow ? engines_->narrow->leader.last_tried() : Position();
}

void Minimax::for_each_known(std::uint64_t most,
                             const std::function<void(const Known&)>& visit) const {
    for (const Player mover :
         engines_->narrow ? std::span<const Player>(both_players) : std::span<const Player>()) {
        auto& table = engines_->narrow->table;
        table.of(mover).for_each(most / (engines_->rules.traits().partizan ? 2 : 1),
                                 [&](Position position, Word code, std::uint64_t work) {
                                     const auto bound = table.bound_of(code);
                                     visit({position, mover, bound.kind, bound.value, work});
                                 });
    }
}

void Minimax::learn(const Known& known) {
    if (engines_->narrow) {
        engines_->narrow->table.store(known.position, known.mover, {known.value, known.kind},
                                      known.work);
    }
}

Outcome Minimax::known(Position position, Player mover) const {
    if (!engines_->narrow) {
        return Outcome::draw;
    }
    const auto& table = engines_->narrow->table;
    const auto found = table.look_up(position, table.side_of(mover));
    const Score score =
        found.kind == found.exact ? WordValuation::verdict(found.value).score : Score();
    return score.finite() ? Outcome::draw : score.outcome();
}

ScoreRange Minimax::known_range(Position position, Player mover) const {
    if (!engines_->narrow) {
        return {};
    }
    const auto& table = engines_->narrow->table;
    return table.range_of(table.look_up(position, table.side_of(mover)));
}

void Minimax::prefetch(Position position, Player mover) const {
    engines_->tables()[static_cast<std::size_t>(mover)].prefetch(position);
}

std::uint64_t Minimax::stored() const {
    return engines_->tables()[0].size() + engines_->tables()[1].size();
}

bool Minimax::was_long() const { return engines_->narrow && engines_->narrow->was_long; }

bool Minimax::has_evicted() const {
    return std::ranges::any_of(engines_->tables(), &PositionTable::has_evicted);
}

}  // namespace bouton
