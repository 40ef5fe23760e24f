#include "bouton/formats/table_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bouton/core/error.hpp"
#include "bouton/core/integer.hpp"
#include "bouton/core/wording.hpp"

namespace bouton {

namespace {

void add_line(std::string& text, const std::vector<std::string>& first,
              const std::vector<std::string>& second) {
    for (const std::vector<std::string>* const cells : {&first, &second}) {
        for (const std::string& cell : *cells) {
            const bool is_quoted = cell.find_first_of(",\"\r\n") != std::string::npos;
            text += is_quoted ? "\"" : "";
            for (const char c : cell) {
                text.append(c == '"' ? 2 : 1, c);
            }
            text += is_quoted ? "\"," : ",";
        }
    }
    text.back() = '\n';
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
        add_line(text, entry.at, entry.values);
    }
    return text;
}

std::string write_b_file(const Table& table, bool losing) {
    if (table.axes.size() != 1 || !is_numeric(table, 0) || table.fields.size() != 1 || table.seed) {
        throw InputError(
            "a b-file is one sequence: let exactly one number vary, over a range small enough to "
            "list, and print one field.");
    }
    std::string text;
    std::size_t count = 0;
    std::optional<Integer> next;
    for (const Table::Entry& entry : table.entries) {
        const std::string value = table.fields[0] == "outcome"
                                      ? std::to_string(static_cast<int>(entry.values[0] == "win"))
                                      : entry.values[0];
        const std::optional<Integer> index = Integer::parse(entry.at[0]);
        if (!losing && (!Integer::parse(value) || (next && next != index))) {
            throw InputError(fmt::format(
                "a b-file has a whole number at every index, but {} {}.",
                Integer::parse(value) ? "there is a gap before" : quote(value) + " stands at",
                entry.at[0]));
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
