// The values of the boards of one game and one size. A board is the sum of the connected parts of
// its live cells, and each part is valued once, wherever it lies and however it is turned.
//
// A board game is a class with
//
//     static constexpr BoardStyle style;
//     static Bits live(const Board<Bits>&, stride);          the cells that can still matter
//     static void moves(const Board<Bits>&, stride, Player, visit);    visit(next, from, to)
#pragma once

#include <algorithm>
#include <cstring>

#include "bouton/core/code_table.hpp"
#include "bouton/core/interner.hpp"
#include "bouton/games/boards/board.hpp"
#include "bouton/values/forms.hpp"

namespace bouton {

template <class Rules, class Bits>
class BoardValues {
public:
    BoardValues(std::size_t rows, std::size_t columns, Forms& forms)
        : rows_(rows),
          stride_(columns + 1),
          forms_(forms),
          codes_(forms.budget()),
          names_(forms.budget()) {
        for (std::size_t bit = 0; bit + 1 < rows * stride_; ++bit) {
            const std::size_t row = bit / stride_;
            const std::size_t column = bit % stride_;
            Images& images = images_.emplace_back();
            for (std::size_t i = 0; i < images.size() && column < columns; ++i) {
                if (const auto [height, width] = frame_of(i); row < height && column < width) {
                    const std::size_t down = i % 2 == 0 ? row : height - 1 - row;
                    const std::size_t across = i % 4 < 2 ? column : width - 1 - column;
                    images[i] = Bits(1)
                                << (i < 4 ? down * stride_ + across : across * stride_ + down);
                }
            }
        }
    }

    Form value(const Board<Bits>& board) {
        Form sum = Form::zero;
        for (Bits rest = Rules::live(board, stride_); rest != 0;) {
            Bits part = lowest_of(rest);
            for (Bits before = 0; part != before;) {
                before = part;
                part = (part | neighbours_of(part, stride_)) & rest;
            }
            rest = rest ^ part;
            sum = forms_.sum(sum, value_of_part(board.within(part)));
        }
        return sum;
    }

private:
    static constexpr BoardStyle style = Rules::style;
    static constexpr bool has_pieces = !style.pieces.empty();

    /// Image i is upside down if i has the bit 1, back to front with 2, and then transposed with 4.
    using Images = std::array<Bits, style.mirrors ? 8 : 1>;

    /// The rows and columns, from the top left corner, within which an image is mirrored.
    std::pair<std::size_t, std::size_t> frame_of(std::size_t image) const {
        const std::size_t side = std::min(rows_, stride_ - 1);
        return image < 4 ? std::pair(rows_, stride_ - 1) : std::pair(side, side);
    }

    Form value_of_part(const Board<Bits>& part) {
        const auto [image, is_negated] = least_image(part);
        const std::uint64_t key = key_of(image);
        std::uint64_t code = codes_.find(key);
        if (code == 0) {
            code = 1 + static_cast<std::uint64_t>(
                           forms_.stack().call([this, next = image] { return expand(next); }));
            codes_.set(key, code);
        }
        return is_negated ? forms_.negative(static_cast<Form>(code - 1))
                          : static_cast<Form>(code - 1);
    }

    Form expand(const Board<Bits>& part) {
        forms_.budget().count_positions();
        Sides sides(forms_.budget());
        for (const Player side : both_players) {
            Rules::moves(
                part, stride_, side,
                [&](const Board<Bits>& next, const Bits& /*from*/, const Bits& /*to*/) {
                    forms_.budget().tick(static_cast<std::int64_t>(images_.size() / 64 + 1));
                    sides[side].push_back(value(next));
                });
        }
        return sides.make(forms_);
    }

    /// Of the part in the top left corner, its mirror images and their transposes; and whether that
    /// one has the opposite value.
    std::pair<Board<Bits>, bool> least_image(const Board<Bits>& part) const {
        const std::size_t top = static_cast<std::uint32_t>(index_of(part.cells)) /
                                static_cast<std::uint32_t>(stride_) * stride_;
        std::size_t height = 0;
        Bits columns = 0;
        for (Bits rest = part.cells >> top; rest != 0; rest = rest >> stride_, ++height) {
            columns = columns | rest;
        }
        columns = columns & ((Bits(1) << stride_) - 1);
        const std::size_t left = index_of(columns);
        const std::size_t width = index_of((columns >> left) + 1);  // a connected part has no gap

        std::array<Images, has_pieces ? 3 : 1> planes{};
        for (std::size_t plane = 0; plane < planes.size(); ++plane) {
            Images all{};
            for_each_bit<Bits>((plane == 0 ? part.cells : part.pieces[plane - 1]) >> (top + left),
                               [&](const Bits& bit) {
                                   const Images& own = images_[index_of(bit)];
                                   for (std::size_t i = 0; i < all.size(); ++i) {
                                       all[i] = all[i] | own[i];
                                   }
                               });
            planes[plane] = all;
        }
        const auto image = [&](std::size_t i) {
            const std::size_t down = i % 2 == 0 ? 0 : frame_of(i).first - height;
            const std::size_t across = i % 4 < 2 ? 0 : frame_of(i).second - width;
            const std::size_t shift = i < 4 ? down * stride_ + across : across * stride_ + down;
            if constexpr (has_pieces) {
                return Board<Bits>{planes[0][i] >> shift,
                                   {planes[1][i] >> shift, planes[2][i] >> shift}};
            } else {
                return Bits(planes[0][i] >> shift);
            }
        };
        const auto least_from = [&](std::size_t i) {
            return style.mirrors ? std::min(std::min(image(i), image(i + 1)),
                                            std::min(image(i + 2), image(i + 3)))
                                 : image(i);
        };
        const auto upright = least_from(0);
        const bool turns = style.mirrors && style.transposed != BoardStyle::Transposed::unrelated &&
                           std::max(height, width) <= frame_of(4).first;
        const auto turned = turns ? least_from(4) : upright;
        return {Board<Bits>{std::min(upright, turned)},
                turned < upright && style.transposed == BoardStyle::Transposed::negated};
    }

    std::uint64_t key_of(const Board<Bits>& image) {
        if constexpr (std::is_same_v<Bits, Integer>) {
            return names_.intern(image.cells.to_string(16) + " " + image.pieces[0].to_string(16) +
                                 " " + image.pieces[1].to_string(16));
        } else if constexpr (sizeof(Bits) == 8 && !has_pieces) {
            return image.cells;
        } else {
            const std::size_t bytes = (images_.size() + 7) / 8;
            std::array<char, 3 * sizeof(Bits)> text{};
            std::memcpy(text.data(), &image.cells, sizeof(Bits));
            std::memcpy(text.data() + bytes, image.pieces.data(), sizeof(Bits));
            std::memcpy(text.data() + 2 * bytes, &image.pieces[1], sizeof(Bits));
            return names_.intern({text.data(), has_pieces ? 3 * bytes : bytes});
        }
    }

    std::size_t rows_;
    std::size_t stride_;
    Forms& forms_;
    std::vector<Images> images_;  // of each bit
    CodeTable codes_;             // 1 + the form
    Interner names_;
};

}  // namespace bouton
