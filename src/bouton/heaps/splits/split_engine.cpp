// The values come in rounds. FarSplits finds, in parallel, the splits whose heaps are both known
// before the round, and settle() adds the rest in order. Nothing is guessed, so nothing is undone.
//
// The plan is made afresh as the sequence grows:
//
//     dense      Rare heaps keep coming. Every heap is listed, at V / 8 bytes a heap.
//     sparse     They have all but stopped. Only they are listed, with some common heaps as
//     witnesses
//                that the rare values are options. A value without a witness gets a full scan, and
//                if that finds none either, it is a new rare heap.
//     windowed   Dense, but short of memory. There are only witnesses, and every mex gets a scan.
#include "bouton/heaps/splits/split_engine.hpp"

#include <algorithm>
#include <optional>

#include "bouton/heaps/splits/far_splits.hpp"
#include "bouton/heaps/splits/near_kernel.hpp"

namespace bouton {

namespace {

constexpr std::uint64_t longest_reach = std::uint64_t{1} << 31;
constexpr std::uint64_t most_new_rare_heaps = 128;  // in the later half of a sparse sequence
constexpr std::size_t most_marked = 150;            // beyond that, probing is faster than marking
constexpr std::size_t most_unlisted = 48;
constexpr std::size_t long_round = 8 * block_totals;
constexpr unsigned most_effort = 6;

class SplitEngine final : public Engine {
public:
    SplitEngine(const TakeAndBreak& rules, ValueArray& values, Budget& budget, VectorTarget target)
        : rules_(rules),
          values_(values),
          budget_(budget),
          target_(target),
          short_round_((rules.most_taken() / (block_totals / 2) + 1) * block_totals),
          census_(budget),
          rare_(&budget),
          marked_(&budget) {}

    void step(std::uint64_t wanted) override {
        const std::uint64_t first_round = 2 * short_round_ + rules_.most_taken();
        if (values_.size() < first_round || values_.width() > 2) {
            plain_ = plain_ ? std::move(plain_) : plain_engine(rules_, values_, budget_);
            plain_->step(values_.width() > 2 ? wanted : std::min(wanted, first_round));
            return;
        }
        plain_.reset();
        if (values_.size() >= replan_at_) {
            make_plan();
        }
        play_round();
        budget_.poll();
    }

private:
    void play_round() {
        values_.reserve(values_.size() + plan_.totals);
        const std::uint64_t first = values_.size() - plan_.overlap;
        far_->find(first, *crew_, target_);
        for (std::size_t parity = 0; parity < 2 && rules_.unequal; ++parity) {
            far_->complete(parity)[0] &= ~std::uint64_t{1};
        }
        Round round{.rules = &rules_,
                    .first_total = first,
                    .totals = plan_.totals,
                    .sets = far_->sets(),
                    .words = far_->words(),
                    .marks = marks_.data(),
                    .marked = marked_,
                    .complete = {far_->complete(0), far_->complete(1)},
                    .probed = probes_ ? plan_.totals : 0,
                    .stops_when_unsure = plan_.space.has_value()};
        const std::uint64_t size = values_.size();
        values_.resize(values_.width() == 1
                           ? settle(round, values_.as<std::uint8_t>().data(), size, target_)
                           : settle(round, values_.as<std::uint16_t>().data(), size, target_));
        if (round.surprise) {
            take_surprise(*round.surprise);
        }
        weigh_misses(round.missed);
    }

    void take_surprise(std::uint32_t value) {
        const std::uint64_t heap = values_.size();
        values_.push_back(value);
        if (plan_.space && plan_.space->is_rare(heap, value)) {
            marked_.push_back({.heap = heap, .value = value});
            replan_at_ = ++unlisted_ > 2 * most_unlisted ? 0 : replan_at_;
        }
        replan_at_ = value >= 64 * far_->words() ? 0 : replan_at_;
    }

    /// Once scans have cost more than the rest of the work and a new plan together, the witnesses
    /// no longer suit the sequence, or are too few.
    void weigh_misses(std::uint64_t missed) {
        missed_ += missed;
        const std::uint64_t age = values_.size() - planned_at_;
        if (!plan_.dense && missed_ > 512 * age + 256 * plan_.reach + (1 << 24)) {
            effort_ = std::min(effort_ + 1, most_effort);
            replan_at_ = 0;
        }
    }

