// Domineering boards as layers (search/sums/layered.hpp). For Left those are the rows, since Right
// never plays in two of them. For Right they are the columns, which are then laid flat.
#pragma once

#include "bouton/games/boards/board_game.hpp"
#include "bouton/search/sums/layered.hpp"

namespace bouton::boards {

/// Of 16 by 16 bits, with four rows to a word. Two of its quarters change places, then two quarters
/// of each quarter, and so on.
inline std::array<Word, 4> transposed(std::array<Word, 4> rows) {
    const auto exchange = [](Word& upper, Word& lower, unsigned distance, Word mask) {
        const Word change = (upper >> distance ^ lower) & mask;
        upper ^= change << distance;
        lower ^= change;
    };
    exchange(rows[0], rows[2], 8, 0x00ff'00ff'00ff'00ff);
    exchange(rows[1], rows[3], 8, 0x00ff'00ff'00ff'00ff);
    exchange(rows[0], rows[1], 4, 0x0f0f'0f0f'0f0f'0f0f);
    exchange(rows[2], rows[3], 4, 0x0f0f'0f0f'0f0f'0f0f);
    for (Word& word : rows) {
        exchange(word, word, 30, 0x0000'0000'cccc'cccc);
        exchange(word, word, 15, 0x0000'aaaa'0000'aaaa);
    }
    return rows;
}

/// `Moving` has to give an appeal() too.
template <class Moving, class Bits>
class LayeredKind final : public KindOf<Moving, Bits>, public sums::Layered {
public:
    using KindOf<Moving, Bits>::KindOf;

    /// Slabs of two layers take a few thousand forms, and slabs of three a few hundred thousand.
    std::size_t thickness(Position piece) override {
        constexpr int least_for_two = 49;
        constexpr int least_for_three = 73;
        constexpr std::size_t widest_for_three = 10;
        const int cells = count_of(this->shapes().read(piece).cells());
        Layers columns;
        if (cells < least_for_two || !layers(piece, Player::right, columns)) {
            return 0;
        }
        return cells >= least_for_three && columns[widest_for_three] == 0 ? 3 : 2;
    }

    std::optional<std::size_t> layers(Position position, Player side, Layers& out) override {
        const std::size_t stride = this->shapes().stride();
        if (this->shapes().rows() < thickest || this->shapes().rows() >= stride) {
            return std::nullopt;
        }
        const Word mask = (Word{1} << stride) - 1;
        Bits rest = Moving::simplified(this->shapes().read(position)).cells();
        std::array<Word, 4> packed{};
        Word all = 0;
        std::size_t rows = 0;
        for (Word& word : packed) {
            for (unsigned shift = 0; shift < 64 && rest != 0; shift += 16, ++rows) {
                const Word row = static_cast<Word>(rest) & mask;
                all |= row;
                word |= row << shift;
                rest >>= stride % 64;
            }
        }
        if (rest != 0 || all >> most_layers != 0) {
            return std::nullopt;
        }
        out = std::bit_cast<Layers>(side == Player::left ? packed : transposed(packed));
        return side == Player::left ? rows : length_of(all);
    }

    void split_slab(Word slab, sums::Pieces& out) override {
        typename KindOf<Moving, Bits>::Own board{.stride = this->shapes().stride()};
        for (std::size_t row = 0; slab != 0; ++row, slab >>= 16) {
            board.planes[0] |= Bits{static_cast<Layer>(slab)} << row * board.stride;
        }
        this->shapes().write(board, [&](Position position) { this->split(position, out); });
    }

    std::int64_t appeal(Position position, Player side) override {
        return Moving::appeal(this->shapes().read(position), side);
    }
};

}  // namespace bouton::boards
