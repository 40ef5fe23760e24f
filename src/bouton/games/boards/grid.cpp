#include "bouton/games/boards/grid.hpp"

#include <algorithm>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/games/position_text.hpp"
#include "bouton/text/columns.hpp"

namespace bouton::boards {

namespace {

constexpr std::size_t most_cells = 4096;
constexpr std::size_t largest_herd = 63;
constexpr std::size_t widest_drawn = 26;

/// In lower case, and with '|' between the rows.
std::u32string cleaned(std::string_view bytes, bool keeps_spaces) {
    std::u32string text;
    for (const char32_t code : typed_text(bytes)) {
        if (code == '\n') {
            text += text.ends_with('|') ? U"" : U"|";
        } else if (code >= 'A' && code <= 'Z') {
            text += static_cast<char32_t>(code - 'A' + 'a');
        } else if (code != ' ' || keeps_spaces) {
            text += code == '/' ? U'|' : code;
        }
    }
    return text;
}

/// The pieces of a text between its spaces and commas.
std::vector<std::string> fields_of(const std::u32string& text) {
    std::vector<std::string> fields;
    for (std::size_t at = 0; (at = text.find_first_not_of(U" ,", at)) != std::string::npos;) {
        const std::size_t end = text.find_first_of(U" ,", at);
        fields.push_back(to_utf8(text.substr(at, end - at)));
        at = end;
    }
    return fields;
}

/// A number above the count of the cells acts like any other such.
Numbers take_prefix(std::u32string& text, const BoardStyle& style) {
    const std::size_t colon = text.find(':');
    if (colon == std::string::npos || style.prefix.empty()) {
        return style.numbers;
    }
    const std::vector<std::string> fields = fields_of(text.substr(0, colon));
    Numbers numbers{};
    for (std::size_t i = 0; i == 0 || i < fields.size(); ++i) {
        const Integer number = 2 * fields.size() == style.prefix.size() + 1
                                   ? Integer::parse(fields[i]).value_or(-1)
                                   : -1;
        if (number < 0) {
            throw input_error("expected the whole numbers {} before the colon, found {}.",
                              style.prefix, quote(to_utf8(text.substr(0, colon))));
        }
        numbers[i] = static_cast<std::uint16_t>(std::min<Integer>(number, most_cells).small());
    }
    text.erase(0, colon + (text.substr(colon + 1, 1) == U"|" ? 2 : 1));
    return numbers;
}

std::optional<Grid> of_size(const std::string& text, const BoardStyle& style) {
    const std::size_t by = std::min(text.find_first_of("x*"), text.size());
    const std::optional<Integer> rows = Integer::parse(text.substr(0, by));
    const std::optional<Integer> columns =
        Integer::parse(text.substr(std::min(by + 1, text.size())));
    if (!rows || !columns || style.has_herds) {
        return std::nullopt;
    }
    if (*rows < 1 || *columns < 1 || *rows * *columns > most_cells ||
        (style.is_strip && *rows > 1)) {
        throw input_error("expected {} of 1 to {} cells.",
                          style.is_strip ? tr("one row") : tr("a board"), most_cells);
    }
    Grid grid{.rows = static_cast<std::size_t>(rows->small()),
              .columns = static_cast<std::size_t>(columns->small())};
    for (std::size_t i = 0; i < grid.rows * grid.columns; ++i) {
        grid.cells += style.start != BoardStyle::Start::empty
                          ? style.pieces[(i / grid.columns + i % grid.columns) % 2]
                          : style.blank;
    }
    if (style.start == BoardStyle::Start::chequered_with_hole) {
        const std::size_t centre = (grid.rows - 1) / 2 * grid.columns + (grid.columns - 1) / 2;
        grid.cells[centre] = grid.cells[std::min(centre + 1, grid.cells.size() - 1)] = style.blank;
    }
    return grid;
}

void add_letters(Grid& grid, const std::u32string& row, const BoardStyle& style) {
    const std::string letters = fmt::format("{}{}{}", style.pieces, style.blank, style.wall);
    for (std::size_t i = 0; i < row.size(); ++i) {
        const char cell = row[i] > 0x7f ? '\0' : static_cast<char>(row[i]);
        const std::size_t place = std::min(letters.find(cell), style.other_letters.find(cell));
        if (place == std::string::npos) {
            std::vector<std::string> allowed;
            std::ranges::transform(letters, std::back_inserter(allowed),
                                   [](char letter) { return quote({&letter, 1}); });
            throw input_error("row {}, cell {}: expected {}, found {}.", grid.rows, i + 1,
                              listed(allowed, "or"), quote(to_utf8(row.substr(i, 1))));
        }
        grid.cells += letters[place];
    }
}

void add_herds(Grid& grid, const std::u32string& row, const BoardStyle& style) {
    const std::vector<std::string> fields = fields_of(row);
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const std::optional<Integer> herd = Integer::parse(fields[i]);
        if (!herd || abs(*herd) > largest_herd) {
            throw input_error("row {0}, cell {1}: expected -{2} to {2}, found {3}.", grid.rows,
                              i + 1, largest_herd, quote(fields[i]));
        }
        grid.cells += *herd == 0 ? style.blank : style.pieces[*herd > 0 ? 0 : 1];
        grid.herds.push_back(static_cast<std::uint8_t>(abs(*herd).small()));
    }
}

Grid grid_in(std::string_view bytes, const BoardStyle& style) {
    std::u32string text = cleaned(bytes, style.has_herds || !style.prefix.empty());
    const Numbers numbers = take_prefix(text, style);
    if (!style.has_herds) {
        std::erase(text, U' ');
    }
    std::optional<Grid> sized = of_size(to_utf8(text), style);
    Grid grid = sized.value_or(Grid());
    grid.numbers = numbers;
    for (std::size_t from = 0; !sized && from <= text.size();) {
        const std::u32string row = text.substr(from, text.find('|', from) - from);
        from += row.size() + 1;
        const std::size_t before = grid.cells.size();
        ++grid.rows;
        (style.has_herds ? add_herds : add_letters)(grid, row, style);
        const std::size_t length = grid.cells.size() - before;
        grid.columns = grid.rows == 1 ? length : grid.columns;
        if (length == 0 || length != grid.columns) {
            throw input_error("row {}, cell {}: {}.", grid.rows, std::min(length, grid.columns) + 1,
                              grid.rows == 1 ? tr("the row is empty")
                                             : tr("the row has {}, and the first has {}",
                                                  counted(length, "cell"), grid.columns));
        }
    }
    if (style.is_strip && grid.rows > 1) {
        throw InputError(tr("row 2, cell 1: this game is played on one row."));
    }
    if (grid.cells.size() > most_cells) {
        throw input_error("it has more than {} cells.", most_cells);
    }
    return grid;
}

std::string text_of_cell(const Grid& grid, std::size_t cell, const BoardStyle& style) {
    return style.has_herds ? std::to_string(grid.cells[cell] == style.pieces[1] ? -grid.herds[cell]
                                                                                : grid.herds[cell])
                           : std::string(1, grid.cells[cell]);
}

// Every board of one size, and of those that are alike only the first.

std::string letters_for(const BoardStyle& style, const std::string& given) {
    const std::string all = fmt::format("{}{}{}", style.blank, style.pieces, style.wall);
    if (given.empty()) {
        return style.pieces.empty() ? all : all.substr(0, all.size() - 1);
    }
    const std::string wanted = folded(given);
    if (wanted.find_first_not_of(all) != std::string::npos) {
        throw input_error("the cells of {} are among {}, and not {}.", style.title, quote(all),
                          quote(given));
    }
    std::string letters = all;
    std::erase_if(letters, [&](char letter) { return wanted.find(letter) == std::string::npos; });
    return letters;
}

/// Empty if that leads out of the letters.
std::string exchanged(const std::string& letters, std::string_view pieces) {
    std::string digits;
    for (const char letter : letters) {
        const std::size_t side = pieces.size() == 2 ? pieces.find(letter) : std::string::npos;
        const std::size_t digit =
            letters.find(side == std::string::npos ? letter : pieces[1 - side]);
        if (digit == std::string::npos) {
            return "";
        }
        digits += static_cast<char>(digit);
    }
    return digits;
}

}  // namespace

