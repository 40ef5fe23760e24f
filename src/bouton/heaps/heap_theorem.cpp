#include "bouton/heaps/heap_theorem.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"

namespace bouton {

Play leaving(std::size_t part, const Heaps& heaps) {
    Play play{.part = part};
    for (const Integer& heap : heaps) {
        play.into.push_back(Literal::of(heap));
    }
    return play;
}

std::string HeapTheorem::method() const {
    return misere_ ? tr("Ferguson's theorem on misere subtraction games, and {}", reason())
                   : reason();
}

std::optional<Heaps> HeapTheorem::some_option(const Integer& heap) {
    return heap == 0 ? std::nullopt : std::optional(Heaps{heap - 1});
}

Integer HeapTheorem::grundy(const State& state) {
    Integer sum;
    for (const Literal& heap : state.parts) {
        sum ^= value_of(heap.number);
    }
    return sum;
}

Outcome HeapTheorem::outcome(const State& state) {
    const bool is_reversed = misere_ && std::ranges::all_of(state.parts, [&](const Literal& heap) {
                                 return value_of(heap.number) < 2;
                             });
    return grundy(state) == (is_reversed ? 1 : 0) ? Outcome::loss : Outcome::win;
}

std::vector<HeapTheorem::Aim> HeapTheorem::aims(const State& state) {
    std::vector<Aim> aims;
    Integer sum;
    std::size_t large = 0;
    for (const Literal& heap : state.parts) {
        aims.push_back({.value = value_of(heap.number)});
        sum ^= aims.back().value;
        large += aims.back().value > 1 ? 1U : 0U;
    }
    for (Aim& aim : aims) {
        const bool is_reversed = misere_ && large == (aim.value > 1 ? 1U : 0U);
        aim.wanted = sum ^ aim.value ^ (is_reversed ? 1 : 0);
    }
    return aims;
}

Choices HeapTheorem::choices(const State& state, std::size_t most) {
    const std::vector<Aim> all = aims(state);
    Choices choices;
    for (std::size_t i = 0; i < all.size(); ++i) {
        Options options{.most = most - choices.first_best.size()};
        if (all[i].wanted != all[i].value) {
            find_options(state.parts[i].number, all[i].wanted, options);
        }
        choices.winning += options.count;
        for (const Heaps& heaps : options.first) {
            choices.first_best.push_back(leaving(i, heaps));
        }
    }
    choices.best = choices.winning;
    return choices;
}

std::optional<Play> HeapTheorem::best_play(const State& state) {
    const std::vector<Aim> all = aims(state);
    // A smaller value is sure to be an option, so those come first.
    for (const bool smaller : {true, false}) {
        for (std::size_t i = 0; i < all.size(); ++i) {
            Options options{.most = 1, .counts = false};
            if (smaller ? all[i].wanted < all[i].value : all[i].wanted > all[i].value) {
                find_options(state.parts[i].number, all[i].wanted, options);
            }
            if (!options.first.empty()) {
                return leaving(i, options.first[0]);
            }
        }
    }
    std::optional<Play> play;
    for (std::size_t i = 0; i < state.parts.size(); ++i) {
        if (const Integer& heap = state.parts[i].number;
            !play || heap > state.parts[play->part].number) {
            const std::optional<Heaps> option = some_option(heap);
            play = option ? leaving(i, *option) : play;
        }
    }
    return play;
}

}  // namespace bouton
