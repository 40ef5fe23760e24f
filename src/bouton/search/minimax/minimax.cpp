#include "bouton/search/minimax/minimax.hpp"

#include "bouton/search/minimax/alpha_beta.hpp"

namespace bouton {

namespace {

template <class Valuation>
Verdict lead(MinimaxTables<Valuation>& tables, AlphaBeta<Valuation>& leader, Rules* shared_rules,
             Position root, Player mover) {
    const Searcher::Lead lead(
        leader, [&](Budget& budget, std::size_t number) -> std::function<void()> {
            const std::shared_ptr<Rules> rules = shared_rules != nullptr && leader.branches()
                                                     ? shared_rules->for_thread(budget)
                                                     : nullptr;
            if (!rules) {
                return {};
            }
            const auto unposted = std::make_shared<Lookout>();
            const auto helper =
                std::make_shared<AlphaBeta<Valuation>>(tables, *rules, budget, *unposted);
            helper->learn_from(leader, number);
            return [rules, unposted, helper, root, mover] { helper->solve(root, mover); };
        });
    return Valuation::verdict(leader.solve(root, mover));
}

}  // namespace

/// Scores are kept in machine words until one does not fit.
struct Minimax::Engines {
    template <class Valuation>
    struct Engine {
        explicit Engine(const Engines& all)
            : tables(all.goal, all.budget),
              leader(tables, all.rules, all.budget, all.lookout, all.sum_outcome) {}

        MinimaxTables<Valuation> tables;
        AlphaBeta<Valuation> leader;
    };

    const std::array<PositionTable, 2>& tables() const {
        return narrow ? narrow->tables.by_mover : wide->tables.by_mover;
    }

    Rules& rules;
    Goal goal;
    Budget& budget;
    Lookout& lookout;
    SumOutcome sum_outcome;
    std::optional<Engine<WordValuation>> narrow{std::in_place, *this};
    std::unique_ptr<Engine<WideValuation>> wide{};
};

Minimax::Minimax(Rules& rules, Goal goal, Budget& budget, Lookout& lookout, SumOutcome sum_outcome)
    : engines_(new Engines{rules, goal, budget, lookout, std::move(sum_outcome)}) {}
Minimax::~Minimax() = default;

Verdict Minimax::solve(Position position, Player mover) {
    Engines& all = *engines_;
    if (all.narrow) {
        try {
            return lead(all.narrow->tables, all.narrow->leader,
                        all.sum_outcome ? nullptr : &all.rules, position, mover);
        } catch (const ScoreTooLarge&) {
            all.wide = std::make_unique<Engines::Engine<WideValuation>>(all);
            all.narrow.reset();
        }
    }
    return lead(all.wide->tables, all.wide->leader, nullptr, position, mover);
}

Outcome Minimax::known(Position position, Player mover) const {
    const auto value =
        engines_->narrow ? engines_->narrow->leader.known(position, mover) : std::nullopt;
    const Score score = value ? WordValuation::verdict(*value).score : Score();
    return score.finite() ? Outcome::draw : score.outcome();
}

std::uint64_t Minimax::stored() const {
    return engines_->tables()[0].size() + engines_->tables()[1].size();
}

bool Minimax::has_evicted() const {
    return std::ranges::any_of(engines_->tables(), &PositionTable::has_evicted);
}

}  // namespace bouton
