// Rounds in a sparse space. Marking the splits that have a rare heap shows exactly which mixed
// values are options. The other values are nearly always options too, and marking the splits of
// some witnesses shows that. If it does not, all the splits are searched, and if none has the
// value, it is a new rare heap.
//
// As in Grossman's "Searching for periodicity in Officers", the work runs ahead of the values. A
// listed heap is marked as early as its partners have values:
//
//     far     from two rounds up    by the other threads, a round ahead
//     middle  from 32 up            by the settling thread, for 32 totals at once
//     near    below 32              for each total
//     late    a new rare heap       for each total, until the far marks include it
#include <algorithm>
#include <cstring>

#include "bouton/heaps/splits/fold_kernel.hpp"
#include "bouton/heaps/splits/rounds.hpp"
#include "bouton/heaps/splits/witness_school.hpp"

namespace bouton {

namespace {

// Heaps whose splits are marked for every total, each by the kernel that suits it.

/// How the values are folded, and the folded values of the latest heaps.
class Folding {
public:
    /// No heap beyond this is folded.
    static constexpr std::uint64_t reach = 1 << 19;

    /// Takes the smallest fold that holds nearly all of the recent values, if there is one.
    Folding(const ValueArray& values, const SparseSpace& space,
            const BudgetVector<MarkedHeap>& rare, VectorTarget target, Budget& budget);

    /// A size of 0 folds nothing.
    Fold fold() const { return fold_; }

    /// Takes in the values from `heap` on, and makes room for `more`.
    void update(std::uint64_t heap, std::size_t more);
    /// Where a heap's byte is. The byte of a common value is fold_of() it.
    std::uint8_t* place_of(std::uint64_t heap) const {
        return bytes_.as<std::uint8_t>() + (heap - origin_);
    }
    static std::uint8_t fold_of(Fold fold, std::uint32_t value) {
        return value < fold.limit ? static_cast<std::uint8_t>(value & (fold.size - 1)) : unfolded;
    }

private:
    friend class HeapList;

    const ValueArray& values_;
    SparseSpace space_;
    const BudgetVector<MarkedHeap>& rare_;
    Budget& budget_;
    Fold fold_;
    FoldKernel kernel_;
    std::array<FoldMask, 2> masks_{};  // for a common heap, and a rare one
    Pages bytes_;
    std::uint64_t origin_;
};

class HeapList {
public:
    HeapList(const Folding& folding, Budget& budget)
        : folding_(folding), folded_{Folded(&budget), Folded(&budget)}, others_(&budget) {}

    void add(const MarkedHeap& one);
    /// Of a total, in hundredths of a cycle, roughly.
    std::uint64_t cost() const;

    /// Adds the splits of 32 totals from an even one on: at least those that are mixed and below
    /// the fold's limit, if the heap is rare. Requires partners that have values, and are at
    /// least 1.
    void mark(std::uint64_t total, const ValueSets& sets, Marker& marker) const;

private:
    using Folded = BudgetVector<FoldedHeap>;

