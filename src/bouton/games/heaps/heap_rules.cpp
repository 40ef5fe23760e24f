#include "bouton/games/heaps/heap_rules.hpp"

#include "bouton/base/wording.hpp"

namespace bouton {

Word HeapRules::word_of(const Integer& heap) {
    if (!heap.is_small()) {
        throw LimitError(tr(
            "a search from a heap of {} would need a table of up to {}, which no --max-memory can "
            "hold.",
            quote(heap.to_string()), describe_bytes(heap)));
    }
    return static_cast<Word>(heap.small());
}

void HeapRules::moves(Position position, Player /*mover*/, Moves& out) {
    const Word heap = position[0];
    for (auto range = moves_.ranges.rbegin(); range != moves_.ranges.rend(); ++range) {
        const Word most = std::min(heap, range->most);
        if (range->least <= most &&
            !out.add(Run{.count = most - range->least + 1, .first = {heap - most}, .step = {1}})) {
            return;
        }
    }
    // The reader may ask for a larger heap's amounts, so no view of them is kept.
    for (std::size_t i = moves_.endless ? moves_.endless->up_to(heap).size() : 0; i-- > 0;) {
        if (!out.add(heap - moves_.endless->member(i))) {
            return;
        }
    }
    moves_.listed.for_each_option(heap, [&](std::span<const Word> heaps) {
        return heaps.size() > 1 ? out.add(Move{.parts = {heaps}})
                                : out.add(heaps.empty() ? 0 : heaps[0]);
    });
}

LeastWork HeapRules::least_work(Position position, bool exhaustive) {
    const Word heap = position[0];
    const Word most = std::max({Word{1}, moves_.listed.most_taken(),
                                moves_.ranges.empty() ? 0 : moves_.ranges.back().most});
    if (exhaustive && !moves_.ranges.empty() && moves_.ranges[0].least == 1) {
        const Integer full = std::min(heap, moves_.ranges[0].most);
        return {.positions = heap, .moves = full * (full + 1) / 2 + (heap - full) * full};
    }
    if (traits().splits) {
        const Integer parts = std::max<Integer>(heap - Integer(most) * 2 - 4, 0);
        return exhaustive ? LeastWork{.positions = parts, .moves = parts * parts / 8}
                          : LeastWork{.positions = parts / (Integer(most) * 3 + 6)};
    }
    if (moves_.endless) {
        return {.positions = exhaustive ? heap / 2 : 0};
    }
    // Any search has to follow some line to its end.
    const bool goes_on = !moves_.ranges.empty() || !moves_.listed.leaving[1].empty();
    const Word line = goes_on ? heap / most : 0;
    return {.positions = line, .moves = line};
}

}  // namespace bouton