Grid Grid::parse(const std::string& text, const BoardStyle& style) {
    try {
        return grid_in(text, style);
    } catch (const InputError& error) {
        throw input_error("the board {}: {}", quote(text), error.what());
    }
}

Grid Grid::read(const std::string& word, const BoardStyle& style, const Budget& budget) {
    Grid grid;
    read_word_or_file(word, tr("board"), budget,
                      [&](std::string_view bytes) { grid = grid_in(bytes, style); });
    return grid;
}

std::string Grid::to_string(const BoardStyle& style) const {
    std::string text;
    if (!style.prefix.empty()) {
        text = fmt::format("{}:",
                           fmt::join(std::span(numbers).first(style.prefix.size() / 2 + 1), ","));
    }
    for (std::size_t i = 0; i < cells.size(); ++i) {
        text += i == 0 ? "" : i % columns == 0 ? "|" : style.has_herds ? "," : "";
        text += text_of_cell(*this, i, style);
    }
    return text;
}

std::vector<std::string> Grid::draw(const BoardStyle& style) const {
    if (style.is_strip || columns > widest_drawn) {
        return {};
    }
    std::vector<Row> lines{{""}};
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (i < columns) {
            lines[0].push_back(column_name(i));
        }
        if (i % columns == 0) {
            lines.push_back({std::to_string(i / columns + 1)});
        }
        lines.back().push_back(text_of_cell(*this, i, style));
    }
    return in_columns(lines, std::string(columns + 1, 'r'));
}

