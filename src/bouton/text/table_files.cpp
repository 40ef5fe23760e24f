#include "bouton/text/table_files.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/text/csv.hpp"
#include "bouton/text/literal.hpp"

namespace bouton {

namespace {

void add_line(std::string& text, std::vector<std::string> cells,
              const std::vector<std::string>& more) {
    cells.insert(cells.end(), more.begin(), more.end());
    append_csv_row(text, cells);
}

std::vector<std::string> without_quotes(std::vector<std::string> literals) {
    for (std::string& literal : literals) {
        if (literal.find_first_of("'\"") == 0) {
            literal = parse_literal(literal, tr("a table")).text;
        }
    }
    return literals;
}

}  // namespace

bool is_numeric(const Table& table, std::size_t axis) {
    return std::ranges::all_of(table.entries, [&](const Table::Entry& entry) {
        return entry.at[axis].find_first_not_of("-0123456789") == std::string::npos;
    });
}

std::string write_csv(const Table& table) {
    std::string text;
    add_line(text, table.axes, table.fields);
    for (const Table::Entry& entry : table.entries) {
        add_line(text, without_quotes(entry.at), entry.values);
    }
    return text;
}

std::string write_b_file(const Table& table, bool losing) {
    if (table.axes.size() != 1 || !is_numeric(table, 0) || table.fields.size() != 1 || table.seed) {
        throw InputError(tr(
            "a b-file is one sequence: let exactly one number vary, over a range small enough to "
            "list, and print one field."));
    }
    std::string text;
    std::size_t count = 0;
    std::optional<Integer> next;
    for (const Table::Entry& entry : table.entries) {
        const std::string value = table.fields[0] == "outcome" && entry.values[0] != "draw"
                                      ? std::to_string(static_cast<int>(entry.values[0] == "win"))
                                      : entry.values[0];
        const std::optional<Integer> index = Integer::parse(entry.at[0]);
        if (!losing && (!Integer::parse(value) || (next && next != index))) {
            throw input_error("a b-file has a whole number at every index, but {} {}.",
                              Integer::parse(value) ? tr("there is a gap before")
                                                    : tr("{} stands at", quote(value)),
                              entry.at[0]);
        }
        next = index.value_or(0) + 1;
        if (!losing || entry.losing) {
            text += losing ? fmt::format("{} {}\n", ++count, entry.at[0])
                           : fmt::format("{} {}\n", entry.at[0], value);
        }
    }
    return text;
}

}  // namespace bouton
