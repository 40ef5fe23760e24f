#include "bouton/text/plot.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "bouton/base/wording.hpp"
#include "bouton/text/table_files.hpp"

namespace bouton {

namespace {

constexpr double margin_left = 84;
constexpr double margin_top = 52;
constexpr double margin_bottom = 60;
constexpr double legend_width = 190;
constexpr double widest = 760;
constexpr double tallest = 620;
constexpr double largest_cell = 28;

constexpr std::string_view losing_colour = "#d55e00";
constexpr std::array<std::string_view, 12> blues{"#eef4fb", "#d8e6f4", "#c2d9ee", "#add0e6",
                                                 "#95c5df", "#79b6d9", "#5fa6d1", "#4795c8",
                                                 "#3282bd", "#1f6eb2", "#145595", "#0a3a75"};
constexpr std::array<std::string_view, 12> oranges{"#fde8d4", "#fcdbbb", "#fbcda1", "#f9bc84",
                                                   "#f6ab68", "#f1984b", "#e98733", "#dd7620",
                                                   "#ca6614", "#b4570b", "#9a4909", "#7f3b08"};
constexpr std::array<std::string_view, 6> categories{"#56b4e9", "#f0e442", "#009e73",
                                                     "#cc79a7", "#0072b2", "#999999"};

std::optional<double> number_in(const std::string& text) {
    const double value = text.find_first_not_of("-0123456789") == std::string::npos
                             ? std::strtod(text.c_str(), nullptr)
                             : NAN;
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string short_number(double value) {
    return std::abs(value) < 1e7 ? fmt::format("{:.0f}", value + 0.0)
                                 : fmt::format("{:.3g}", value);
}

struct Scale {
    std::string title;
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    double unit = 1;  // what one step stands for
    double origin = 0;
    double length = 0;

    void include(double value) {
        least = std::min(least, value);
        most = std::max(most, value);
    }
    double count() const { return most - least + 1; }
    double place(double value) const { return (value - least + 0.5) / count() * length; }

    std::vector<double> ticks(double spacing) const {
        const double rough = std::max(1.0, count() * spacing / length);
        const double decade = std::pow(10, std::floor(std::log10(rough)));
        const double step = decade * *std::ranges::find_if(steps, [&](double factor) {
                                return factor * decade >= rough;
                            });
        std::vector<double> values;
        for (int i = 0; i < 40 && (std::ceil(least / step) + i) * step <= most; ++i) {
            values.push_back((std::ceil(least / step) + i) * step);
        }
        return values;
    }

    static constexpr std::array<double, 5> steps{1, 2, 5, 10, 20};
};

/// Gives each entry a colour, and keeps the legend in the order in which it is shown.
class Palette {
public:
    Palette(const Table& table, bool has_ramp) : field_(table.fields[0]), has_ramp_(has_ramp) {
        for (const Table::Entry& entry : table.entries) {
            if (const std::optional<double> value = number_in(entry.values[0])) {
                reach_ = std::max(reach_, std::abs(*value));
            }
        }
        band_ = std::ceil((reach_ + 1) / blues.size());
    }

    std::map<double, std::pair<std::string_view, std::string>> legend;

    std::string_view colour_of(const Table::Entry& entry) {
        const std::optional<double> value = number_in(entry.values[0]);
        const bool is_signed = field_ == "score" && value && has_ramp_;
        if (entry.losing && !is_signed) {
            return add(-HUGE_VAL, losing_colour, tr("the mover loses"));
        }
        if (!value) {
            const auto index = words_.try_emplace(entry.values[0], words_.size()).first->second;
            return add(1e300 * static_cast<double>(index + 1),
                       entry.values[0] == "win" ? blues[2] : categories[index % categories.size()],
                       field_ + " " + entry.values[0]);
        }
        if (!has_ramp_) {
            return add(0, categories[4], tr("the mover does not"));
        }
        const double sign = *value < 0 ? -1 : 1;
        const double level = std::floor(std::abs(*value) / band_);
        const double near =
            sign *
            std::max(level * band_, level == 0 && (sign < 0 || field_ == "grundy") ? 1.0 : 0.0);
        const double far = sign * std::min(reach_, (level + 1) * band_ - 1);
        const auto shade = static_cast<std::size_t>(level * (blues.size() - 1) /
                                                    std::max(1.0, std::floor(reach_ / band_)));
        return add(near, (sign < 0 ? oranges : blues)[shade],
                   field_ + " " +
                       (near == far ? short_number(near)
                                    : tr("{} to {}", short_number(std::min(near, far)),
                                         short_number(std::max(near, far)))));
    }

private:
    std::string_view add(double rank, std::string_view colour, const std::string& label) {
        return legend.try_emplace(rank, colour, label).first->second.first;
    }

    std::string field_;
    bool has_ramp_;
    double reach_ = 0;
    double band_ = 1;
    std::map<std::string, std::size_t> words_;
};

struct Mark {
    double x;
    double y;
    std::string_view colour;
};

class Picture {
public:
    Picture(const Table& table, std::uint64_t wrap)
        : is_scatter_(table.axes.size() == 1 && wrap == 0),
          runs_down_(wrap > 0),
          palette_(table, !is_scatter_) {
        const auto width = static_cast<double>(wrap);
        const double first = number_in(table.entries[0].at.back()).value_or(0);
        const double start = wrap > 0 ? std::floor(first / width) * width : 0;
        x_.title = wrap > 0 ? fmt::format("{} mod {}", table.axes[0], wrap) : table.axes.back();
        y_.title = is_scatter_ ? table.fields[0] : table.axes[0];
        y_.unit = wrap > 0 ? width : 1;
        y_.origin = start;
        for (const Table::Entry& entry : table.entries) {
            Mark mark{.x = number_in(entry.at.back()).value_or(0),
                      .y = number_in(entry.at[0]).value_or(0),
                      .colour = palette_.colour_of(entry)};
            if (wrap > 0) {
                mark.y = std::floor((mark.x - start) / width);
                mark.x -= start + mark.y * width;
            } else if (is_scatter_) {
                mark.y = number_in(entry.values[0]).value_or(entry.losing ? 0 : 1);
            }
            x_.include(mark.x);
            y_.include(mark.y);
            marks_.push_back(mark);
        }
        const double cell = std::min({largest_cell, widest / x_.count(), tallest / y_.count()});
        x_.length = is_scatter_
                        ? widest
                        : std::max(cell * x_.count(), std::min(largest_cell * x_.count(), 240.0));
        y_.length = is_scatter_
                        ? std::clamp(40 * y_.count(), 120.0, 420.0)
                        : std::max(cell * y_.count(), std::min(largest_cell * y_.count(), 240.0));
    }

    std::string svg(const std::string& title) const {
        const double width = std::max(margin_left + x_.length + legend_width,
                                      margin_left + 9.0 * static_cast<double>(title.size()));
        const double height =
            margin_top + std::max(y_.length, 22.0 * static_cast<double>(palette_.legend.size())) +
            margin_bottom;
        return fmt::format(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:.0f}\" height=\"{1:.0f}\" "
            "viewBox=\"0 0 {0:.0f} {1:.0f}\" "
            "font-family=\"sans-serif\" font-size=\"13\" fill=\"#222\">\n<title>{2}</title>\n"
            "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n<text x=\"{3}\" y=\"30\" "
            "font-size=\"16\">{2}</text>\n"
            "<g transform=\"translate({3} {4})\">\n{5}{6}{7}</g>\n</svg>\n",
            width, height, xml_text(title), margin_left, margin_top, marks(), axes(), legend());
    }

private:
    double height_of(double y) const { return runs_down_ ? y_.place(y) : y_.length - y_.place(y); }

    /// One path for each colour, with the losing one on top. Cells side by side are drawn as one.
    std::string marks() const {
        std::map<std::pair<bool, std::string_view>, std::string> paths;
        for (auto mark = marks_.begin(); mark != marks_.end();) {
            auto end = mark + 1;
            while (!is_scatter_ && end != marks_.end() && end->colour == mark->colour &&
                   end->y == mark->y && end->x == end[-1].x + 1) {
                ++end;
            }
            const bool is_losing = mark->colour == losing_colour;
            const double dot =
                std::clamp(x_.length / x_.count() * 0.8, 2.0, 8.0) + (is_losing ? 2 : 0);
            const double wide =
                is_scatter_ ? dot : std::max(x_.length / x_.count(), is_losing ? 2.5 : 1.0);
            const double tall =
                is_scatter_ ? dot : std::max(y_.length / y_.count(), is_losing ? 2.5 : 1.0);
            const double run = wide + x_.place(end[-1].x) - x_.place(mark->x);
            paths[{is_losing, mark->colour}] +=
                fmt::format("M{:.2f} {:.2f}h{:.2f}v{:.2f}h{:.2f}z", x_.place(mark->x) - wide / 2,
                            height_of(mark->y) - tall / 2, run, tall, -run);
            mark = end;
        }
        std::string text;
        for (const auto& [key, path] : paths) {
            text += fmt::format("<path fill=\"{}\" shape-rendering=\"crispEdges\" d=\"{}\"/>\n",
                                key.second, path);
        }
        return text;
    }

    std::string axes() const {
        std::string lines = fmt::format("M0 0H{:.1f}V{:.1f}H0z", x_.length, y_.length);
        std::string text;
        for (const double x : x_.ticks(60)) {
            lines += fmt::format("M{:.1f} {:.1f}v5", x_.place(x), y_.length);
            text +=
                fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"middle\">{}</text>\n",
                            x_.place(x), y_.length + 20, short_number(x));
        }
        for (const double y : y_.ticks(26)) {
            lines += fmt::format("M0 {:.1f}h-5", height_of(y));
            text += fmt::format("<text x=\"-8\" y=\"{:.1f}\" text-anchor=\"end\">{}</text>\n",
                                height_of(y) + 4, short_number(y_.origin + y * y_.unit));
        }
        return text + fmt::format(
                          "<path fill=\"none\" stroke=\"#555\" d=\"{}\"/>\n<text x=\"{:.1f}\" "
                          "y=\"{:.1f}\" text-anchor=\"middle\">{}</text>\n"
                          "<text transform=\"translate(-66 {:.1f}) rotate(-90)\" "
                          "text-anchor=\"middle\">{}</text>\n",
                          lines, x_.length / 2, y_.length + 44, xml_text(x_.title), y_.length / 2,
                          xml_text(y_.title));
    }

