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

Verdict Minimax::solve(Position position, Player mover, bool reports) {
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

std::uint64_t Minimax::stored() const {
    return engines_->tables()[0].size() + engines_->tables()[1].size();
}

bool Minimax::was_long() const { return engines_->narrow && engines_->narrow->was_long; }

bool Minimax::has_evicted() const {
    return std::ranges::any_of(engines_->tables(), &PositionTable::has_evicted);
}

}  // namespace bouton
