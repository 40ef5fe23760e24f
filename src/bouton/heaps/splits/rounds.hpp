// A way of extending the values, a round at a time, that holds until the engine plans afresh.
//
// In a round the threads find what they can of the options of some heaps, and one of them then
// settles the heaps in order. What a heap's known options lack is a candidate for the mex, and a
// candidate is accepted only when every split that could be worth it has been looked at. Nothing is
// guessed, so nothing is undone, and the values do not depend on what was looked at first.
#pragma once

#include <bit>
#include <memory>
#include <optional>

#include "bouton/heaps/splits/mark_kernel.hpp"
#include "bouton/heaps/splits/sparse_space.hpp"
#include "bouton/platform/thread_pool.hpp"

namespace bouton {

/// What the rounds work with. All of it outlives them.
struct Workshop {
    const TakeAndBreak& rules;
    ValueArray& values;  ///< One or two bytes wide.
    Budget& budget;
    ThreadPool& pool;
    VectorTarget target;
    std::size_t words;  ///< Every value is below 64 * words.
};

struct Settled {
    std::uint64_t size = 0;
    /// The value of the next heap, if it is rare in a sparse round, or is 64 * words.
    std::optional<std::uint32_t> surprise;
};

class Rounds : public Pinned {
public:
    virtual ~Rounds() = default;

    /// Writes values past the end of the array. The engine takes them in, and the surprise too.
    virtual Settled play() = 0;
};

/// For any game, up to a size of `end`. A split costs a small part of a cycle.
/// Requires a size of at least fewest_for_rounds().
std::unique_ptr<Rounds> dense_rounds(const Workshop& shop, std::uint64_t end);
std::uint64_t fewest_for_rounds(const TakeAndBreak& rules);

/// What sparse rounds keep up to date, and pass on to the next.
struct SparseHeaps {
    explicit SparseHeaps(Budget& budget) : rare(&budget), witnesses(&budget) {}

    SparseSpace space;
    BudgetVector<MarkedHeap> rare;  ///< All of them, rising.
    /// Common heaps whose splits show that the rare values are options.
    BudgetVector<MarkedHeap> witnesses;
};

/// A heap costs a cycle or less for each rare heap and witness. It requires the same size.
std::unique_ptr<Rounds> sparse_rounds(const Workshop& shop, SparseHeaps& heaps);

/// The least value that is not in the set, word(0) and so on, and that `is_option` denies.
/// 64 * words if there is none.
template <class Word, class IsOption>
[[gnu::always_inline]] inline std::uint32_t least_absent(std::size_t words, Word word,
                                                         IsOption is_option) {
    for (std::size_t index = 0; index < words; ++index) {
        for (std::uint64_t absent = ~word(index); absent != 0; absent &= absent - 1) {
            const auto value = static_cast<std::uint32_t>(
                64 * index + static_cast<unsigned>(std::countr_zero(absent)));
            if (!is_option(value)) {
                return value;
            }
        }
    }
    return static_cast<std::uint32_t>(64 * words);
}

}  // namespace bouton