    std::string legend() const {
        std::string text;
        double y = 0;
        for (const auto& [rank, entry] : palette_.legend) {
            text += fmt::format(
                "<rect x=\"{0:.1f}\" y=\"{1}\" width=\"14\" height=\"14\" fill=\"{2}\" "
                "stroke=\"#555\" stroke-width=\"0.5\"/>"
                "<text x=\"{3:.1f}\" y=\"{4}\">{5}</text>\n",
                x_.length + 18, y, entry.first, x_.length + 38, y + 12, xml_text(entry.second));
            y += 22;
        }
        return text;
    }

    bool is_scatter_;
    bool runs_down_;
    Palette palette_;
    Scale x_;
    Scale y_;
    std::vector<Mark> marks_;
};

constexpr std::size_t cell_side = 32;
constexpr std::size_t margin = 24;

std::string centred(std::size_t x, std::size_t y, std::string_view colour, std::string_view text) {
    return fmt::format(R"(<text x="{}" y="{}" fill="{}">{}</text>)", x, y + 4, colour,
                       xml_text(text));
}

std::string cell_svg(Diagram::Cell cell, std::string_view label, std::size_t x, std::size_t y) {
    using Cell = Diagram::Cell;
    std::string svg = fmt::format(
        R"(<rect x="{0}" y="{1}" width="{2}" height="{2}" fill="{3}" stroke="#8a8578"/>)",
        x - cell_side / 2, y - cell_side / 2, cell_side,
        cell == Cell::out_of_play ? "#55524b" : "#f3e9d2");
    if (cell == Cell::empty || cell == Cell::out_of_play) {
        return svg;
    }
    const std::string_view piece = cell == Cell::right ? "#ffffff" : "#e69f00";
    svg += fmt::format(R"(<circle cx="{}" cy="{}" r="12" fill="{}" stroke="#222"/>)", x, y,
                       cell == Cell::left ? "#1b2a41" : piece);
    return svg + centred(x, y, cell == Cell::left ? "#fff" : "#222", label);
}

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
        if (node.is_cut) {
            body += label(x, y + 18, "middle", "(cut)");
        }
        height = std::max(height, y + (node.is_cut ? 18 : 0));
        return x;
    }

    std::string body;
    double width = inset / 2;
    double height = 0;
};

}  // namespace

