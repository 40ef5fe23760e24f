// Gives the search of sums its weights and guesses, for rules that say no more than their moves:
// a position is one piece, it weighs as much as it has moves, and who has more of them is ahead.
#pragma once

#include "bouton/search/sums/piece.hpp"
#include "bouton/search/tables/position_table.hpp"

namespace bouton::sums {

class CountedRules final : public Rules {
public:
    CountedRules(std::shared_ptr<Rules> rules, Budget& budget)
        : Rules(rules->traits()),
          rules_(std::move(rules)),
          budget_(budget),
          alone_(budget),
          counts_(budget, alone_) {}

    void moves(Position position, Player mover, Moves& out) override {
        rules_->moves(position, mover, out);
    }
    Literal literal_of(Position position) override { return rules_->literal_of(position); }
    LeastWork least_work(Position position, bool exhaustive) override {
        return rules_->least_work(position, exhaustive);
    }
    bool is_ranked() const override { return rules_->is_ranked(); }

    std::shared_ptr<Rules> for_thread(Budget& budget) override {
        std::shared_ptr<Rules> own = rules_->for_thread(budget);
        return own ? std::make_shared<CountedRules>(std::move(own), budget) : nullptr;
    }

    void split(Position position, Pieces& out) override {
        if (const auto [left, right] = counts_of(position); left + right != 0) {
            out.add(position, left + right);
        }
    }

    Estimate estimate(Position position) override {
        const auto [left, right] = counts_of(position);
        return {.guess =
                    std::clamp<std::int64_t>(static_cast<std::int64_t>(left - right), -4096, 4096) *
                    Estimate::one / 4};
    }

private:
    static constexpr Word most_counted = (1 << 14) - 1;

    std::array<Word, 2> counts_of(Position position) {
        Word code = counts_.find(position);
        if (code == 0) {
            std::array<Word, 2> counts{};
            for (std::size_t side = 0; side < (traits().partizan ? 2 : 1); ++side) {
                if (!for_each_move(
                        *rules_, position, both_players[side], budget_,
                        [&](const Move& /*move*/) { return ++counts[side] < most_counted; })) {
                    throw TooDeep();  // the moves may have no end
                }
            }
            counts_.store(position, code = 1 + (counts[1] << 14 | counts[0]));
        }
        return {(code - 1) & most_counted, (code - 1) >> 14};
    }

    std::shared_ptr<Rules> rules_;
    Budget& budget_;
    ThreadTeam alone_;  // of this one thread, so that the table may evict
    PositionTable counts_;
};

}  // namespace bouton::sums