    void make_plan() {
        const std::uint64_t size = values_.size();
        far_.reset();
        census_.update(values_);
        marked_.clear();
        probes_ = true;
        unlisted_ = 0;
        missed_ = 0;
        planned_at_ = size;
        plan_ = {.totals = short_round_,
                 .overlap = rules_.leaving[2].back(),
                 .reach = std::min(size, std::uint64_t{1} << (15 + effort_)),
                 .witnesses = std::size_t{48} << effort_};
        if (const SparseSpace space = census_.best_space(rules_); is_sparse(space)) {
            plan_sparsely(space);
            replan_at_ = size + (size < 1 << 20 ? size / 2 : size);
        } else {
            replan_at_ = size + size / 4;
            FarPlan dense = plan_;
            dense.dense = true;
            dense.reach = replan_at_;
            plan_ = fits(dense) ? dense : plan_;
        }
        while (!plan_.dense && !plan_.space && plan_.reach > 2 * plan_.totals && !fits(plan_)) {
            plan_.reach /= 2;
        }
        far_.emplace(plan_, census_, values_, budget_);
        marks_.assign(64 * far_->words(), 0);
        if (!crew_) {
            crew_.emplace(std::min(budget_.threads(), 32U));
        }
    }

    bool fits(const FarPlan& plan) {
        const std::uint64_t lists = plan.dense ? 8 * plan.reach : 0;
        return plan.reach < longest_reach &&
               budget_.has_room((FarSplits::plane_bytes(plan, census_.bound()) + lists) / 4 * 5);
    }

    /// Brings rare_ up to date, unless the rare heaps are clearly too many.
    bool is_sparse(const SparseSpace& space) {
        const std::uint64_t size = values_.size();
        const std::uint64_t count = census_.rare_heaps(space);
        if (count > size / 8) {
            return false;
        }
        if (std::exchange(space_, space) != space) {
            rare_.clear();
        }
        values_.visit([&](auto known) {
            for (std::uint64_t heap = rare_.empty() ? 1 : rare_.back().heap + 1;
                 rare_.size() < count; ++heap) {
                if (space.is_rare(heap, known[heap])) {
                    rare_.push_back({.heap = heap, .value = known[heap]});
                }
            }
        });
        return count - rare_below(size / 2) <= most_new_rare_heaps;
    }

    std::size_t rare_below(std::uint64_t heap) const {
        return static_cast<std::size_t>(
            std::ranges::lower_bound(rare_, heap, {}, &MarkedHeap::heap) - rare_.begin());
    }

    void plan_sparsely(const SparseSpace& space) {
        plan_.space = space;
        if (values_.size() >= 8 * long_round && rare_below(long_round) <= most_marked) {
            plan_.totals = std::max(plan_.totals, long_round);
        }
        // A few late ones are marked instead, since the planes would have to reach back to them.
        while (rare_.size() - rare_below(plan_.reach) > most_unlisted) {
            FarPlan longer = plan_;
            longer.reach = std::min(2 * plan_.reach, values_.size());
            if (!fits(longer)) {
                break;
            }
            plan_ = longer;
        }
        const std::span<const MarkedHeap> all = rare_;
        const auto near = all.first(rare_below(plan_.totals));
        const auto late = all.subspan(rare_below(std::max(plan_.reach, plan_.totals)));
        probes_ = near.size() > most_marked;
        marked_.assign(near.begin(), probes_ ? near.begin() : near.end());
        marked_.insert(marked_.end(), late.begin(), late.end());
    }

    const TakeAndBreak& rules_;
    ValueArray& values_;
    Budget& budget_;
    VectorTarget target_;
    std::size_t short_round_;
    std::unique_ptr<Engine> plain_;  // for the first values, and for any past 16 bits
    std::optional<Crew> crew_;

    Census census_;
    SparseSpace space_;
    BudgetVector<MarkedHeap> rare_;  // in space_, as of the last plan that was sparse

    FarPlan plan_;
    std::optional<FarSplits> far_;
    BudgetVector<MarkedHeap> marked_;
    std::vector<std::uint8_t> marks_;
    bool probes_ = true;
    std::uint64_t planned_at_ = 0;
    std::uint64_t replan_at_ = 0;
    std::size_t unlisted_ = 0;  // rare heaps since the plan
    std::uint64_t missed_ = 0;
    unsigned effort_ = 0;
};

}  // namespace

std::unique_ptr<Engine> split_engine(const TakeAndBreak& rules, ValueArray& values, Budget& budget,
                                     VectorTarget target) {
    return std::make_unique<SplitEngine>(rules, values, budget, target);
}

}  // namespace bouton
