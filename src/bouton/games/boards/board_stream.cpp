#include "bouton/games/boards/board_stream.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bouton/base/wording.hpp"

namespace bouton::boards {

namespace {

std::string letters_for(const BoardStyle& style, const std::string& given) {
    const std::string all = fmt::format("{}{}{}", style.blank, style.pieces, style.wall);
    if (given.empty()) {
        return style.pieces.empty() ? all : all.substr(0, all.size() - 1);
    }
    const std::string wanted = folded(given);
    if (wanted.find_first_not_of(all) != std::string::npos) {
        throw InputError(fmt::format("the cells of {} are among {}, and not {}.", style.title,
                                     quote(all), quote(given)));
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

GridStream::GridStream(const BoardStyle& style, const BoardSize& size, bool impartial)
    : letters_(letters_for(style, size.letters)) {
    if (style.has_herds) {
        throw InputError("the boards of this game are too many to list. Give a file of positions.");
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