std::string xml_text(std::string_view text) {
    std::string out;
    for (const char c : printable(text)) {
        out += c == '<' || c == '>' || c == '&' || c == '"'
                   ? fmt::format("&#{};", static_cast<int>(c))
                   : std::string(1, c);
    }
    return out;
}

std::string write_svg(const Table& table, std::uint64_t wrap) {
    const std::size_t axes = table.axes.size();
    if (axes == 0 || axes > 2 || !is_numeric(table, 0) || !is_numeric(table, axes - 1) ||
        table.entries.empty()) {
        throw InputError(tr("a plot needs one or two numbers that vary, such as 0..60."));
    }
    if (wrap > 0 && axes != 1) {
        throw InputError(tr("only a sequence can be wrapped: let just one number vary."));
    }
    if (table.fields[0] == "move") {
        throw InputError(tr("a move cannot be plotted. Print another field first."));
    }
    const std::string sample = table.seed ? tr(", a sample with seed {}", *table.seed) : "";
    return Picture(table, wrap).svg(table.game + ": " + table.fields[0] + sample);
}

std::string write_svg(const Diagram& diagram) {
    const std::size_t width = margin + cell_side * diagram.columns + 8;
    const std::size_t height = margin + cell_side * diagram.rows + 8;
    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
        R"(font-family="sans-serif" font-size="12" text-anchor="middle" role="img">)"
        R"(<title>{2}</title><rect width="100%" height="100%" fill="#fff"/>)",
        width, height, xml_text(diagram.text));
    for (std::size_t cell = 0; cell < diagram.cells.size(); ++cell) {
        const std::size_t x = margin + cell_side * (cell % diagram.columns) + cell_side / 2;
        const std::size_t y = margin + cell_side * (cell / diagram.columns) + cell_side / 2;
        const std::string_view name = diagram.names[cell];
        const std::size_t digits = name.find_first_of("0123456789");
        if (cell < diagram.columns) {
            svg += centred(x, margin / 2, "#555", digits == 0 ? name : name.substr(0, digits));
        }
        if (cell % diagram.columns == 0 && digits != 0) {
            svg += centred(margin / 2, y, "#555", name.substr(digits));
        }
        svg += cell_svg(diagram.cells[cell], diagram.labels[cell], x, y) + "\n";
    }
    return svg + "</svg>\n";
}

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
    body += label(left - 10, inset, "end", tr("temperature")) +
            label(left + width / 2, top + height + 44, "middle",
                  tr("value, larger to the left; Left's wall is blue"));
    return page(left + width + inset, top + height + inset, plot.title, body + walls);
}

std::string write_svg(const TreePlot& tree) {
    TreeDrawing drawing;
    drawing.draw(tree, inset / 2);
    return page(drawing.width + inset / 2, drawing.height + inset / 2, tree.label, drawing.body);
}

}  // namespace bouton
