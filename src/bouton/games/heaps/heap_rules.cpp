#include "bouton/games/heaps/heap_rules.hpp"

#include <fmt/core.h>

#include "bouton/base/error.hpp"
#include "bouton/base/wording.hpp"

namespace bouton {

Key HeapRules::key_of(const Literal& heap) {
    if (!heap.number.is_small()) {
        throw LimitError(fmt::format(
            "a search from a heap of {} would need a table of up to {}, which no --max-memory can "
            "hold.",
            quote(heap.number.to_string()), describe_bytes(heap.number)));
    }
    return static_cast<Key>(heap.number.small());
}

LeastWork HeapRules::least_work(Key heap, bool exhaustive) const {
    const Key most = std::max({Key{1}, moves_.listed.most_taken(),
                               moves_.ranges.empty() ? 0 : moves_.ranges.back().most});
    if (exhaustive && !moves_.ranges.empty() && moves_.ranges[0].least == 1) {
        const Integer full = std::min(heap, moves_.ranges[0].most);
        return {.positions = heap, .moves = full * (full + 1) / 2 + (heap - full) * full};
    }
    if (traits_.splits) {
        const Integer parts = std::max<Integer>(heap - Integer(most) * 2 - 4, 0);
        return exhaustive ? LeastWork{.positions = parts, .moves = parts * parts / 8}
                          : LeastWork{.positions = parts / (Integer(most) * 3 + 6)};
    }
    if (moves_.endless) {
        return {.positions = exhaustive ? heap / 2 : 0};
    }
    // Any search has to follow some line to its end.
    const bool goes_on = !moves_.ranges.empty() || !moves_.listed.leaving[1].empty();
    const Key line = goes_on ? heap / most : 0;
    return {.positions = line, .moves = line};
}

}  // namespace bouton
