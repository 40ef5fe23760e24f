// Which move one thread of Minimax tries first. A user's hint comes before all else. Then comes the
// Guide if the search has proved long enough for one, and otherwise the cheaper MoveOrder.
#pragma once

#include "bouton/game/move_count.hpp"
#include "bouton/search/guide/guide.hpp"
#include "bouton/search/guide/playout.hpp"
#include "bouton/search/minimax/move_order.hpp"
#include "bouton/search/minimax/standing.hpp"

namespace bouton {

/// A move that waits to be searched. The highest rank goes first.
template <class Valuation>
struct Step {
    const Word* words;
    std::size_t length;
    Word hash;
    typename Valuation::Edge edge;
    std::int64_t rank;
    std::uint64_t work;  ///< The nodes that it took, once it has been searched.

    Position position() const { return {words, length}; }
    PositionTable::Key key() const { return {position(), hash}; }
};

template <class Valuation>
class StepOrder {
public:
    using Steps = std::span<Step<Valuation>>;
    static constexpr std::size_t most_steps = guide::Forecaster::most_queries;

    /// The position whose moves are ordered.
    struct Place {
        std::size_t depth;
        Position position;
        Player mover;
        const Window<typename Valuation::Value>& window;
        std::uint64_t usual_work;  ///< Of the positions at its depth.
    };

    StepOrder(MinimaxTable<Valuation>& table, Rules& rules, Budget& budget)
        : table_(table), rules_(rules), budget_(budget) {}

    /// Starts from what another thread has learnt.
    void follow(const StepOrder& leader) {
        learnt_ = leader.learnt_;
        guide = leader.guide;
    }

    std::optional<guide::Guide> guide;

    [[gnu::always_inline]] void rank(const Place& place, Steps steps) {
        if (guide) {
            rank_by_guide(place, steps);
        } else {
            for (Step<Valuation>& step : steps) {
                step.rank = learnt_.bonus(kind_of(place, step)) + Valuation::promise(step.edge);
            }
        }
        for (std::size_t i = 0; rules_.traits().hints_order && i < steps.size(); ++i) {
            steps[i].rank = std::clamp(steps[i].rank, -hint_unit / 2, hint_unit / 2 - 1) -
                            hint_unit * std::clamp(rules_.order_hint(steps[i].position()),
                                                   -largest_hint, largest_hint);
        }
    }

    /// The last of these moves has proved the best.
    void correct(const Place& place, Steps tried) {
        const Step<Valuation>& best = tried.back();
        if (!guide && best.edge.again == tried[0].edge.again) {
            learnt_.correct(kind_of(place, best), kind_of(place, tried[0]),
                            tried[0].rank - best.rank);
        }
        for (std::size_t i = 0; guide && i + 1 < tried.size(); ++i) {
            guide->correct(place.depth, best.position(), tried[i].position(),
                           static_cast<float>(tried[i].rank - best.rank) / ranks_in_a_price,
                           static_cast<float>(tried[i].work) /
                               static_cast<float>(tried[i].work + std::max<Word>(best.work, 1)));
        }
    }

private:
    static constexpr std::int64_t hint_unit = 1 << 18;
    static constexpr std::int64_t largest_hint = std::int64_t{1} << 43;
    static constexpr float ranks_in_a_price = 1024;
    /// The usual nodes for each option, from which it pays to count its replies in either way.
    static constexpr std::uint64_t work_for_all_replies = 2;
    static constexpr std::uint64_t work_for_open_replies = 128;

    static Word kind_of(const Place& place, const Step<Valuation>& step) {
        return MoveOrder::kind_of(place.position, step.position(), place.mover);
    }

    [[gnu::noinline]] void rank_by_guide(const Place& place, Steps steps) {
        if constexpr (std::is_same_v<Valuation, WordValuation>) {
            std::array<guide::Guide::Option, most_steps> options;  // NOLINT(*-member-init)
            std::array<float, most_steps> prices;                  // NOLINT(*-member-init)
            for (std::size_t i = 0; i < steps.size(); ++i) {
                options[i] = {steps[i].words, steps[i].length, steps[i].edge.points,
                              steps[i].edge.again, replies_to(place, steps[i], steps.size())};
            }
            guide->price(
                place.depth,
                rules_.traits().scoring
                    ? std::clamp(place.window.beta, -guide::largest_score, guide::largest_score)
                    : (place.window.beta > 0 ? 1 : 0),
                {options.data(), steps.size()}, prices.data());
            for (std::size_t i = 0; i < steps.size(); ++i) {
                // Written so that a price that is no number comes out as a number.
                steps[i].rank = static_cast<std::int64_t>(
                    -ranks_in_a_price * std::min(100.0F, std::max(-100.0F, prices[i])));
            }
        }
    }

    /// The replies that a move leaves to be searched; or 0 where finding out would not pay.
    float replies_to(const Place& place, const Step<Valuation>& step, std::size_t options) {
        const Player next = table_.mover_after(place.mover, step.edge);
        if (!step.edge.again && place.usual_work >= work_for_open_replies * options) {
            const auto window =
                table_.window_after(step.edge, place.window.alpha, place.window.beta);
            const Standing<Valuation> after(table_, rules_, budget_, step.position(), next, window);
            return after.sure >= window.beta ? 1000 : static_cast<float>(after.open) + 0.3F;
        }
        if (!step.edge.again && guide->profile().counts_replies &&
            place.usual_work >= work_for_all_replies * options) {
            return static_cast<float>(MoveCount(rules_, step.position(), next, budget_).count + 1);
        }
        return 0;
    }

    MinimaxTable<Valuation>& table_;
    Rules& rules_;
    Budget& budget_;
    MoveOrder learnt_;
};

}  // namespace bouton
