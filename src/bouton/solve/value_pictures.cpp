#include "bouton/solve/value_pictures.hpp"

#include <algorithm>
#include <cmath>

#include "bouton/base/wording.hpp"
#include "bouton/text/value_plots.hpp"
#include "bouton/values/short/notation.hpp"
#include "bouton/values/short/thermograph.hpp"

namespace bouton {

namespace {

constexpr std::size_t most_nodes = 300;
constexpr std::size_t longest_label = 24;

/// Where the number lies on a scale on which `low` is 0 and `high` is 1.
double share(const Dyadic& number, const Dyadic& low, const Dyadic& high) {
    const Dyadic part = number - low;
    const Dyadic whole = high - low;
    if (whole == 0) {
        return 0.5;
    }
    const Integer scaled =
        (part.numerator() << (whole.exponent() + 20)) / (whole.numerator() << part.exponent());
    return std::ldexp(static_cast<double>(scaled.small()), -20);
}

}  // namespace

std::string thermograph_svg(Forms& forms, Form form) {
    const Thermograph thermograph = thermographs(forms)(form);
    const auto& [left, right] = thermograph.walls;
    const Dyadic top = std::max<Dyadic>(thermograph.temperature, 0);
    ThermographPlot plot{.title = abridged(Notation(forms).write(form))};
    for (std::size_t side = 0; side < 2; ++side) {
        // Each wall gets a point at temperature 0, so that the plot shows the stops.
        Wall wall = thermograph.walls[side];
        if (const auto above = std::ranges::lower_bound(wall, Dyadic(0), {}, &Corner::temperature);
            above == wall.end() || above->temperature != 0) {
            wall.insert(above, {.value = forms.number_of(forms.stop(form, both_players[side]))});
        }
        for (const Corner& corner : wall) {
            plot.walls[side].push_back(
                {.across = 1 - share(corner.value, right[0].value, left[0].value),
                 .up = share(corner.temperature, -1, top),
                 .value = abridged(corner.value.to_string()),
                 .temperature = abridged(corner.temperature.to_string())});
        }
    }
    return write_svg(plot);
}

std::string tree_svg(Forms& forms, Form form) {
    Notation notation(forms);
    TreePlot root;
    std::size_t nodes = 1;
    for (std::vector<std::pair<TreePlot*, Form>> level{{&root, form}}; !level.empty();) {
        const auto is_leaf = [&](Form one) { return one != form && forms.is_number(one); };
        for (const auto& [node, one] : level) {
            nodes += is_leaf(one) ? 0
                                  : forms.options(one, Player::left).size() +
                                        forms.options(one, Player::right).size();
        }
        std::vector<std::pair<TreePlot*, Form>> next;
        for (const auto& [node, one] : level) {
            node->label = notation.write(one);
            if (node->label.size() > longest_label) {
                node->label.replace(longest_label - 3, std::string::npos, "...");
            }
            for (std::size_t side = 0; side < 2 && nodes <= most_nodes && !is_leaf(one); ++side) {
                const std::vector<Form> options =
                    notation.in_order(forms.options(one, both_players[side]));
                node->options[side].resize(options.size());
                for (std::size_t i = 0; i < options.size(); ++i) {
                    next.emplace_back(&node->options[side][i], options[i]);
                }
            }
        }
        level = std::move(next);
    }
    return write_svg(root);
}

}  // namespace bouton
