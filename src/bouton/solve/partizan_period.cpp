#include "bouton/solve/partizan_period.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/values/short/forms.hpp"

namespace bouton {

namespace {

constexpr std::size_t most_classes_shown = 1000;
constexpr std::size_t most_valued_heaps = 256;

struct Repeat {
    std::size_t preperiod = 0;
    std::size_t period = 0;
};

/// If the last `window` entries have come before. It takes a time in proportion to the sequence.
std::optional<Repeat> repeat_in(const auto& sequence, std::size_t window, Budget& budget) {
    // From the end backwards, borders[i] entries are both the first and the last of those up to i.
    const auto back = sequence.rbegin();
    BudgetVector<std::size_t> borders(sequence.size(), 0, &budget);
    for (std::size_t i = 1; i < sequence.size(); ++i) {
        budget.tick();
        const auto matches = [&](std::size_t length) {
            return back[static_cast<std::ptrdiff_t>(length)] ==
                   back[static_cast<std::ptrdiff_t>(i)];
        };
        std::size_t length = borders[i - 1];
        while (length > 0 && !matches(length)) {
            length = borders[length - 1];
        }
        borders[i] = matches(length) ? length + 1 : 0;
        if (borders[i] == window) {
            Repeat repeat{.preperiod = sequence.size() - i - 1, .period = i + 1 - window};
            while (repeat.preperiod > 0 && sequence[repeat.preperiod - 1] ==
                                               sequence[repeat.preperiod - 1 + repeat.period]) {
                --repeat.preperiod;
            }
            return repeat;
        }
    }
    return std::nullopt;
}

using Amounts = std::array<std::vector<std::size_t>, 2>;

std::string note_on_values(const Amounts& amounts, std::size_t window, Budget& budget) {
    Forms forms(budget);
    std::vector<Form> values;
    // Some values grow fast, so the work is bounded by the forms too.
    while (values.size() < most_valued_heaps && forms.size() < 16 * most_valued_heaps) {
        Sides sides(budget);
        for (const Player side : both_players) {
            for (const std::size_t amount : amounts[static_cast<std::size_t>(side)]) {
                if (amount <= values.size()) {
                    sides[side].push_back(values[values.size() - amount]);
                }
            }
        }
        values.push_back(sides.make(forms));
    }
    const std::optional<Repeat> repeat = repeat_in(values, window, budget);
    return repeat ? tr("The values repeat too, with period {} from heap {}, by the same proof.",
                       repeat->period, repeat->preperiod)
                  : tr("No period of the values is proved by heap {}.", values.size() - 1);
}

}  // namespace

PartizanPeriod partizan_period(Game& game, std::uint64_t up_to, Budget& budget) {
    const Integer large = (Integer(1) << 63) - 1;
    Amounts amounts;
    std::size_t window = 1;
    for (const Player side : both_players) {
        for (const Play& play :
             game.plays({.parts = {Literal::of(large)}, .mover = side}, SIZE_MAX)) {
            const auto amount = static_cast<std::size_t>((large - play.into[0].number).small());
            amounts[static_cast<std::size_t>(side)].push_back(amount);
            window = std::max(window, amount);
        }
    }
    BudgetVector<char> classes(&budget);
    std::optional<Repeat> repeat;
    while (!repeat && classes.size() <= up_to) {
        for (const std::size_t end = std::min<std::uint64_t>(2 * classes.size() + 64, up_to);
             classes.size() <= end;) {
            // A mover wins by leaving P, or the class of her own name.
            const auto wins = [&](std::size_t side) {
                budget.tick(std::ssize(amounts[side]));
                return std::ranges::any_of(amounts[side], [&](std::size_t amount) {
                    return amount <= classes.size() &&
                           (classes[classes.size() - amount] == 'P' ||
                            classes[classes.size() - amount] == "LR"[side]);
                });
            };
            classes.push_back("PLRN"[(wins(0) ? 1 : 0) + (wins(1) ? 2 : 0)]);
        }
        repeat = repeat_in(classes, window, budget);
    }
    PartizanPeriod found{.computed = classes.size()};
    if (repeat) {
        found.preperiod = repeat->preperiod;
        found.period = repeat->period;
        if (const std::size_t end = found.preperiod + found.period; end <= most_classes_shown) {
            const std::span all(classes);
            found.notes.push_back(
                tr("The classes from heap 0, with the period in brackets: {}{}({})",
                   fmt::join(all.first(found.preperiod), " "), found.preperiod > 0 ? " " : "",
                   fmt::join(all.subspan(found.preperiod, found.period), " ")));
        }
        found.notes.push_back(note_on_values(amounts, window, budget));
    }
    return found;
}

}  // namespace bouton