Diagram Grid::diagram(const BoardStyle& style) const {
    using Cell = Diagram::Cell;
    Diagram diagram{.text = to_string(style), .rows = rows, .columns = columns};
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::size_t side = style.pieces.find(cells[i]);
        const bool is_piece = side != std::string_view::npos;
        const Cell piece = side == 0 ? Cell::left : Cell::right;
        const Cell ground = cells[i] == style.wall ? Cell::out_of_play : Cell::empty;
        const bool is_grey = style.blank_is_piece && cells[i] == style.blank;
        diagram.cells.push_back(is_grey                    ? Cell::neutral
                                : !is_piece                ? ground
                                : style.pieces.size() == 2 ? piece
                                                           : Cell::neutral);
        diagram.labels.push_back(is_piece || is_grey ? text_of_cell(*this, i, style) : "");
        diagram.names.push_back(cell_name(i / columns, i % columns, style.is_strip));
    }
    return diagram;
}

GridStream::GridStream(const BoardStyle& style, const BoardSize& size, bool impartial)
    : letters_(letters_for(style, size.letters)) {
    if (style.has_herds) {
        throw InputError(
            tr("the boards of this game are too many to list. Give a file of positions."));
    }
    grid_ = Grid::parse(size.size, style);
    digits_.assign(grid_.cells.size(), 0);
    const std::string swapped =
        impartial && !style.has_reserves ? exchanged(letters_, style.pieces) : "";
    for (unsigned image = 0; image < (grid_.rows == grid_.columns ? 8U : 4U); ++image) {
        if (image != 0 && (style.symmetry.same >> image & 1) != 0) {
            add_image(image, exchanged(letters_, ""));
        }
        if (!swapped.empty() && (style.symmetry.negated >> image & 1) != 0) {
            add_image(image, swapped);
        }
    }
}

void GridStream::add_image(unsigned number, const std::string& digit_for) {
    Image image{.digit_for = digit_for};
    for (std::size_t cell = 0; cell < digits_.size(); ++cell) {
        std::size_t row = cell / grid_.columns;
        std::size_t column = cell % grid_.columns;
        row = (number & 1) != 0 ? grid_.rows - 1 - row : row;
        column = (number & 2) != 0 ? grid_.columns - 1 - column : column;
        image.source.push_back((number & 4) != 0 ? column * grid_.columns + row
                                                 : row * grid_.columns + column);
    }
    images_.push_back(std::move(image));
}

bool GridStream::advance() {
    if (!std::exchange(started_, true)) {
        return true;
    }
    for (std::size_t cell = digits_.size(); cell-- > 0;) {
        if (static_cast<std::size_t>(++digits_[cell]) < letters_.size()) {
            return true;
        }
        digits_[cell] = 0;
    }
    digits_.clear();
    return false;
}

bool GridStream::precedes(const Image& image) const {
    for (std::size_t cell = 0; cell < digits_.size(); ++cell) {
        const char own = image.digit_for[static_cast<std::size_t>(digits_[image.source[cell]])];
        if (own != digits_[cell]) {
            return own < digits_[cell];
        }
    }
    return false;
}

const Grid* GridStream::next(Budget& budget) {
    while (advance()) {
        budget.tick();
        if (std::ranges::none_of(images_, [&](const Image& image) { return precedes(image); })) {
            std::ranges::transform(digits_, grid_.cells.begin(), [&](char digit) {
                return letters_[static_cast<std::size_t>(digit)];
            });
            return &grid_;
        }
    }
    return nullptr;
}

}  // namespace bouton::boards