    const Folding& folding_;
    std::array<Folded, 2> folded_;  // the common heaps, and the rare
    BudgetVector<MarkedHeap> others_;
};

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

constexpr std::size_t longest_round = 4096;
constexpr std::size_t few_rare_heaps = 150;
constexpr std::size_t task_totals = 4 * fold_totals;
constexpr std::uint64_t longest_searches = 1 << 28;  // splits, in a round

/// Entry v is the set of just v, and the last is empty.
template <std::size_t Words>
constexpr auto singletons = [] {
    std::array<std::array<std::uint64_t, Words>, 64 * Words + 1> sets{};
    for (std::size_t value = 0; value < 64 * Words; ++value) {
        sets[value][value / 64] = std::uint64_t{1} << value % 64;
    }
    return sets;
}();

/// The longest that leaves most of the rare heaps far.
std::size_t round_length(const BudgetVector<MarkedHeap>& rare, std::uint64_t size) {
    const std::size_t most_middle = std::max<std::size_t>(few_rare_heaps, rare.size() / 4);
    std::size_t length = longest_round;
    while (length > 2 * task_totals &&
           (32 * length > size ||
            (rare.size() > most_middle && rare[most_middle].heap < 2 * length))) {
        length /= 2;
    }
    return length;
}

class SparseRounds final : public Rounds {
public:
    SparseRounds(const Workshop& shop, SparseHeaps& heaps)
        : shop_(shop),
          heaps_(heaps),
          amounts_(shop.rules.leaving[2]),
          length_(round_length(heaps.rare, shop.values.size())),
          search_(shop.rules, shop.values, shop.target),
          folding_(shop.values, heaps.space, heaps.rare, shop.target, shop.budget),
          fold_(folding_.fold()),
          sure_below_(fold_.size == 0 ? static_cast<std::uint32_t>(64 * shop.words) : fold_.limit),
          words_(std::max<std::size_t>(shop.words, (fold_.limit + 63) / 64)),
          markers_(shop.pool.size(), Marker(shop.values.width(), shop.target)),
          far_(folding_, shop.budget),
          middle_(folding_, shop.budget),
          ring_(std::bit_ceil(2 * length_ + amounts_.back() - amounts_[0])),
          sets_(shop.budget, (ring_ + 8) * words_ * 8, Pages::Access::streaming),
          mixed_(2 * words_),
          large_(64 * words_),
          total_((shop.values.size() - amounts_.back()) / fold_totals * fold_totals),
          far_until_(total_),
          size_(shop.values.size()),
          school_(shop.values, search_, 2 * length_),
          learnt_at_(total_) {
        for (std::uint32_t value = 0; value < 64 * words_; ++value) {
            for (std::size_t parity = 0; parity < 2; ++parity) {
                mixed_[parity * words_ + value / 64] |=
                    std::uint64_t{heaps.space.is_mixed(parity, value)} << value % 64;
            }
        }
        std::ranges::for_each(heaps.witnesses, [&](const MarkedHeap& one) { list(one); });
    }

    Settled play() override {
        shop_.values.reserve(shop_.values.size() + 2 * length_);
        folding_.update(size_, 2 * length_);
        list_new_rare_heaps();
        const std::size_t far_tasks = far_until_ - total_ <= length_ ? length_ / task_totals : 0;
        Settled settled;
        shop_.pool.run(1 + far_tasks, [&](std::size_t task, std::size_t worker) {
            if (task == 0) {
                settled = settle(markers_[worker]);
            } else {
                mark_far(far_until_ + (task - 1) * task_totals, markers_[worker]);
            }
        });
        far_until_ += far_tasks * task_totals;
        size_ = settled.size;
        if (settled.surprise && heaps_.space.is_rare(size_, *settled.surprise)) {
            heaps_.rare.push_back({.heap = size_, .value = *settled.surprise});
        }
        learn();
        return settled;
    }

private:
    struct Late {
        MarkedHeap rare;
        std::uint64_t until = ~std::uint64_t{0};  // the first total whose far marks include it
    };

    ValueSets sets_at(std::uint64_t total) const {
        return {.first = sets_.as<std::uint64_t>() + (total & (ring_ - 1)),
                .words = words_,
                .word_stride = ring_ + 8,
                .set_stride = 1};
    }

    void list(const MarkedHeap& one) {
        largest_listed_ = std::max(largest_listed_, one.heap);
        if (one.heap < fold_totals) {
            near_.insert(
                std::ranges::upper_bound(near_, one.heap, std::greater(), &MarkedHeap::heap), one);
        } else {
            (one.heap < 2 * length_ ? middle_ : far_).add(one);
        }
    }

    void list_new_rare_heaps() {
        for (const MarkedHeap& one :
             std::span(heaps_.rare).subspan(std::exchange(rare_seen_, heaps_.rare.size()))) {
            if (one.heap < total_ && far_until_ == total_) {
                list(one);
            } else {
                late_.push_back({.rare = one});
                largest_listed_ = std::max(largest_listed_, one.heap);
            }
        }
        for (Late& one : late_) {
            if (one.until > far_until_ && one.rare.heap < total_) {
                list(one.rare);
                one.until = far_until_;
            }
        }
        std::erase_if(late_, [&](const Late& one) { return one.until <= total_; });
    }

    void mark_far(std::uint64_t first, Marker& marker) const {
        for (std::uint64_t total = first; total < first + task_totals; total += fold_totals) {
            const ValueSets sets = sets_at(total);
            for (std::size_t word = 0; word < words_; ++word) {
                std::fill_n(&sets.word(0, word), fold_totals, 0);
            }
            far_.mark(total, sets, marker);
        }
    }

