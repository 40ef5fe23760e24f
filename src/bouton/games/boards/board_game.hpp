// Makes a built-in game of the rules of a board game (PlainRules in board.hpp) and its style.
#pragma once

#include <algorithm>

#include "bouton/games/boards/any_board_game.hpp"
#include "bouton/games/boards/shapes.hpp"

namespace bouton::boards {

template <class Moving, class Board, class Visit>
void for_each_piece(const Board& whole, Visit visit) {
    using Bits = Board::Bits;
    const Board board = Moving::simplified(whole);
    for (Bits rest = board.cells(); rest != 0;) {
        const Bits part = closure_of(lowest_of(rest), [&](const Bits& bits) -> Bits {
            return Moving::joined(board, bits) & rest;
        });
        rest = rest ^ part;
        visit(board.within(part));
    }
}

template <class ToBits, std::size_t ToPlanes, class Bits, std::size_t Planes>
Board<ToBits, ToPlanes> converted(const Board<Bits, Planes>& board) {
    Board<ToBits, ToPlanes> result{.stride = board.stride, .numbers = board.numbers};
    for (std::size_t plane = 0; plane < std::min(Planes, ToPlanes); ++plane) {
        if constexpr (std::is_same_v<ToBits, Bits>) {
            result.planes[plane] = board.planes[plane];
        } else if constexpr (std::is_same_v<ToBits, Integer>) {
            const Bits128 bits = board.planes[plane];
            result.planes[plane] =
                Integer(static_cast<Word>(bits >> 64)) << 64 | Integer(static_cast<Word>(bits));
        } else {
            const auto high = static_cast<Bits128>((board.planes[plane] >> 1).to_int128());
            result.planes[plane] = static_cast<ToBits>(2 * high + board.planes[plane].bit(0));
        }
    }
    return result;
}

template <class Moving, class Bits>
class KindOf : public BoardKind {
public:
    using Own = Board<Bits, Moving::planes>;

    KindOf(const BoardStyle& style, const Frame& frame)
        : BoardKind(frame.traits,
                    {.is_known = true,
                     .small = frame.traits.partizan ? style.small : style.small_impartial,
                     .worth_of_weight = style.eagerness * Estimate::one / 256}),
          shapes_(style, !frame.traits.partizan, frame.rows, frame.stride, frame.numbers) {}

    std::vector<Word> write(const WideBoard& board) const override {
        std::vector<Word> words;
        shapes_.write(converted<Bits, Moving::planes>(board),
                      [&](Position all) { words.assign(all.begin(), all.end()); });
        return words;
    }
    WideBoard read(Position position) const override {
        return converted<Integer, planes_with_herds>(shapes_.read(position));
    }

    void moves(Position position, Player mover, Moves& out) override {
        const Own board = shapes_.read(position);
        bool more = true;
        for (int turn = traits().partizan ? 1 : 2; turn > 0; --turn, mover = opponent(mover)) {
            Moving::moves(board, mover, [&](const Own& next, const Step& /*step*/) {
                shapes_.write(next, [&](Position words) { more = more && out.add(words); });
            });
        }
    }

    void split(Position position, sums::Pieces& out) override {
        for_each_piece<Moving>(shapes_.read(position), [&](Own piece) {
            if (const auto weight = static_cast<Word>(weight_of(piece)); weight != 0) {
                shapes_.write_least(piece, weight, out);
            }
        });
    }

    Estimate estimate(Position position) override {
        return Moving::estimate(shapes_.read(position));
    }

    Estimate glance(Position position) override {
        if constexpr (requires(Own board) { Moving::glance(board); }) {
            return Moving::glance(shapes_.read(position));
        }
        return estimate(position);
    }

    std::int64_t lead_moving_first(Position position, Player side) override {
        if constexpr (requires(Own board) { Moving::estimate_for(board, side); }) {
            return Moving::estimate_for(shapes_.read(position), side).left_first;
        }
        return -Estimate::unknown;
    }

protected:
    const Shapes<Bits, Moving::planes>& shapes() const { return shapes_; }

private:
    int weight_of(const Own& piece) const {
        if constexpr (requires { Moving::impartial_weight(piece); }) {
            if (!traits().partizan) {
                return Moving::impartial_weight(piece);
            }
        }
        return Moving::weight(piece);
    }

    Shapes<Bits, Moving::planes> shapes_;
};

/// `Narrow` makes the rules of the boards that fit 64 or 128 bits.
template <class Moving, template <class, class> class Narrow = KindOf>
class BoardGame final : public AnyBoardGame {
public:
    using AnyBoardGame::AnyBoardGame;

private:
    using Own = Board<Integer, Moving::planes>;

    static Own own(const WideBoard& board) { return converted<Integer, Moving::planes>(board); }
    static WideBoard wide(const Own& board) { return converted<Integer, planes_with_herds>(board); }

    void steps(const WideBoard& board, Player mover, const StepVisit& visit) const override {
        Moving::moves(own(board), mover,
                      [&](const Own& next, const Step& step) { visit(wide(next), step); });
    }
    std::vector<WideBoard> parts_of(const WideBoard& board) const override {
        std::vector<WideBoard> pieces;
        for_each_piece<Moving>(own(board),
                               [&](const Own& piece) { pieces.push_back(wide(piece)); });
        return pieces;
    }
    std::string_view fault(const WideBoard& board) const override {
        return Moving::fault(own(board));
    }
    std::unique_ptr<BoardKind> make_kind(const Frame& frame) const override {
        switch (frame.bits) {
            case 64: return std::make_unique<Narrow<Moving, std::uint64_t>>(style_, frame);
            case 128: return std::make_unique<Narrow<Moving, Bits128>>(style_, frame);
            default: return std::make_unique<KindOf<Moving, Integer>>(style_, frame);
        }
    }
};

}  // namespace bouton::boards
