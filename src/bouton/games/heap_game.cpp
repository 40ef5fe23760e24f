#include "bouton/games/heap_game.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bouton/core/parameters.hpp"
#include "bouton/core/wording.hpp"

namespace bouton {

namespace {

constexpr std::size_t most_heaps_shown = 20;

}  // namespace

std::vector<Literal> read_heaps(const std::vector<std::string>& words) {
    if (words.empty()) {
        throw InputError("the position is missing: expected the size of each heap, as in 3 4 5.");
    }
    std::vector<Literal> heaps;
    const auto place = [&] { return fmt::format("heap {}", heaps.size() + 1); };
    for (const std::string& word : words) {
        const std::optional<Integer> plain = Integer::parse(word);
        Literal read = plain ? Literal::of(*plain) : parse_literal(word, place());
        if (!read.is_sequence() && read.kind != Literal::Kind::split) {
            read.items = {read};
        }
        for (const Literal& heap : read.items) {
            heaps.push_back(Literal::of(require_integer(heap, 0, place())));
        }
    }
    return heaps;
}

std::string describe_heaps(const State& state) {
    std::string text;
    for (std::size_t i = 0; i < std::min(state.parts.size(), most_heaps_shown); ++i) {
        text += (i == 0 ? "" : " ") + state.parts[i].number.to_string();
    }
    if (state.parts.size() > most_heaps_shown) {
        text += fmt::format(" ... ({} heaps)", state.parts.size());
    }
    return state.parts.empty() ? "no heaps" : text;
}

std::string describe_taking(const State& state, const Play& play) {
    const Integer& left = play.into[0].number;
    const std::string taken = (state.parts[play.part].number - left).to_string();
    if (state.parts.size() == 1) {
        return fmt::format("take {}, leaving {}", taken, left.to_string());
    }
    return fmt::format("take {} from heap {}, leaving {}", taken, play.part + 1,
                       state.parts.size() <= most_heaps_shown ? describe_heaps(after(state, play))
                                                              : left.to_string() + " there");
}

Play taking(const State& state, std::size_t heap, const Integer& count) {
    return {.part = heap, .into = {Literal::of(state.parts[heap].number - count)}};
}

Key HeapRules::key_of(const Literal& heap) {
    if (!heap.number.is_small()) {
        throw LimitError(fmt::format(
            "a search from a heap of {} would need a table of up to {}, which no --max-memory can "
            "hold.",
            quote(heap.number.to_string()), describe_bytes(heap.number)));
    }
    return static_cast<Key>(heap.number.small());
}

Outcome HeapTheorem::outcome(const State& state) {
    return grundy(state) == 0 ? Outcome::loss : Outcome::win;
}

Integer HeapTheorem::grundy(const State& state) {
    Integer sum;
    for (const Literal& heap : state.parts) {
        sum ^= value_of(heap.number);
    }
    return sum;
}

// A move wins exactly when it makes the xor 0, that is, turns its heap's value v into v xor sum.
Choices HeapTheorem::choices(const State& state, std::size_t most) {
    const Integer sum = grundy(state);
    Choices choices;
    for (std::size_t i = 0; i < state.parts.size() && sum != 0; ++i) {
        const Integer& heap = state.parts[i].number;
        if (const std::optional<Integer> count = take_to_reach(heap, value_of(heap) ^ sum)) {
            choices.winning += 1;
            if (choices.first_best.size() < most) {
                choices.first_best.push_back(taking(state, i, *count));
            }
        }
    }
    choices.best = choices.winning;
    return choices;
}

std::optional<Play> HeapTheorem::best_play(const State& state) {
    if (Choices winning = choices(state, 1); !winning.first_best.empty()) {
        return std::move(winning.first_best[0]);
    }
    const auto largest = std::ranges::max_element(state.parts, {}, &Literal::number);
    if (largest == state.parts.end() || largest->number == 0) {
        return std::nullopt;
    }
    return taking(state, static_cast<std::size_t>(largest - state.parts.begin()), 1);
}

}  // namespace bouton
