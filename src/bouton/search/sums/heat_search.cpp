#include "bouton/search/sums/heat_search.hpp"

#include <algorithm>

#include "bouton/game/position.hpp"

namespace bouton::sums {

namespace {

constexpr unsigned table_bits = 14;
constexpr int most_expansions = 1000;  // for one question

}  // namespace

bool HeatSearch::left_surely_wins(Parts sum, int number, Player mover) {
    if (known_.empty()) {
        known_.resize(std::size_t{1} << table_bits);
    }
    fuel_ = most_expansions;
    return wins(sum, number, mover);
}

/// An entry without its last bit, or 0 if the sum does not fit one.
HeatSearch::Entry HeatSearch::key_of(Parts sum, int number, Player mover) {
    constexpr unsigned form_bits = 18;
    std::array<std::uint32_t, 6> forms{};
    if (sum.size() > forms.size()) {
        return 0;
    }
    // An insertion sort without branches. No part is the form 0.
    for (const Heat* const part : sum) {
        auto form = static_cast<std::uint32_t>(part->form);
        for (std::uint32_t& held : forms) {
            const std::uint32_t lesser = std::min(held, form);
            held = std::max(held, form);
            form = lesser;
        }
    }
    Entry key = 0;
    for (const std::uint32_t form : forms) {
        key = key << form_bits | form;
    }
    const Word rest =
        Word{static_cast<std::uint16_t>(number)} << 2 | static_cast<Word>(mover) << 1 | 1;
    return forms[0] >> form_bits == 0 ? key << 18 | rest : 0;
}

bool HeatSearch::wins(Parts sum, int number, Player mover) {
    const bool is_left = mover == Player::left;
    if (sum.empty()) {
        return is_left ? number > 0 : number >= 0;
    }
    Samples right = Samples{} + static_cast<std::int16_t>(number);
    Samples left = right;
    Samples gap{};
    for (const Heat* const part : sum) {
        left += part->left;
        right += part->right;
        gap = greater_of(gap, part->left - part->right);
    }
    if (has_positive(is_left ? right + gap : right - Heat::temperatures)) {
        return true;
    }
    if (has_positive(is_left ? -left - Heat::temperatures : gap - left)) {
        return false;
    }
    const Entry key = key_of(sum, number, mover);
    const Word hash =
        (static_cast<Word>(key) * 0xd6e8'feb8'6659'fd93 + static_cast<Word>(key >> 64)) *
        0x9e37'79b9'7f4a'7c15;
    Entry& entry = known_[hash >> (64 - table_bits)];
    if (key != 0 && entry >> 1 == key) {
        return (entry & 1) != 0;
    }
    const bool won = --fuel_ >= 0 && try_moves(sum, number, mover);
    if (key != 0 && (won || fuel_ >= 0)) {
        entry = key << 1 | (won ? 1 : 0);
    }
    return won;
}

/// A player who can win need not move in the number while there is anything else.
bool HeatSearch::try_moves(Parts sum, int number, Player mover) {
    const bool is_left = mover == Player::left;
    struct Choice {
        int gain;
        std::uint32_t part;
        const Heat* option;
    };
    std::array<Choice, 32> choices;  // NOLINT(*-member-init)
    std::size_t count = 0;
    std::array<const Heat*, most_parts> next;  // NOLINT(*-member-init)
    for (std::uint32_t i = 0; i < sum.size(); ++i) {
        next[i] = sum[i];
        for (const Heat* const option : sum[i]->options[static_cast<std::size_t>(mover)]) {
            if (count == choices.size()) {
                return false;
            }
            constexpr int at_one = 4;
            choices[count++] = {.gain = is_left ? option->right[at_one] - sum[i]->mean()
                                                : sum[i]->mean() - option->left[at_one],
                                .part = i,
                                .option = option};
        }
    }
    while (count > 0) {
        Choice& best =
            *std::ranges::max_element(std::span(choices).first(count), {}, &Choice::gain);
        const auto [gain, part, option] = std::exchange(best, choices[--count]);
        next[part] = option->is_number ? sum.back() : option;
        if (wins(std::span(next).first(sum.size() - (option->is_number ? 1 : 0)),
                 number + (option->is_number ? option->mean() : 0), opponent(mover)) == is_left) {
            return is_left;
        }
        next[part] = sum[part];
    }
    return !is_left;
}

}  // namespace bouton::sums
