// Boards as the words of a position, and the one image that stands for all that are alike.
//
// The boards of one kind have one stride. A position is the reserves, in a game that has them, and
// then the planes, less any words at the end that are 0.
#pragma once

#include <vector>

#include "bouton/games/boards/board.hpp"
#include "bouton/search/sums/piece.hpp"

namespace bouton::boards {

template <class Bits, std::size_t Planes>
class Shapes {
public:
    using Own = Board<Bits, Planes>;

    /// It takes boards of up to `rows` rows.
    Shapes(const BoardStyle& style, bool impartial, std::size_t rows, std::size_t stride,
           Numbers numbers);

    std::size_t rows() const { return rows_; }
    std::size_t stride() const { return stride_; }

    Own read(Position position) const {
        Own board{.stride = stride_, .numbers = numbers_};
        if (has_reserves()) {
            board.numbers[0] = static_cast<std::uint16_t>(position[0] >> 16);
            board.numbers[1] = static_cast<std::uint16_t>(position[0]);
            position = position.subspan(1);
        }
        for (std::size_t plane = 0; plane < Planes; ++plane) {
            for (std::size_t i = words(); i-- > 0;) {
                const std::size_t at = plane * words() + i;
                board.planes[plane] = board.planes[plane] << 32 << 32 |
                                      Bits(at < position.size() ? position[at] : Word{0});
            }
        }
        return board;
    }

    /// Passes the position to `use`.
    template <class Use>
    [[gnu::always_inline]] void write(const Own& board, Use use) const {
        std::conditional_t<is_wide, std::vector<Word>,
                           std::array<Word, 1 + Planes * sizeof(Bits) / 8>>
            all;  // NOLINT(*-member-init)
        if constexpr (is_wide) {
            all.resize(1 + Planes * words());
        }
        all[0] = Word{board.numbers[0]} << 16 | board.numbers[1];
        std::size_t end = 1;
        for (Bits plane : board.planes) {
            for (std::size_t i = 0; i < words(); ++i, plane = plane >> 32 >> 32) {
                all[end++] = low_word(plane);
            }
        }
        while (end > 2 && all[end - 1] == 0) {
            --end;
        }
        use(Position(all.data() + (has_reserves() ? 0 : 1), all.data() + end));
    }

    /// Adds the least of its images and of those of its negative, in the top left corner.
    /// It moves the board there.
    void write_least(Own& board, Word weight, sums::Pieces& out) const;

private:
    static constexpr bool is_wide = std::is_same_v<Bits, Integer>;

    struct Swap {
        Bits upper;
        std::size_t distance;
    };

    bool has_reserves() const { return Planes == planes_with_pieces && has_reserves_; }
    std::size_t words() const { return is_wide ? (rows_ * stride_ + 63) / 64 : sizeof(Bits) / 8; }
    static Word low_word(const Bits& bits) {
        if constexpr (is_wide) {
            return static_cast<Word>((bits & Integer(~Word{0})).to_int128());
        } else {
            return static_cast<Word>(bits);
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
