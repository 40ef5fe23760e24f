// A board as text: reading it as people type or save it, writing it, and naming its cells.
// A strip is a grid of one row.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bouton {

/// What a game's boards look like, and which of them are alike.
struct BoardStyle {
    /// What exchanging the rows and the columns does to the value. It counts only with mirrors.
    enum class Transposed : std::uint8_t { unrelated, same, negated };

    std::string_view title;
    /// Of Left's pieces and Right's, in lower case. Empty if there are none.
    std::string_view pieces{};
    bool has_walls = false;  ///< '#' is a cell that is out of play. '.' is always an empty one.
    bool is_strip = false;
    /// A size such as 4x5 gives a chequerboard of pieces, not an empty board.
    bool starts_chequered = false;
    bool mirrors = false;  ///< Its mirror images, either way, have the same value.
    Transposed transposed = Transposed::unrelated;
};

struct Grid {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::string cells;  ///< Row by row, in lower case.

    /// Rows that are split by '|', '/' or line ends, a size such as 5x6, or the name of a file that
    /// holds either. Throws InputError, with the row and the cell.
    static Grid read(const std::string& word, const BoardStyle& style);
    /// The inverse of to_string().
    static Grid of(std::string_view text);

    /// With '|' between the rows.
    std::string to_string() const;
    /// With the names of its rows and columns.
    std::vector<std::string> draw() const;
};

/// "b3", where row 1 is the top; or on a strip, "2". The arguments count from 0.
std::string cell_name(std::size_t row, std::size_t column, bool on_strip);

}  // namespace bouton
