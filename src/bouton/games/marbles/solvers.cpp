// Marbles by its theorem, and by the pick kernel.
#include <algorithm>
#include <map>
#include <numeric>

#include "bouton/base/wording.hpp"
#include "bouton/games/marbles/hands.hpp"

namespace bouton::marbles {

namespace {

/// Answers everything from the margin of each first pick.
class MarblesSolver : public Solver {
public:
    explicit MarblesSolver(const Hands& hands) : hands_(hands) {}

    Outcome outcome(const State& state) final { return score(state).outcome(); }

    Score score(const State& state) final {
        const std::vector<Integer> margins = margins_of_picks(state);
        return Score(lead(state) + (margins.empty() ? 0 : std::ranges::max(margins)));
    }

    Choices choices(const State& state, std::size_t most) final {
        const std::vector<Integer> margins = margins_of_picks(state);
        const std::vector<std::size_t> open = hands_.open_colours(state);
        const Integer best = margins.empty() ? 0 : std::ranges::max(margins);
        const Integer behind = -lead(state);
        Choices choices;
        for (std::size_t i = 0; i < open.size(); ++i) {
            choices.winning += margins[i] > behind ? 1 : 0;
            choices.best += margins[i] == best ? 1 : 0;
            if (margins[i] == best && choices.first_best.size() < most) {
                choices.first_best.push_back(hands_.picking(state, open[i]));
            }
        }
        return choices;
    }

    std::optional<Play> best_play(const State& state) override {
        Choices best = choices(state, 1);
        return best.first_best.empty() ? std::nullopt
                                       : std::optional(std::move(best.first_best[0]));
    }

    std::optional<std::array<Integer, 2>> totals(const State& state) final {
        std::array totals{hands_.unshared(state.mover), hands_.unshared(opponent(state.mover))};
        Player mover = state.mover;
        for (const std::size_t colour : best_order(state)) {
            totals[mover == state.mover ? 0 : 1] += hands_.count(mover, colour) - 1;
            mover = opponent(mover);
        }
        return totals;
    }

protected:
    const Hands& hands() const { return hands_; }

    /// For each open colour, the mover's margin from the picks if they start with it.
    virtual std::vector<Integer> margins_of_picks(const State& state) = 0;
    /// The colours that best_play() picks, to the end.
    virtual std::vector<std::size_t> best_order(const State& state) = 0;

private:
    Integer lead(const State& state) const {
        return hands_.unshared(state.mover) - hands_.unshared(opponent(state.mover));
    }

    const Hands& hands_;
};

class MarblesTheorem final : public MarblesSolver {
public:
    MarblesTheorem(const Hands& hands, Budget& budget)
        : MarblesSolver(hands), budget_(budget), order_(hands.colours()) {
        std::iota(order_.begin(), order_.end(), 0);
        std::ranges::stable_sort(order_, std::greater(), [&](std::size_t colour) {
            return hands.counts[0][colour] + hands.counts[1][colour];
        });
    }

    std::string method() const override {
        return tr("the theorem that picking in falling order of a + b is best");
    }

    std::optional<Play> best_play(const State& state) override {
        const std::vector<std::size_t> order = best_order(state);
        return order.empty() ? std::nullopt : std::optional(hands().picking(state, order[0]));
    }

private:
    std::vector<std::size_t> best_order(const State& state) override {
        budget_.tick(static_cast<std::int64_t>(order_.size()));
        const std::vector<std::size_t> open = hands().open_colours(state);
        std::vector<std::size_t> order;
        std::ranges::copy_if(order_, std::back_inserter(order), [&](std::size_t colour) {
            return std::ranges::binary_search(open, colour);
        });
        return order;
    }

    // After the k-th colour in order is picked, those before it change hands and the others do not.
    std::vector<Integer> margins_of_picks(const State& state) override {
        const std::vector<std::size_t> order = best_order(state);
        const auto gain = [&](std::size_t colour, std::size_t turn) {
            return turn % 2 == 0 ? hands().count(state.mover, colour) - 1
                                 : 1 - hands().count(opponent(state.mover), colour);
        };
        Integer others;
        for (std::size_t k = 0; k < order.size(); ++k) {
            others += gain(order[k], k);
        }
        std::vector<Integer> by_colour(hands().colours());
        for (std::size_t k = 0; k < order.size(); ++k) {
            others -= gain(order[k], k);
            by_colour[order[k]] = gain(order[k], 0) + others;
            others += gain(order[k], k + 1);
        }
        return mapped(hands().open_colours(state),
                      [&](const std::size_t colour) { return by_colour[colour]; });
    }

    Budget& budget_;
    std::vector<std::size_t> order_;
};

class MarblesSearch final : public MarblesSolver {
public:
    MarblesSearch(const Hands& hands, Budget& budget) : MarblesSolver(hands), budget_(budget) {}

    std::string method() const override {
        return tr("minimax over the subsets of {}", counted(most_colours_, "colour"));
    }

private:
    std::vector<std::size_t> best_order(const State& state) override {
        std::vector<std::size_t> order;
        State now = state;
        for (auto play = best_play(now); play; play = best_play(now)) {
            order.push_back(last_pick(*play));
            now = after(std::move(now), *play);
        }
        return order;
    }

    std::vector<Integer> margins_of_picks(const State& state) override {
        const std::pair key(state.mover, hands().open_colours(state));
        if (!known_.contains(key)) {
            known_.emplace(key, margins_of_first_picks(hands().pick_game(state), budget_));
            most_colours_ = std::max(most_colours_, key.second.size());
        }
        return known_.at(key);
    }

    Budget& budget_;
    std::map<std::pair<Player, std::vector<std::size_t>>, std::vector<Integer>> known_;
    std::size_t most_colours_ = 0;
};

}  // namespace

std::unique_ptr<Solver> theorem_for(const Hands& hands, Budget& budget) {
    return std::make_unique<MarblesTheorem>(hands, budget);
}

std::unique_ptr<Solver> search_for(const Hands& hands, Budget& budget) {
    return std::make_unique<MarblesSearch>(hands, budget);
}

}  // namespace bouton::marbles
