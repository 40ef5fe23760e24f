#include "bouton/values/short/thermograph.hpp"

#include <algorithm>

namespace bouton {

namespace {

/// The wall's value and slope at a temperature.
Corner at(const Wall& wall, const Dyadic& temperature) {
    const Corner& last =
        *(std::ranges::upper_bound(wall, temperature, {}, &Corner::temperature) - 1);
    return {.temperature = temperature,
            .value = last.value + (temperature - last.temperature) * last.slope,
            .slope = last.slope};
}

void extend(Wall& wall, Corner corner) {
    if (wall.empty() || wall.back().slope != corner.slope) {
        wall.push_back(std::move(corner));
    }
}

/// The corners of both walls and the places where they cross, rising.
std::vector<Dyadic> events(const Wall& a, const Wall& b) {
    std::vector<Dyadic> corners;
    for (const Wall* const wall : {&a, &b}) {
        std::ranges::transform(*wall, std::back_inserter(corners), &Corner::temperature);
    }
    std::ranges::sort(corners);
    std::vector<Dyadic> all;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        all.push_back(corners[i]);
        const Corner x = at(a, corners[i]);
        const Corner y = at(b, corners[i]);
        if (x.slope != y.slope) {
            const Dyadic wait = quotient(y.value - x.value, x.slope - y.slope).value_or(0);
            if (wait > 0 && (i + 1 == corners.size() || corners[i] + wait < corners[i + 1])) {
                all.push_back(corners[i] + wait);
            }
        }
    }
    return all;
}

Wall outermost(Player side, const Wall& a, const Wall& b) {
    Wall wall;
    for (const Dyadic& temperature : events(a, b)) {
        const Corner x = at(a, temperature);
        const Corner y = at(b, temperature);
        const bool is_higher = std::tie(x.value, x.slope) > std::tie(y.value, y.slope);
        extend(wall, is_higher == (side == Player::left) ? x : y);
    }
    return wall;
}

Wall scaffold(FormMap<Thermograph>& known, std::span<const Form> options, Player side) {
    Wall wall;
    for (const Form option : options) {
        const Wall& facing = known(option).walls[static_cast<std::size_t>(opponent(side))];
        wall = wall.empty() ? facing : outermost(side, wall, facing);
    }
    const int tax = side == Player::left ? -1 : 1;
    for (Corner& corner : wall) {
        corner.value = corner.value + corner.temperature * tax;
        corner.slope += tax;
    }
    return wall;
}

Thermograph from_scaffolds(const std::array<Wall, 2>& scaffolds) {
    const std::vector<Dyadic> temperatures = events(scaffolds[0], scaffolds[1]);
    const Dyadic meeting = *std::ranges::find_if(temperatures, [&](const Dyadic& temperature) {
        return at(scaffolds[0], temperature).value <= at(scaffolds[1], temperature).value;
    });
    Thermograph result{.temperature = meeting, .mean = at(scaffolds[0], meeting).value};
    for (std::size_t side = 0; side < 2; ++side) {
        std::ranges::copy_if(scaffolds[side], std::back_inserter(result.walls[side]),
                             [&](const Corner& corner) { return corner.temperature < meeting; });
        extend(result.walls[side], {.temperature = meeting, .value = result.mean});
    }
    return result;
}

}  // namespace

FormMap<Thermograph> thermographs(Forms& forms) {
    return {
        forms, [&forms](FormMap<Thermograph>& known, Form form) {
            if (forms.is_integer(form)) {
                const Wall mast{{.temperature = -1, .value = forms.number_of(form)}};
                return Thermograph{.walls = {mast, mast}, .temperature = -1, .mean = mast[0].value};
            }
            // More ups, or a larger nimber, make no difference.
            if (const Simple parts = forms.is_simple(form) ? forms.parts_of(form) : Simple();
                std::abs(parts.ups) > 3 || parts.nimber > 2) {
                return known(forms.simple(parts.number, std::clamp<std::int64_t>(parts.ups, -3, 3),
                                          std::min<std::int64_t>(parts.nimber, 2)));
            }
            return from_scaffolds(
                {scaffold(known, forms.options(form, Player::left), Player::left),
                 scaffold(known, forms.options(form, Player::right), Player::right)});
        }};
}

}  // namespace bouton
