// The result of each vertex, as a code in as few bytes as the longest game needs.
#pragma once

#include <atomic>

#include "bouton/game/solver.hpp"
#include "bouton/platform/pages.hpp"
#include "bouton/search/cycles/retrograde/vertex.hpp"

namespace bouton::cycles {

/// Those of wins and losses rise with the plies.
struct Code {
    static constexpr Word open = 0;  ///< What is open when the analysis ends is a draw too.
    static constexpr Word drawn = 1;

    static constexpr Word lost_in(std::uint64_t plies) { return 2 * plies + 2; }
    static constexpr Word won_in(std::uint64_t plies) { return 2 * plies + 3; }
    static constexpr Word of(Finish finish) {
        return finish.outcome == Outcome::draw  ? drawn
               : finish.outcome == Outcome::win ? won_in(finish.plies)
                                                : lost_in(finish.plies);
    }

    /// Whether it is won or lost, in fewer plies than these.
    static constexpr bool ends_before(Word code, std::uint64_t plies) {
        return code - lost_in(0) < 2 * plies;
    }
    /// These two require a win or a loss.
    static constexpr bool is_lost(Word code) { return code % 2 == 0; }
    static constexpr std::uint64_t plies(Word code) { return code / 2 - 1; }

    static constexpr Finish finish(Word code) {
        return code <= drawn ? Finish()
                             : Finish{is_lost(code) ? Outcome::loss : Outcome::win, plies(code)};
    }
};

/// Threads may get and set at once.
class Finishes {
public:
    explicit Finishes(Budget& budget) : budget_(&budget) {}

    /// Makes room for so many vertices, which start open, and for codes up to this one.
    void reserve(std::size_t vertices, Word code) {
        if (vertices > capacity_ || code > largest_) [[unlikely]] {
            enlarge(vertices, code);
        }
    }
    /// One with the same room, in which all are open.
    Finishes blank() const;
    std::size_t bytes() const { return cells_.size(); }

    [[gnu::always_inline]] Word get(Vertex vertex) const {
        return width_ == 1   ? cell<std::uint8_t>(vertex).load(relaxed)
               : width_ == 2 ? cell<std::uint16_t>(vertex).load(relaxed)
               : width_ == 4 ? cell<std::uint32_t>(vertex).load(relaxed)
                             : cell<Word>(vertex).load(relaxed);
    }
    [[gnu::always_inline]] void set(Vertex vertex, Word code) {
        width_ == 1   ? cell<std::uint8_t>(vertex).store(static_cast<std::uint8_t>(code), relaxed)
        : width_ == 2 ? cell<std::uint16_t>(vertex).store(static_cast<std::uint16_t>(code), relaxed)
        : width_ == 4 ? cell<std::uint32_t>(vertex).store(static_cast<std::uint32_t>(code), relaxed)
                      : cell<Word>(vertex).store(code, relaxed);
    }
    [[gnu::always_inline]] void prefetch(Vertex vertex) const {
        __builtin_prefetch(cells_.data() + vertex * width_);
    }

private:
    static constexpr auto relaxed = std::memory_order_relaxed;

    template <class Cell>
    std::atomic_ref<Cell> cell(Vertex vertex) const {
        return std::atomic_ref(cells_.as<Cell>()[vertex]);
    }
    void enlarge(std::size_t vertices, Word code);

    Budget* budget_;
    Pages cells_;
    std::size_t capacity_ = 0;
    std::size_t width_ = 1;
    Word largest_ = 0xff;
};

}  // namespace bouton::cycles
