#include "bouton/rules/game/subtraction_set.hpp"

#include <algorithm>

#include "bouton/rules/machine/iteration.hpp"
#include "bouton/rules/symbolic/far_run.hpp"

namespace bouton::rules {

namespace {

using Amounts = std::vector<std::uint64_t>;

Amounts as_a_set(Amounts amounts) {
    std::ranges::sort(amounts);
    amounts.erase(std::ranges::unique(amounts).begin(), amounts.end());
    return amounts;
}

bool moves_agree(Program& program, std::uint64_t heap, const Amounts& amounts) {
    Amounts taken;
    const bool plain = for_each_item(
        program.machine(), program.options(Player::left, Value::size(heap)),
        [&](const Value& next) {
            taken.push_back(heap - static_cast<std::uint64_t>(next.word()));
            return next.is(Type::integer) && taken.size() <= 64 * (amounts.size() + 1);
        });
    return plain && !program.keeps_state() &&
           std::ranges::equal(as_a_set(std::move(taken)),
                              std::span(amounts.begin(), std::ranges::upper_bound(amounts, heap)));
}

}  // namespace

std::optional<Amounts> subtraction_set(Program& program, std::uint64_t most_run) {
    const Traits& traits = program.traits();
    if (traits.partizan || traits.scoring || traits.results || program.fields().size() != 1 ||
        program.canonical().is(Type::function) || program.keeps_state()) {
        return std::nullopt;
    }
    try {
        const std::array<symbolic::FarArgument, 1> heap{symbolic::Line{.slope = 1}};
        const std::optional<symbolic::FarResult> far =
            symbolic::run_far(program.machine(), program.moves(Player::left), heap, most_run);
        if (!far || far->is_number) {
            return std::nullopt;
        }
        Amounts amounts;
        for (const symbolic::Line& next : far->lines) {
            if (next.slope != 1 || next.offset >= 0 || -next.offset > far->from) {
                return std::nullopt;
            }
            amounts.push_back(static_cast<std::uint64_t>(-next.offset.small()));
        }
        amounts = as_a_set(std::move(amounts));
        for (std::uint64_t small = 0; small <= far->from; ++small) {
            if (!moves_agree(program, small, amounts)) {
                return std::nullopt;
            }
        }
        return amounts;
    } catch (const Fault&) {
        return std::nullopt;  // a search will report it, if it gets there
    } catch (const LastingChange&) {
        return std::nullopt;
    }
}

}  // namespace bouton::rules
