#include "bouton/heaps/splits/heap_list.hpp"

#include <algorithm>
#include <cstring>

namespace bouton {

namespace {

constexpr std::size_t recent = 1 << 14;

Fold best_fold(const ValueArray& values, const SparseSpace& space) {
    return values.visit([&](auto known) {
        const auto last = known.last(std::min(recent, known.size() / 2));
        for (const std::uint32_t size : {32U, 64U, 128U}) {
            const std::uint32_t limit = (space.mask & size) != 0 ? 2 * size : size;
            const auto large =
                std::ranges::count_if(last, [&](auto value) { return value >= limit; });
            // A larger fold costs twice as much, but none at all costs far more.
            if (static_cast<std::size_t>(large) <= last.size() / (size < 128 ? 64 : 5)) {
                return Fold{.size = size, .limit = limit};
            }
        }
        return Fold();
    });
}

}  // namespace

Folding::Folding(const ValueArray& values, const SparseSpace& space,
                 const BudgetVector<MarkedHeap>& rare, VectorTarget target, Budget& budget)
    : values_(values),
      space_(space),
      rare_(rare),
      budget_(budget),
      fold_(best_fold(values, space)),
      kernel_(fold_kernel(target)),
      origin_(values.size() - std::min(values.size(), 2 * reach)) {
    for (std::uint32_t value = 0; value < fold_.limit; ++value) {
        for (std::size_t parity = 0; parity < 2; ++parity) {
            masks_[space.is_mixed(parity, value) ? 1 : 0][value / 64][parity] |= std::uint64_t{1}
                                                                                 << value % 64;
        }
    }
    update(origin_, 0);
}

void Folding::update(std::uint64_t heap, std::size_t more) {
    const std::uint64_t size = values_.size();
    if (size - origin_ > 4 * reach) {
        const std::uint64_t first = size - 2 * reach;
        std::memmove(bytes_.data(), place_of(first), heap - first);
        origin_ = first;
    }
    if (const std::size_t needed = size - origin_ + more; needed > bytes_.size()) {
        bytes_.grow(budget_, needed + needed / 2);
    }
    values_.visit([&](auto known) {
        std::ranges::transform(
            known.subspan(heap), place_of(heap),
            [fold = fold_](std::uint32_t value) { return fold_of(fold, value); });
    });
    for (auto one = rare_.rbegin(); one != rare_.rend() && one->heap >= heap; ++one) {
        *place_of(one->heap) = unfolded;
    }
}

void HeapList::add(const MarkedHeap& one) {
    const auto value = static_cast<std::uint32_t>(one.value);
    if (one.heap >= Folding::reach || value >= folding_.fold_.limit) {
        others_.push_back(one);
        return;
    }
    folded_[folding_.space_.is_rare(one.heap, value) ? 1 : 0].push_back(
        {.heap = static_cast<std::uint32_t>(one.heap),
         .bytes = Folding::fold_of(folding_.fold_, value) * 0x0101'0101U});
}

std::uint64_t HeapList::cost() const {
    return (folded_[0].size() + folded_[1].size()) * (folding_.fold_.size / 4 + 4) +
           others_.size() * 130;
}

void HeapList::mark(std::uint64_t total, const ValueSets& sets, Marker& marker) const {
    for (std::size_t kind = 0; kind < folded_.size(); ++kind) {
        if (!folded_[kind].empty()) {
            folding_.kernel_(folding_.place_of(total), folded_[kind], folding_.fold_,
                             folding_.masks_[kind], sets);
        }
    }
    const ValueArray& values = folding_.values_;
    for (std::size_t first = 0; first < fold_totals && !others_.empty(); first += tile_totals) {
        marker.mark(values.bytes().data() + (total + first) * values.width(), others_,
                    sets.from(first));
    }
}

}  // namespace bouton
