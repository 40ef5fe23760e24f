#include "bouton/games/boards/grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "bouton/core/columns.hpp"
#include "bouton/core/error.hpp"
#include "bouton/core/text_encoding.hpp"
#include "bouton/core/unicode.hpp"
#include "bouton/core/wording.hpp"

namespace bouton {

namespace {

constexpr std::size_t most_cells = 4096;
constexpr std::size_t largest_file = 1 << 20;

std::string column_name(std::size_t column) {
    return (column < 26 ? "" : column_name(column / 26 - 1)) + static_cast<char>('a' + column % 26);
}

/// Without its spaces and quotes, in lower case, and with '|' or a line feed between the rows.
std::u32string cleaned(std::string_view bytes) {
    const TextEncoding encoding = TextEncoding::detect(bytes);
    std::u32string text;
    while (const std::optional<char32_t> taken = encoding.take(bytes, true)) {
        char32_t code =
            ascii_twin(*taken) != 0 ? static_cast<char32_t>(ascii_twin(*taken)) : *taken;
        code = code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
        if (code == U'…') {
            text += U"...";
        } else if (code == '\r' || code == '\n') {
            text += text.empty() || text.back() == '\n' || text.back() == '|' ? U"" : U"\n";
        } else if (code != ' ' && code != '"' && code != '\'' && !is_blank(code) &&
                   !is_invisible(code)) {
            text += code == '/' ? U'|' : code == U'×' ? U'x' : code;
        }
    }
    if (text.ends_with('\n')) {
        text.pop_back();
    }
    return text;
}

std::optional<Grid> of_size(const std::string& text, const BoardStyle& style) {
    const std::size_t by = std::min(text.find('x'), text.size());
    const std::optional<Integer> rows = Integer::parse(text.substr(0, by));
    const std::optional<Integer> columns =
        Integer::parse(text.substr(std::min(by + 1, text.size())));
    if (!rows || !columns) {
        return std::nullopt;
    }
    if (*rows < 1 || *columns < 1 || *rows * *columns > most_cells ||
        (style.is_strip && *rows > 1)) {
        throw InputError(fmt::format("expected {} of 1 to {} cells.",
                                     style.is_strip ? "one row" : "a board", most_cells));
    }
    Grid grid{.rows = static_cast<std::size_t>(rows->small()),
              .columns = static_cast<std::size_t>(columns->small())};
    for (std::size_t i = 0; i < grid.rows * grid.columns; ++i) {
        grid.cells +=
            style.starts_chequered ? style.pieces[(i / grid.columns + i % grid.columns) % 2] : '.';
    }
    return grid;
}

Grid parse(std::string_view bytes, const BoardStyle& style) {
    const std::u32string text = cleaned(bytes);
    if (std::optional<Grid> grid = of_size(to_utf8(text), style)) {
        return std::move(*grid);
    }
    const std::string letters = fmt::format("{}.{}", style.pieces, style.has_walls ? "#" : "");
    Grid grid;
    for (std::size_t from = 0; from <= text.size();) {
        const std::u32string row = text.substr(from, text.find_first_of(U"|\n", from) - from);
        from += row.size() + 1;
        grid.columns = ++grid.rows == 1 ? row.size() : grid.columns;
        for (std::size_t i = 0; i < row.size(); ++i) {
            if (row[i] > 0x7f || letters.find(static_cast<char>(row[i])) == std::string::npos) {
                std::vector<std::string> allowed;
                std::ranges::transform(letters, std::back_inserter(allowed),
                                       [](char letter) { return quote({&letter, 1}); });
                throw InputError(fmt::format("row {}, cell {}: expected {}, found {}.", grid.rows,
                                             i + 1, listed(allowed, "or"),
                                             quote(to_utf8(row.substr(i, 1)))));
            }
            grid.cells += static_cast<char>(row[i]);
        }
        if (row.empty() || row.size() != grid.columns) {
            throw InputError(fmt::format(
                "row {}, cell {}: {}.", grid.rows, std::min(row.size(), grid.columns) + 1,
                grid.rows == 1 ? "the row is empty"
                               : fmt::format("the row has {}, and the first has {}",
                                             counted(row.size(), "cell"), grid.columns)));
        }
    }
    if (style.is_strip && grid.rows > 1) {
        throw InputError("row 2, cell 1: this game is played on one row.");
    }
    if (grid.cells.size() > most_cells) {
        throw InputError(fmt::format("it has more than {} cells.", most_cells));
    }
    return grid;
}

std::string contents_of(const std::string& path) {
    std::string bytes(largest_file, '\0');
    std::ifstream file(path, std::ios::binary);
    if (!file || file.read(bytes.data(), largest_file)) {
        throw InputError(file.gcount() == 0 ? "it cannot be read."
                                            : "it is too large to be a board.");
    }
    bytes.resize(static_cast<std::size_t>(file.gcount()));
    return bytes;
}

}  // namespace

Grid Grid::read(const std::string& word, const BoardStyle& style) {
    try {
        return parse(word, style);
    } catch (const InputError& error) {
        if (std::error_code ignored; !std::filesystem::is_regular_file(word, ignored)) {
            throw InputError(fmt::format("the board {}: {}", quote(word), error.what()));
        }
    }
    try {
        return parse(contents_of(word), style);
    } catch (const InputError& error) {
        throw InputError(fmt::format("the board in {}: {}", quote(word), error.what()));
    }
}

Grid Grid::of(std::string_view text) {
    Grid grid{.columns = std::min(text.find('|'), text.size()), .cells = std::string(text)};
    grid.rows = std::erase(grid.cells, '|') + 1;
    return grid;
}

std::string Grid::to_string() const {
    std::string text;
    for (std::size_t row = 0; row < rows; ++row) {
        text.append(row == 0 ? "" : "|").append(cells, row * columns, columns);
    }
    return text;
}

std::vector<std::string> Grid::draw() const {
    std::vector<Row> lines{{""}};
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (i < columns) {
            lines[0].push_back(column_name(i));
        }
        if (i % columns == 0) {
            lines.push_back({std::to_string(i / columns + 1)});
        }
        lines.back().emplace_back(1, cells[i]);
    }
    return in_columns(lines, std::string(columns + 1, 'r'));
}

std::string cell_name(std::size_t row, std::size_t column, bool on_strip) {
    return on_strip ? std::to_string(column + 1) : column_name(column) + std::to_string(row + 1);
}

}  // namespace bouton
