// The table and the leading thread of Minimax, for one valuation.
#pragma once

#include "bouton/search/minimax/alpha_beta.hpp"

namespace bouton {

template <class Valuation>
struct MinimaxEngine {
    using Search = AlphaBeta<Valuation>;

    MinimaxEngine(Rules& its_rules, const Minimax::Task& its_task, Budget& its_budget,
                  Lookout& lookout)
        : rules(its_rules),
          task(its_task),
          budget(its_budget),
          is_shared(!task.sum_outcome && std::is_same_v<Valuation, WordValuation>),
          table(rules.traits(), task.goal, budget),
          leader(table, rules, task, budget, lookout) {}

    /// One search of the root, on every thread.
    typename Search::Bound search(Position root, Player mover,
                                  const typename Search::Window& window) {
        const Searcher::Lead lead(
            leader, [&](Budget& own, std::size_t number) -> std::function<void()> {
                const std::shared_ptr<Rules> copy =
                    is_shared && leader.may_have_helpers() ? rules.for_thread(own) : nullptr;
                if (!copy) {
                    return {};
                }
                const auto unposted = std::make_shared<Lookout>();
                const auto helper = std::make_shared<Search>(table, *copy, task, own, *unposted);
                helper->learn_from(leader, number);
                return [copy, unposted, helper, root, mover, window] {
                    helper->solve(root, mover, window);
                };
            });
        return leader.solve(root, mover, window);
    }

    Rules& rules;
    const Minimax::Task& task;
    Budget& budget;
    bool is_shared;
    bool was_long = false;
    MinimaxTable<Valuation> table;
    Search leader;
};

}  // namespace bouton
