#include "bouton/search/sums/heat.hpp"

#include <algorithm>

namespace bouton::sums {

namespace {

Samples samples_of(const Wall& wall) {
    Samples samples{};
    for (int i = 0; i < 8; ++i) {
        const Dyadic temperature(Heat::temperatures[i], std::countr_zero(unsigned{Heat::one}));
        const Corner& corner =
            *(std::ranges::upper_bound(wall, temperature, {}, &Corner::temperature) - 1);
        const Dyadic value = corner.value + (temperature - corner.temperature) * corner.slope;
        samples[i] = static_cast<std::int16_t>((value * Heat::one).floor().small());
    }
    return samples;
}

}  // namespace

Heats::Heats(Forms& forms)
    : forms_(forms),
      thermographs_(thermographs(forms)),
      heats_(forms, std::bind_front(&Heats::make, this)),
      lists_(&forms.budget()) {}

Heat Heats::make(FormMap<Heat>& known, Form form) {
    constexpr std::int64_t most_infinitesimals = 8;
    forms_.budget().tick(16);
    for (const Player side : both_players) {
        if (const Dyadic& stop = forms_.number_of(forms_.stop(form, side));
            stop > Heat::largest || stop < -Heat::largest) {
            return {};
        }
    }
    if (const Simple parts = forms_.is_simple(form) ? forms_.parts_of(form) : Simple();
        std::max(std::abs(parts.ups), parts.nimber) > most_infinitesimals) {
        return {};
    }
    Heat heat{.form = form, .is_number = forms_.is_number(form), .is_modest = true};
    for (const Player side : both_players) {
        if (heat.is_number) {
            break;
        }
        BudgetVector<const Heat*>& list = lists_.emplace_back();
        for (const Form option : forms_.options(form, side)) {
            if (!list.emplace_back(&known(option))->is_modest) {
                return {};
            }
        }
        heat.options[static_cast<std::size_t>(side)] = list;
    }
    const Thermograph& thermograph = thermographs_(form);
    heat.left = samples_of(thermograph.walls[0]);
    heat.right = samples_of(thermograph.walls[1]);
    return heat;
}

}  // namespace bouton::sums
