// The one ruleset of all the games on heaps. A position's key is the size of its heap.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <vector>

#include "bouton/text/literal.hpp"
#include "bouton/game/rules.hpp"
#include "bouton/heaps/endless_set.hpp"
#include "bouton/heaps/take_and_break.hpp"

namespace bouton {

/// The amounts from `least` to `most`, which a move may take without splitting the heap.
struct Amounts {
    static constexpr Key any = std::numeric_limits<std::int64_t>::max();

    Key least = 1;
    Key most = any;
};

/// A move is any that one of these allows. They must not overlap.
struct HeapMoves {
    std::vector<Amounts> ranges;  ///< Rising.
    TakeAndBreak listed;
    std::optional<EndlessSet> endless;
};

class HeapRules {
public:
    HeapRules(HeapMoves moves, bool misere)
        : moves_(std::move(moves)),
          traits_{.misere = misere, .splits = moves_.listed.most_heaps() > 1} {}

    const Traits& traits() const { return traits_; }
    const HeapMoves& allowed() const { return moves_; }
    /// Throws LimitError for a heap that no search can hold.
    static Key key_of(const Literal& heap);
    static Literal literal_of(Key heap) { return Literal::of(heap); }
    LeastWork least_work(Key heap, bool exhaustive) const;

    template <class Visitor>
    bool moves(Key heap, Player /*mover*/, Visitor& visit) {
        for (auto range = moves_.ranges.rbegin(); range != moves_.ranges.rend(); ++range) {
            const Key most = std::min(heap, range->most);
            if (range->least <= most && !visit_all(visit, Run{.count = most - range->least + 1,
                                                              .first = {heap - most},
                                                              .step = {1}})) {
                return false;
            }
        }
        // A visit may ask for a larger heap's amounts, so no view of them is kept.
        for (std::size_t i = moves_.endless ? moves_.endless->up_to(heap).size() : 0; i-- > 0;) {
            if (!visit(heap - moves_.endless->member(i))) {
                return false;
            }
        }
        return moves_.listed.for_each_option(heap, [&](std::span<const Key> heaps) {
            return heaps.size() > 1 ? visit(Move{.parts = heaps})
                                    : visit(heaps.empty() ? 0 : heaps[0]);
        });
    }

private:
    HeapMoves moves_;
    Traits traits_;
};

}  // namespace bouton
