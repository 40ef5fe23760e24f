// Each time the sequence has grown by a part, the engine takes the sparse space that suits it best,
// and picks the kind of round (rounds.hpp) by how many rare heaps that leaves.
#include <algorithm>

#include "bouton/heaps/engine.hpp"
#include "bouton/heaps/splits/rounds.hpp"

namespace bouton {

namespace {

constexpr std::uint64_t heaps_for_a_rare_one = 8;  // with fewer, the game counts as dense
constexpr unsigned most_threads = 32;

class SplitEngine final : public Engine {
public:
    SplitEngine(const TakeAndBreak& rules, ValueArray& values, Budget& budget, VectorTarget target)
        : rules_(rules),
          values_(values),
          budget_(budget),
          target_(target),
          census_(budget),
          heaps_(budget) {}

    void step(std::uint64_t wanted) override {
        if (values_.size() < fewest_for_rounds(rules_) || values_.width() > 2) {
            plain_ = plain_ ? std::move(plain_) : plain_engine(rules_, values_, budget_);
            plain_->step(values_.width() > 2 ? wanted
                                             : std::min(wanted, fewest_for_rounds(rules_)));
            return;
        }
        plain_.reset();
        for (const std::uint64_t before = values_.size(); values_.size() == before;) {
            if (before >= replan_at_) {
                make_plan();
            }
            const Settled settled = rounds_->play();
            values_.resize(settled.size);
            if (settled.surprise) {
                values_.push_back(*settled.surprise);
                replan_at_ = *settled.surprise >= 64 * words_ ? 0 : replan_at_;
            }
            budget_.poll();
        }
    }

private:
    void make_plan() {
        const std::uint64_t size = values_.size();
        rounds_.reset();
        census_.update(values_);
        words_ = std::max<std::size_t>(census_.bound() / 64, 1);
        if (!pool_) {
            pool_.emplace(std::min(budget_.threads(), most_threads));
        }
        const Workshop shop{.rules = rules_,
                            .values = values_,
                            .budget = budget_,
                            .pool = *pool_,
                            .target = target_,
                            .words = words_};
        const SparseSpace space = census_.best_space(rules_);
        const std::uint64_t rare = census_.rare_heaps(space);
        if (rare <= size / heaps_for_a_rare_one &&
            budget_.has_room(8 * sizeof(MarkedHeap) * rare)) {
            list_rare_heaps(space, rare);
            // The sequence drifts, and so the oldest witnesses make way.
            heaps_.witnesses.erase(heaps_.witnesses.begin(),
                                   heaps_.witnesses.begin() + std::ssize(heaps_.witnesses) / 8);
            replan_at_ = size + size / 2;
            rounds_ = sparse_rounds(shop, heaps_);
        } else {
            replan_at_ = size + size / 4;
            rounds_ = dense_rounds(shop, replan_at_);
        }
    }

    void list_rare_heaps(const SparseSpace& space, std::uint64_t count) {
        BudgetVector<MarkedHeap>& rare = heaps_.rare;
        if (std::exchange(heaps_.space, space) != space) {
            rare.clear();
        }
        values_.visit([&](auto known) {
            for (std::uint64_t heap = rare.empty() ? 1 : rare.back().heap + 1; rare.size() < count;
                 ++heap) {
                if (space.is_rare(heap, known[heap])) {
                    rare.push_back({.heap = heap, .value = known[heap]});
                }
            }
        });
    }

    const TakeAndBreak& rules_;
    ValueArray& values_;
    Budget& budget_;
    VectorTarget target_;
    std::unique_ptr<Engine> plain_;  // for the first values, and for any past 16 bits
    std::optional<ThreadPool> pool_;
    Census census_;
    SparseHeaps heaps_;
    std::size_t words_ = 1;
    std::unique_ptr<Rounds> rounds_;
    std::uint64_t replan_at_ = 0;
};

}  // namespace

std::unique_ptr<Engine> split_engine(const TakeAndBreak& rules, ValueArray& values, Budget& budget,
                                     VectorTarget target) {
    return std::make_unique<SplitEngine>(rules, values, budget, target);
}

}  // namespace bouton
