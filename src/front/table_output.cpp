#include "front/table_output.hpp"

#include <algorithm>
#include <map>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/text/columns.hpp"

namespace bouton::front {

namespace {

constexpr std::size_t line_width = 88;

using Entry = Table::Entry;

bool is_outcome(const Table& table) { return table.fields == std::vector<std::string>{"outcome"}; }

/// A losing value is in brackets, and any other is padded to match.
std::string cell_of(const Table& table, const Entry& entry) {
    const std::string& value = entry.values[0];
    if (is_outcome(table)) {
        return value == "win" ? "." : std::string(1, entry.losing ? 'L' : 'D');
    }
    return entry.losing ? "[" + value + "]" : value + " ";
}

/// Rows of right-aligned cells. The first row and the first column are headings.
std::string grid(const std::vector<Row>& rows, bool colour) {
    std::vector<std::size_t> widths(rows[0].size());
    for (const Row& row : rows) {
        std::ranges::transform(row, widths, widths.begin(),
                               [](const std::string& cell, std::size_t width) {
                                   return std::max(width, display_width(cell));
                               });
    }
    std::fill(widths.begin() + 1, widths.end(),
              *std::max_element(widths.begin() + 1, widths.end()));
    std::string text;
    for (const Row& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            const bool is_losing =
                &row != rows.data() && i > 0 && (row[i] == "L" || row[i].starts_with('['));
            text += std::string(1 + widths[i] - display_width(row[i]), ' ') +
                    (colour && is_losing ? "\x1b[1;7m" + row[i] + "\x1b[0m" : row[i]) +
                    (i == 0 ? " |" : "");
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += "\n";
    }
    return text;
}

std::string as_row(const Table& table, bool colour) {
    const std::string pad = is_outcome(table) ? "" : " ";
    std::size_t widest = 1;
    for (const Entry& entry : table.entries) {
        widest = std::max({widest, entry.at[0].size() + pad.size(), cell_of(table, entry).size()});
    }
    const std::size_t fit = std::max<std::size_t>(1, (line_width - 10) / (widest + 1));
    const std::size_t count = fit > 5 ? fit / 5 * 5 : fit;
    std::string text;
    for (std::size_t first = 0; first < table.entries.size(); first += count) {
        std::vector<Row> rows{{table.axes[0]}, {table.fields[0]}};
        for (const Entry& entry :
             std::span(table.entries)
                 .subspan(first, std::min(count, table.entries.size() - first))) {
            rows[0].push_back(fmt::format("{:>{}}", entry.at[0] + pad, widest));
            rows[1].push_back(cell_of(table, entry));
        }
        text += (first == 0 ? "" : "\n") + grid(rows, colour);
    }
    return text;
}

/// `place` gives the row and the column of an entry. Empty if the grid would be mostly blank.
template <class Place>
std::string as_grid(const Table& table, const std::string& corner, Place place, bool colour) {
    std::map<Integer, std::size_t> columns;
    std::map<Integer, Row> lines;
    for (const Entry& entry : table.entries) {
        lines[place(entry).first];
        columns[place(entry).second];
    }
    if (lines.size() * columns.size() > 20 * table.entries.size()) {
        return "";
    }
    std::vector<Row> rows{{corner}};
    for (auto& [column, index] : columns) {
        index = rows[0].size();
        rows[0].push_back(column.to_string() + (is_outcome(table) ? "" : " "));
    }
    for (const Entry& entry : table.entries) {
        Row& line = lines[place(entry).first];
        line.resize(rows[0].size());
        line[0] = place(entry).first.to_string();
        line[columns[place(entry).second]] = cell_of(table, entry);
    }
    std::ranges::transform(lines, std::back_inserter(rows),
                           [](auto& line) { return std::move(line.second); });
    return grid(rows, colour);
}

std::string as_list(const Table& table) {
    std::vector<Row> rows{table.axes};
    std::ranges::copy(table.fields, std::back_inserter(rows[0]));
    rows[0].emplace_back();
    for (const Entry& entry : table.entries) {
        std::ranges::copy(entry.values, std::back_inserter(rows.emplace_back(entry.at)));
        rows.back().emplace_back(entry.losing ? tr("<- loses") : "");
    }
    return fmt::format("{}\n", fmt::join(in_columns(rows, std::string(rows[0].size(), 'l')), "\n"));
}

}  // namespace

std::string to_text(const Table& table, std::uint64_t wrap, bool colour) {
    const auto number = [](const Entry& entry, std::size_t axis) {
        return Integer::parse(entry.at[axis]);
    };
    const bool is_plain = table.fields.size() == 1 && table.fields[0] != "move" && !table.seed &&
                          !table.axes.empty() && table.axes.size() <= 2 &&
                          std::ranges::all_of(table.entries, [&](const Entry& entry) {
                              return number(entry, 0) && number(entry, entry.at.size() - 1);
                          });
    if (wrap > 0 && (!is_plain || table.axes.size() != 1)) {
        throw InputError(
            tr("only a sequence can be wrapped: let just one number vary, and print one field."));
    }
    std::string body;
    if (wrap > 0) {
        body = as_grid(
            table, table.axes[0],
            [&](const Entry& entry) {
                return std::pair(*number(entry, 0) / wrap * wrap, *number(entry, 0) % wrap);
            },
            colour);
    } else if (is_plain && table.axes.size() == 2) {
        body = as_grid(
            table, table.axes[0] + " \\ " + table.axes[1],
            [&](const Entry& entry) { return std::pair(*number(entry, 0), *number(entry, 1)); },
            colour);
    } else if (is_plain) {
        body = as_row(table, colour);
    }
    const std::string_view key = is_outcome(table)
                                     ? tr("The mover loses at L, draws at D and wins elsewhere.")
                                     : tr("The mover loses where the value is in brackets.");
    return fmt::format("{}: {}\n\n{}{}", table.game, listed(table.fields),
                       body.empty() ? as_list(table) : fmt::format("{}\n{}\n", body, key),
                       table.seed ? "\n" + sampling_line(table) : "");
}

std::string sampling_line(const Table& table) {
    return table.seed ? tr("The domain is too large to list. This is a sample, with --seed {}.\n",
                           *table.seed)
                      : "";
}

std::string positions_text(const Table& table) {
    std::string text;
    for (const Entry& entry : table.entries) {
        text += fmt::format("{}\n", fmt::join(entry.at, " "));
    }
    return text;
}

}  // namespace bouton::front
