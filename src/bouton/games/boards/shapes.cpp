#include "bouton/games/boards/shapes.hpp"

namespace bouton::boards {

using sums::Head;

namespace {

/// The set of the allowed images that are least. The first is always allowed.
template <class Bits>
unsigned least_of(const std::array<Bits, 4>& images, unsigned allowed) {
    Bits least = images[0];
    for (std::size_t i = 1; i < 4; ++i) {
        const Bits image = (allowed >> i & 1) != 0 ? images[i] : images[0];
        least = image < least ? image : least;
    }
    unsigned ties = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        ties |= static_cast<unsigned>(images[i] == least) << i;
    }
    return ties & allowed;
}

}  // namespace

template <class Bits, std::size_t Planes>
Shapes<Bits, Planes>::Shapes(const BoardStyle& style, bool impartial, std::size_t rows,
                             std::size_t stride, Numbers numbers)
    : rows_(rows),
      stride_(stride),
      numbers_(numbers),
      first_row_((Bits(1) << stride) - 1),
      symmetry_(style.symmetry),
      impartial_(impartial),
      has_colours_(style.pieces.size() == 2),
      has_reserves_(style.has_reserves),
      columns_(std::size_t{1} << std::min<std::size_t>(rows, 8)) {
    for (std::size_t byte = 1; byte < columns_.size(); ++byte) {
        columns_[byte] =
            columns_[byte & (byte - 1)] | Bits(1) << (index_of(std::uint64_t{byte}) * stride);
    }
    // The halves of the rows change places, then the halves of each half, and so on.
    Bits starts = 1;
    for (std::size_t block = rows; block > 1; block /= 2) {
        const std::size_t distance = (block - block / 2) * stride;
        swaps_.push_back(
            {.upper = (starts << (block / 2 * stride)) - starts, .distance = distance});
        starts = starts | starts << distance;
    }
    for (std::size_t bit = 0; bit < rows * stride; ++bit) {
        row_of_.push_back(static_cast<std::uint16_t>(bit / stride));
    }
}

/// Requires a board that is no wider than it is high.
template <class Bits, std::size_t Planes>
Bits Shapes<Bits, Planes>::transposed(const Bits& bits, std::size_t height) const {
    Bits result = 0;
    if (rows_ <= 8) {
        for (std::size_t row = rows_; row-- > 0;) {
            result =
                result << 1 | columns_[low_word(bits >> (row * stride_)) & (columns_.size() - 1)];
        }
        return result;
    }
    for (std::size_t row = 0; row < height; ++row) {
        Bits rest = bits >> (row * stride_) & first_row_;
        for (std::size_t shift = row; rest != 0; shift += 8 * stride_, rest = rest >> 8) {
            result = result | columns_[low_word(rest) & 0xff] << shift;
        }
    }
    return result;
}

/// In the order of Symmetry.
template <class Bits, std::size_t Planes>
[[gnu::always_inline]] inline std::array<Bits, 4> Shapes<Bits, Planes>::mirrored(
    const Bits& bits, std::size_t height, std::size_t width) const {
    const std::size_t length = (height - 1) * stride_ + width;
    const Bits turned = reversed(bits, length);
    if (swaps_.empty()) {
        return {bits, bits, turned, turned};
    }
    Bits flipped = bits;
    for (const auto& [upper, distance] : swaps_) {
        const Bits change = (flipped ^ flipped >> distance) & upper;
        flipped = flipped ^ change ^ change << distance;
    }
    flipped = flipped >> ((rows_ - height) * stride_);
    return {bits, flipped, reversed(flipped, length), turned};
}

template <class Bits, std::size_t Planes>
void Shapes<Bits, Planes>::write_least(Own& board, Word weight, sums::Pieces& out) const {
    const std::size_t top_row = row_of_[index_of(board.cells())];
    const std::size_t top = top_row * stride_;
    const std::size_t height = row_of_[length_of(board.cells()) - 1] + 1 - top_row;
    Bits columns = board.cells();
    for (std::size_t folded = 1; folded < rows_; folded *= 2) {
        columns = columns | columns >> (folded * stride_);
    }
    columns = columns & first_row_;
    const std::size_t left = index_of(columns);
    const std::size_t width = length_of(columns) - left;
    for (Bits& plane : board.planes) {
        plane = plane >> (top + left);
    }

    Own least;
    unsigned signs = 0;  // of the images that equal the least: 1 for the same, 2 for a negative
    const auto consider = [&](const Own& image, unsigned sign) {
        auto order = signs == 0 ? std::strong_ordering::less : image.planes <=> least.planes;
        order = order == 0 && has_reserves_ ? image.numbers <=> least.numbers : order;
        if (order <= 0) {
            signs = order < 0 ? sign : signs | sign;
            least = image;
        }
    };
    const unsigned all = symmetry_.same | symmetry_.negated;
    const bool turns = all >= 16;
    for (std::size_t first = turns && height > width ? 4 : 0;
         first <= (turns && height >= width ? 4 : 0); first += 4) {
        const auto images_of = [&](const Bits& bits) {
            return first == 0 ? mirrored(bits, height, width)
                              : mirrored(transposed(bits, height), width, height);
        };
        std::array<std::array<Bits, 4>, Planes> images;  // NOLINT(*-member-init)
        images[0] = images_of(board.cells());
        unsigned ties = least_of(images[0], all >> first);
        for (std::size_t plane = 1; plane < Planes; ++plane) {
            images[plane] = plane > 2 && board.planes[plane] == 0 ? std::array<Bits, 4>{}
                                                                  : images_of(board.planes[plane]);
        }
        for (; ties != 0; ties &= ties - 1) {
            const std::size_t i = index_of(Word{ties});
            Own image{.numbers = board.numbers};
            for (std::size_t plane = 0; plane < Planes; ++plane) {
                image.planes[plane] = images[plane][i];
            }
            if ((symmetry_.same >> (first + i) & 1) != 0) {
                consider(image, 1);
            }
            if ((symmetry_.negated >> (first + i) & 1) != 0) {
                if constexpr (Planes > 1) {
                    std::swap(image.planes[1], image.planes[has_colours_ ? 2 : 1]);
                    std::swap(image.numbers[0], image.numbers[has_reserves_ ? 1 : 0]);
                }
                consider(image, 2);
            }
        }
    }
    const Word sign = impartial_ || signs == 3 ? Head::symmetric : signs == 2 ? Head::negated : 0;
    write(least, [&](Position position) { out.add(position, weight, sign); });
}

#define BOUTON_SHAPES(Bits)                          \
    template class Shapes<Bits, 1>;                  \
    template class Shapes<Bits, planes_with_pieces>; \
    template class Shapes<Bits, planes_with_herds>;
BOUTON_SHAPES(std::uint64_t)
BOUTON_SHAPES(Bits128)
BOUTON_SHAPES(Integer)

}  // namespace bouton::boards
