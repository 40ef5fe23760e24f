// Every board of one size, and of those that are alike only the first.
#pragma once

#include "bouton/base/budget.hpp"
#include "bouton/game/game.hpp"
#include "bouton/games/boards/grid.hpp"

namespace bouton::boards {

/// Two boards are alike if a turn or a reflection that keeps the game makes one the other. In the
/// impartial variant, so does one that exchanges the players.
class GridStream {
public:
    /// Throws InputError.
    GridStream(const BoardStyle& style, const BoardSize& size, bool impartial);

    /// Null after the last.
    const Grid* next(Budget& budget);

private:
    struct Image {
        std::vector<std::size_t> source;  // of each cell
        std::string digit_for;            // of each digit, once the colours are exchanged or not
    };

    void add_image(unsigned number, const std::string& digit_for);
    bool advance();
    bool precedes(const Image& image) const;

    std::string letters_;
    std::string digits_;  // of each cell, the index of its letter
    std::vector<Image> images_;
    Grid grid_;
    bool started_ = false;
};

}  // namespace bouton::boards
