// Shows a reader why a sum of heaps is won or lost, from the Grundy values of the heaps.
#include "bouton/base/wording.hpp"
#include "bouton/games/heaps/heap_game.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/heaps/nim_sequence.hpp"
#include "bouton/text/columns.hpp"

namespace bouton {

namespace {

using Lines = std::vector<std::string>;

constexpr std::size_t most_values_shown = 12;

/// Where a period gave the value, the heap that it came from.
std::string origin_of(HeapTheorem& theorem, const Integer& heap) {
    const NimSequence* const sequence = theorem.sequence();
    if (sequence == nullptr || !sequence->proof()) {
        return "";
    }
    const Period period = sequence->proof().value_or(Proof()).period;
    const auto [turns, place] = divmod(heap - period.preperiod, period.period);
    if (turns < 1) {
        return "";
    }
    const std::string like = (place + period.preperiod).to_string();
    return tr(", as {} = {} + {} * {} and the values {} every {} from heap {} on", heap, like,
              turns, period.period,
              period.saltus == 0 ? tr("repeat") : tr("rise by {}", period.saltus), period.period,
              period.preperiod);
}

std::vector<Integer> show_values(HeapTheorem& theorem, const State& state, std::size_t most,
                                 Lines& lines) {
    std::vector<Integer> values;
    for (const Literal& heap : state.parts) {
        values.push_back(theorem.value_of(heap.number));
        if (values.size() <= most) {
            lines.push_back(fmt::format("  G({}) = {}{}", heap.number, values.back(),
                                        origin_of(theorem, heap.number)));
        }
    }
    lines.emplace_back();
    return values;
}

/// A move to each smaller value, which is why the value is no less.
void show_mex(Game& game, HeapTheorem& theorem, const State& state, std::size_t most,
              Lines& lines) {
    const Integer& heap = state.parts[0].number;
    const Integer own = theorem.value_of(heap);
    std::vector<Row> rows;
    for (std::size_t value = 0; value < own && value < std::min(most, most_values_shown); ++value) {
        Options options{.most = 1, .counts = false};
        theorem.find_options(heap, value, options);
        const Heaps& left = options.first.at(0);
        const auto terms =
            mapped(left, [&](const Integer& part) { return theorem.value_of(part); });
        rows.push_back(
            {fmt::format("{}{}", value,
                         left.size() > 1 ? fmt::format(" = {}", fmt::join(terms, " xor ")) : ""),
             game.describe_move(state, leaving(0, left))});
    }
    if (rows.size() < own) {
        rows.push_back({"...", ""});
    }
    lines.push_back(own == 0
                        ? tr("No move leads to the value 0.")
                        : tr("No move leads to {}, and one leads to each smaller value:", own));
    if (own != 0) {
        lines.emplace_back();
        std::ranges::move(in_columns(rows, "ll"), std::back_inserter(lines));
    }
}

}  // namespace

Lines heap_lesson(Game& game, HeapTheorem& theorem, const State& state, std::size_t most) {
    Lines lines{
        tr("A heap plays like a Nim heap of its Grundy value G: the least value that no move leads "
           "to. "
           "Several heaps are worth the xor of their values."),
        ""};
    const std::vector<Integer> values = show_values(theorem, state, most, lines);
    if (values.size() == 1) {
        show_mex(game, theorem, state, most, lines);
    } else {
        std::ranges::move(show_nim_sum(values), std::back_inserter(lines));
    }
    lines.emplace_back();
    const std::optional<Play> play = theorem.best_play(state);
    lines.push_back(
        play && theorem.grundy(state) != 0
            ? tr("The value is not 0, so {}. That makes it 0, and any reply changes it. "
                 "Keep restoring 0, and the last move is yours.",
                 game.describe_move(state, *play))
            : tr("The value is 0, and any move changes it. The opponent keeps restoring 0, and so "
                 "has "
                 "the last move."));
    return lines;
}

Lines misere_heap_lesson(Game& game, HeapTheorem& theorem, const State& state, std::size_t most) {
    Lines lines{tr("Take each heap's Grundy value G under normal play:"), ""};
    const std::vector<Integer> values = show_values(theorem, state, most, lines);
    const auto large =
        std::ranges::count_if(values, [](const Integer& value) { return value > 1; });
    if (large == 0) {
        lines.push_back(
            tr("No value is above 1, so play comes down to removing the 1s in turn. The mover wins "
               "when their number is even, and it is {}.",
               std::ranges::count(values, 1)));
    } else {
        std::ranges::move(show_nim_sum(values), std::back_inserter(lines));
        lines.emplace_back();
        lines.emplace_back(tr(
            "While some value is above 1, play as in the normal game: the mover wins when the xor "
            "is not 0, by making it 0. The winner departs from that once, on the move that leaves "
            "no value above 1, and then leaves an odd number of 1s."));
    }
    if (const std::optional<Play> play = theorem.best_play(state);
        play && theorem.outcome(state) == Outcome::win) {
        lines.back() += tr(" So {}.", game.describe_move(state, *play));
    }
    return lines;
}

}  // namespace bouton