    Settled settle(Marker& marker) {
        const auto with = [&]<class Value>(Value* values) {
            switch ((sure_below_ + 63) / 64) {
                case 1: return settle<Value, 1>(values, marker);
                case 2: return settle<Value, 2>(values, marker);
                default: return settle<Value, 4>(values, marker);
            }
        };
        const ValueArray& values = shop_.values;
        return values.width() == 1 ? with(values.as<std::uint8_t>().data())
                                   : with(values.as<std::uint16_t>().data());
    }

    /// The first Words of a set are held in registers. All that the loop reads is copied first,
    /// since a store of a byte might otherwise have changed it.
    template <class Value, std::size_t Words>
    Settled settle(Value* values, Marker& marker) {
        const std::span<const std::uint64_t> singles = shop_.rules.leaving[1];
        const std::span<const MarkedHeap> near = near_;
        const std::span<const std::uint64_t> more_amounts = amounts_.subspan(1);
        const std::uint64_t least_taken = amounts_[0];
        const ValueSets sets = sets_at(0);
        const std::uint64_t ring_mask = ring_ - 1;
        const Fold fold = fold_;
        const bool is_careful = !late_.empty() || sure_below_ > 64 * Words;
        // A 0 may have come from two equal heaps.
        const std::uint64_t trusted = shop_.rules.unequal && total_ <= 2 * largest_listed_
                                          ? ~std::uint64_t{1}
                                          : ~std::uint64_t{0};
        std::uint64_t size = shop_.values.size();
        std::uint8_t* folded = folding_.place_of(size);
        searched_ = 0;
        for (std::uint64_t total = total_, end = far_until_; total < end; ++total) {
            if (total % fold_totals == 0) {
                middle_.mark(total, sets_at(total), marker);
            }
            if (is_careful) [[unlikely]] {
                mark_each(values, total, near_);
                for (const Late& one : late_) {
                    mark_each(values, total, {&one.rare, 1});
                }
            }
            std::array<std::uint64_t, Words> known;
            const auto add = [&](std::size_t value) {
                const auto& set = singletons<
                    Words>[sizeof(Value) == 1 && Words == 4 ? value : std::min(value, 64 * Words)];
                for (std::size_t word = 0; word < Words; ++word) {
                    known[word] |= set[word];
                }
            };
            for (std::size_t word = 0; word < Words; ++word) {
                known[word] = sets.word(total & ring_mask, word);
            }
#pragma GCC unroll 4
            for (const MarkedHeap& one : near) {
                add(values[total - one.heap] ^ one.value);
            }
            known[0] &= trusted;
            if (!more_amounts.empty()) {
                for (std::size_t word = 0; word < Words; ++word) {
                    sets.word(total & ring_mask, word) = known[word];
                }
            }
            if (total + least_taken != size) [[unlikely]] {
                continue;
            }
            for (const std::uint64_t taken : more_amounts) {
                for (std::size_t word = 0; word < Words; ++word) {
                    known[word] |= sets.word((size - taken) & ring_mask, word);
                }
            }
            for (const std::uint64_t taken : singles) {
                add(values[size - taken]);
            }
            std::uint32_t value = 64 * Words;
            for (std::uint32_t word = Words; word-- > 0;) {
                value = ~known[word] != 0
                            ? 64 * word + static_cast<std::uint32_t>(std::countr_one(known[word]))
                            : value;
            }
            if (value >= std::min<std::uint32_t>(sure_below_, 64 * Words) ||
                !is_mixed(total, value)) [[unlikely]] {
                value = mex_by_search(values, size, std::array(known));
                if (value >= 64 * shop_.words || !is_mixed(total, value) ||
                    searched_ > longest_searches) {
                    total_ = total + 1;
                    return {.size = size, .surprise = value};
                }
            }
            values[size++] = static_cast<Value>(value);
            *folded++ = Folding::fold_of(fold, value);
        }
        total_ = far_until_;
        return {.size = size};
    }

    bool is_mixed(std::uint64_t total, std::uint32_t value) const {
        return (mixed_[total % 2 * words_ + value / 64] >> value % 64 & 1) != 0;
    }

