// The Rules of all the impartial games on heaps. A position is the size of one heap.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <vector>

#include "bouton/game/rules.hpp"
#include "bouton/heaps/endless_set.hpp"
#include "bouton/heaps/take_and_break.hpp"

namespace bouton {

/// The amounts from `least` to `most`, which a move may take without splitting the heap.
struct Amounts {
    static constexpr Word any = std::numeric_limits<std::int64_t>::max();

    Word least = 1;
    Word most = any;
};

/// A move is any that one of these allows. They must not overlap.
struct HeapMoves {
    std::vector<Amounts> ranges;  ///< Rising.
    TakeAndBreak listed;
    std::optional<EndlessSet> endless;
};

class HeapRules final : public Rules {
public:
    HeapRules(HeapMoves moves, bool misere)
        : Rules({.misere = misere, .splits = moves.listed.most_heaps() > 1}),
          moves_(std::move(moves)) {}

    const HeapMoves& allowed() const { return moves_; }
    /// Throws LimitError for a heap that no search can hold.
    static Word word_of(const Integer& heap);

    void moves(Position position, Player mover, Moves& out) override;
    Literal literal_of(Position heap) override { return Literal::of(heap[0]); }
    LeastWork least_work(Position position, bool exhaustive) override;
    /// An endless set lists its members as it goes, so it serves one thread.
    std::shared_ptr<Rules> for_thread(Budget& budget) override {
        return moves_.endless ? nullptr : Rules::for_thread(budget);
    }

private:
    HeapMoves moves_;
};

}  // namespace bouton
