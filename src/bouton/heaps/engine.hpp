// What computes a nim-sequence. An engine can take over any values that are already there.
#pragma once

#include <cstdint>
#include <memory>

#include "bouton/heaps/endless_set.hpp"
#include "bouton/heaps/take_and_break.hpp"
#include "bouton/heaps/value_array.hpp"
#include "bouton/platform/vector_target.hpp"

namespace bouton {

class Engine : public Pinned {
public:
    virtual ~Engine() = default;

    /// Appends at least one value, and usually a few milliseconds' worth. It may go past `wanted`,
    /// which has to be more than there are.
    /// If it throws, the values are all still right, and the engine must not be used again.
    virtual void step(std::uint64_t wanted) = 0;

protected:
    static constexpr std::uint64_t options_in_a_step = 1 << 20;
};

/// Takes the mex of every option: O(n) a value where a heap may be split in two. It is the twin of
/// the others.
std::unique_ptr<Engine> plain_engine(const TakeAndBreak& rules, ValueArray& values, Budget& budget);

/// For a game that never splits a heap. About a cycle an option.
std::unique_ptr<Engine> whole_heap_engine(const TakeAndBreak& rules, ValueArray& values,
                                          Budget& budget);

/// For a game that may leave three heaps. O(n V / 64) a value, with values below V.
std::unique_ptr<Engine> three_way_engine(const TakeAndBreak& rules, ValueArray& values,
                                         Budget& budget);

/// For the game in which any amount but those in `barred`, rising, may be taken. O(|barred|) a
/// value.
std::unique_ptr<Engine> all_but_engine(std::span<const std::uint64_t> barred, ValueArray& values,
                                       Budget& budget);

/// For the subtraction game of a large set. A value above `cap` is stored as `cap`, and takes no
/// work, so a cap of 1 gives just the losing heaps, and far sooner.
std::unique_ptr<Engine> sieve_engine(EndlessSet& set, std::uint32_t cap, ValueArray& values,
                                     Budget& budget);

/// The engine for games that may split a heap in two, such as the octal games.
/// Requires rules whose most_heaps() is 2. The values depend on neither the target nor the threads.
std::unique_ptr<Engine> split_engine(const TakeAndBreak& rules, ValueArray& values, Budget& budget,
                                     VectorTarget target = best_vector_target());

}  // namespace bouton
