// A board as plain data, for drawing. Later versions may add members to the struct, at its end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace bouton {

struct Diagram {
    enum class Cell : std::uint8_t { empty, out_of_play, left, right, neutral };

    std::string text;  ///< The position, as it is typed.
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::vector<Cell> cells;          ///< Row by row, from the top.
    std::vector<std::string> labels;  ///< Of each cell: its letter or its herd, or "".
    std::vector<std::string> names;   ///< Of each cell, as moves name it: "b3", or on a strip "2".
};

}  // namespace bouton