    template <class Value>
    void mark_each(const Value* values, std::uint64_t total,
                   std::span<const MarkedHeap> heaps) const {
        const ValueSets sets = sets_at(total);
        for (const MarkedHeap& one : heaps) {
            if (one.heap < total) {
                const std::uint64_t value = values[total - one.heap] ^ one.value;
                sets.word(0, value / 64) |= std::uint64_t{1} << value % 64;
            }
        }
    }

    template <class Value>
    std::uint32_t mex_by_search(const Value* values, std::uint64_t heap,
                                std::span<const std::uint64_t> first_words) {
        const auto word = [&](std::size_t index) {
            std::uint64_t options = index < first_words.size() ? first_words[index] : 0;
            for (const std::uint64_t taken :
                 index < first_words.size() ? amounts_.first(0) : amounts_) {
                options |= sets_at(heap - taken).word(0, index);
            }
            for (const std::uint64_t taken : shop_.rules.leaving[1]) {
                options |= std::uint64_t{values[heap - taken] / 64 == index}
                           << values[heap - taken] % 64;
            }
            return options;
        };
        bool marked = false;
        return least_absent(shop_.words, word, [&](std::uint32_t value) {
            if (is_mixed(heap - amounts_[0], value)) {
                if (value >= sure_below_ && !std::exchange(marked, true)) {
                    mark_large_values(values, heap);
                }
                return value >= sure_below_ && large_[value] == heap;
            }
            const std::uint64_t witness = search_.from(heap, 1, value);
            searched_ += witness != 0 ? witness : heap;
            if (witness != 0 && value < sure_below_ &&
                (value != 0 || !shop_.rules.unequal || heap > 3 * largest_listed_)) {
                school_.note({.heap = heap, .value = value, .found = witness});
            }
            return witness != 0;
        });
    }

    /// All the mixed splits of a heap, for the values that the fold leaves out.
    template <class Value>
    void mark_large_values(const Value* values, std::uint64_t heap) {
        std::uint64_t* const stamps = large_.data();
        for (const std::uint64_t taken : amounts_) {
            const std::uint64_t total = heap - taken;
            const auto end = std::ranges::lower_bound(heaps_.rare, total, {}, &MarkedHeap::heap);
            for (auto one = heaps_.rare.begin(); one != end; ++one) {
                stamps[values[total - one->heap] ^ one->value] = heap;
            }
        }
    }

    void learn() {
        if (total_ - learnt_at_ >= length_) {
            const std::size_t known = heaps_.witnesses.size();
            school_.teach(heaps_.witnesses, total_ - std::exchange(learnt_at_, total_),
                          far_.cost() + middle_.cost());
            std::ranges::for_each(std::span(heaps_.witnesses).subspan(known),
                                  [&](const MarkedHeap& one) { list(one); });
        }
    }

    Workshop shop_;
    SparseHeaps& heaps_;
    std::span<const std::uint64_t> amounts_;
    std::size_t length_;  // of a round
    SplitSearch search_;
    Folding folding_;
    Fold fold_;
    std::uint32_t sure_below_;  // the marks have all the mixed splits below this value
    std::size_t words_;
    std::vector<Marker> markers_;

    HeapList far_;
    HeapList middle_;
    std::vector<MarkedHeap> near_;  // falling, since the partners of the smallest come last
    std::vector<Late> late_;
    std::size_t rare_seen_ = 0;
    std::uint64_t largest_listed_ = 0;

    std::size_t ring_;
    Pages sets_;                        // of each total, modulo the ring
    std::vector<std::uint64_t> mixed_;  // the values that are, for even totals and then for odd
    std::vector<std::uint64_t>
        large_;            // of each value: the last heap that mark_large_values() saw have it
    std::uint64_t total_;  // the next to be settled
    std::uint64_t far_until_;
    std::uint64_t size_;  // of what folding_ has

    WitnessSchool school_;
    std::uint64_t learnt_at_;
    std::uint64_t searched_ = 0;  // splits, in this round
};

}  // namespace

std::unique_ptr<Rounds> sparse_rounds(const Workshop& shop, SparseHeaps& heaps) {
    return std::make_unique<SparseRounds>(shop, heaps);
}

}  // namespace bouton
