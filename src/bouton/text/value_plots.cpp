#include "bouton/text/value_plots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "bouton/text/plot.hpp"

namespace bouton {

namespace {

constexpr std::array<std::string_view, 2> colours{"#0072b2", "#d55e00"};
constexpr double inset = 60;
constexpr double letter = 7.5;

std::string page(double width, double height, std::string_view title, std::string_view body) {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" font-family="monospace" font-size="12">)"
        "\n<title>{2}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{3}</svg>\n",
        width, height, xml_text(title), body);
}

std::string line(double x1, double y1, double x2, double y2, std::string_view colour,
                 double width) {
    return fmt::format(
        R"(<line x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}" stroke="{}" stroke-width="{}" stroke-linecap="round"/>)"
        "\n",
        x1, y1, x2, y2, colour, width);
}

std::string label(double x, double y, std::string_view anchor, std::string_view text) {
    return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n", x, y,
                       anchor, xml_text(text));
}

/// Each node gets a stretch of its own, between its Left options' and its Right options'.
class TreeDrawing {
public:
    static constexpr double level = 64;

    /// Returns the node's x.
    double draw(const TreePlot& node, double y) {
        std::array<std::vector<double>, 2> ends;
        double x = 0;
        for (std::size_t side = 0; side < 2; ++side) {
            for (const TreePlot& option : node.options[side]) {
                ends[side].push_back(draw(option, y + level));
            }
            if (side == 0) {
                const double own = letter * static_cast<double>(node.label.size() + 1);
                x = width + own / 2;
                width += own;
            }
        }
        for (std::size_t side = 0; side < 2; ++side) {
            for (const double end : ends[side]) {
                body += line(x, y + 6, end, y + level - 14, colours[side], 1.5);
            }
        }
        body += label(x, y, "middle", node.label);
        height = std::max(height, y);
        return x;
    }

    std::string body;
    double width = inset / 2;
    double height = 0;
};

}  // namespace

std::string write_svg(const ThermographPlot& plot) {
    constexpr double left = 2 * inset;
    constexpr double width = 460;
    constexpr double height = 300;
    constexpr double top = 1.75 * inset;
    std::string body = label(left + width / 2, inset / 2, "middle", plot.title);
    std::array<std::vector<double>, 2> labelled;
    const auto is_free = [](std::vector<double>& taken, double place, double room) {
        const bool free = std::ranges::none_of(
            taken, [&](double other) { return std::abs(other - place) < room; });
        taken.resize(taken.size() + (free ? 1 : 0), place);
        return free;
    };
    std::string walls;
    for (std::size_t side = 0; side < 2; ++side) {
        for (std::size_t i = plot.walls[side].size(); i-- > 0;) {
            const ThermographPlot::Point& point = plot.walls[side][i];
            const double x = left + width * point.across;
            const double y = top + height * (1 - point.up);
            const bool is_last = i + 1 == plot.walls[side].size();
            const ThermographPlot::Point& next = plot.walls[side][is_last ? i : i + 1];
            walls += line(x, y, left + width * next.across,
                          is_last ? inset : top + height * (1 - next.up), colours[side],
                          side == 0 ? 4 : 2);
            if (is_free(labelled[0], x, letter * static_cast<double>(point.value.size() + 2))) {
                body += line(x, y, x, top + height + 6, "#cccccc", 1) +
                        label(x, top + height + 20, "middle", point.value);
            }
            if (is_free(labelled[1], y, 14)) {
                body += line(left - 6, y, left + width, y, "#cccccc", 1) +
                        label(left - 10, y + 4, "end", point.temperature);
            }
        }
    }
    body += label(left - 10, inset, "end", "temperature") +
            label(left + width / 2, top + height + 44, "middle",
                  "value, larger to the left; Left's wall is blue");
    return page(left + width + inset, top + height + inset, plot.title, body + walls);
}

std::string write_svg(const TreePlot& tree) {
    TreeDrawing drawing;
    drawing.draw(tree, inset / 2);
    return page(drawing.width + inset / 2, drawing.height + inset / 2, tree.label, drawing.body);
}

}  // namespace bouton
