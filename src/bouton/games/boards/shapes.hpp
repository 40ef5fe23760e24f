// Boards as the words of a part, and the one image that stands for all that are alike.
//
// The boards of one kind have one stride. A part is a head and then the planes, less any words at
// the end that are 0.
#pragma once

#include <vector>

#include "bouton/games/boards/board.hpp"

namespace bouton::boards {

template <class Bits, std::size_t Planes>
class Shapes {
public:
    using Own = Board<Bits, Planes>;

    /// It takes boards of up to `rows` rows. Those with reserves keep them in their heads.
    Shapes(const BoardStyle& style, bool impartial, std::size_t rows, std::size_t stride,
           Numbers numbers);

    std::size_t rows() const { return rows_; }
    std::size_t stride() const { return stride_; }

    Own read(const parts::Word* part) const {
        Own board{.stride = stride_, .numbers = numbers_};
        const std::size_t length = parts::Head::length(*part);
        for (std::size_t plane = 0; plane < Planes; ++plane) {
            for (std::size_t i = words(); i-- > 0;) {
                const std::size_t at = 1 + plane * words() + i;
                board.planes[plane] =
                    board.planes[plane] << 32 << 32 | Bits(at < length ? part[at] : parts::Word{0});
            }
        }
        if (Planes == planes_with_pieces && has_reserves_) {
            board.numbers[0] = static_cast<std::uint16_t>(parts::Head::extra(*part) >> 13);
            board.numbers[1] = parts::Head::extra(*part) % (1 << 13);
        }
        return board;
    }

    /// `head` has all but the length and the reserves.
    void write(const Own& board, parts::Word head, parts::Words& out) const {
        const std::size_t start = out.size();
        out.push_back(head);
        for (Bits plane : board.planes) {
            for (std::size_t i = 0; i < words(); ++i, plane = plane >> 32 >> 32) {
                out.push_back(low_word(plane));
            }
        }
        while (out.size() > start + 1 && out.back() == 0) {
            out.pop_back();
        }
        out[start] |= parts::Head::of(
            0, out.size() - start, 0,
            has_reserves_ ? parts::Word{board.numbers[0]} << 13 | board.numbers[1] : 0);
    }

    /// Writes the least of its images and of those of its negative, in the top left corner.
    /// It moves the board there.
    void write_least(Own& board, parts::Word head, parts::Words& out) const;

private:
    static constexpr bool is_wide = std::is_same_v<Bits, Integer>;

    struct Swap {
        Bits upper;
        std::size_t distance;
    };

    std::size_t words() const { return is_wide ? (rows_ * stride_ + 63) / 64 : sizeof(Bits) / 8; }
    static parts::Word low_word(const Bits& bits) {
        if constexpr (is_wide) {
            return static_cast<parts::Word>((bits & Integer(~parts::Word{0})).to_int128());
        } else {
            return static_cast<parts::Word>(bits);
        }
    }

    Bits transposed(const Bits& bits, std::size_t height) const;
    std::array<Bits, 4> mirrored(const Bits& bits, std::size_t height, std::size_t width) const;

    std::size_t rows_;
    std::size_t stride_;
    Numbers numbers_;
    Bits first_row_;
    Symmetry symmetry_;
    bool impartial_;
    bool has_colours_;
    bool has_reserves_;
    std::vector<Bits> columns_;  // each byte of a row, stood upright
    // With these, no loop is as long as a part is high, which the processor could not foresee.
    std::vector<Swap> swaps_;
    std::vector<std::uint16_t> row_of_;
};

}  // namespace bouton::boards
