// Makes a built-in game of the rules of a board game (PlainRules in board.hpp) and its style.
#pragma once

#include <algorithm>

#include "bouton/games/boards/board_rules.hpp"
#include "bouton/games/boards/shapes.hpp"
#include "bouton/games/built_in.hpp"

namespace bouton::boards {

template <class Rules, class Board, class Visit>
void for_each_piece(const Board& whole, Visit visit) {
    using Bits = Board::Bits;
    const Board board = Rules::simplified(whole);
    for (Bits rest = board.cells(); rest != 0;) {
        const Bits part = closure_of(lowest_of(rest), [&](const Bits& bits) -> Bits {
            return Rules::joined(board, bits) & rest;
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
        } else {
            const auto high = static_cast<Bits128>((board.planes[plane] >> 1).to_int128());
            result.planes[plane] = static_cast<ToBits>(2 * high + board.planes[plane].bit(0));
        }
    }
    return result;
}

template <class Rules, class Bits>
class KindOf final : public BoardKind {
public:
    using Own = Board<Bits, Rules::planes>;

    KindOf(const BoardStyle& style, const Frame& frame)
        : BoardKind({.impartial = frame.impartial,
                     .small = frame.impartial ? style.small_impartial : style.small,
                     .worth_of_weight = style.eagerness * Estimate::one / 256}),
          shapes_(style, frame.impartial, frame.rows, frame.stride, frame.numbers) {}

    void write(const WideBoard& board, parts::Words& out) const override {
        shapes_.write(converted<Bits, Rules::planes>(board), 0, out);
    }

    void moves(const parts::Word* part, Player mover, parts::Words& out) const override {
        const Own board = shapes_.read(part);
        const parts::Word head = parts::Head::of(parts::Head::kind(*part), 0);
        for (int turn = facts().impartial ? 2 : 1; turn > 0; --turn, mover = opponent(mover)) {
            Rules::moves(board, mover, [&](const Own& next, const Step& /*step*/) {
                shapes_.write(next, head, out);
            });
        }
    }

    void split(const parts::Word* position, parts::Words& out) const override {
        for_each_piece<Rules>(shapes_.read(position), [&](Own piece) {
            if (const auto weight = static_cast<parts::Word>(weight_of(piece)); weight != 0) {
                shapes_.write_least(piece, parts::Head::of(parts::Head::kind(*position), 0, weight),
                                    out);
            }
        });
    }

    Estimate estimate(const parts::Word* position) const override {
        return Rules::estimate(shapes_.read(position));
    }

    Estimate glance(const parts::Word* position) const override {
        if constexpr (requires(Own board) { Rules::glance(board); }) {
            return Rules::glance(shapes_.read(position));
        }
        return estimate(position);
    }

    std::int64_t lead_moving_first(const parts::Word* position, Player side) const override {
        if constexpr (requires(Own board) { Rules::estimate_for(board, side); }) {
            return Rules::estimate_for(shapes_.read(position), side).left_first;
        }
        return -Estimate::unknown;
    }

private:
    int weight_of(const Own& piece) const {
        if constexpr (requires { Rules::impartial_weight(piece); }) {
            if (facts().impartial) {
                return Rules::impartial_weight(piece);
            }
        }
        return Rules::weight(piece);
    }

    Shapes<Bits, Rules::planes> shapes_;
};

template <class Rules>
class BoardGame final : public BoardRules {
public:
    using BoardRules::BoardRules;

private:
    using Own = Board<Integer, Rules::planes>;

    static Own own(const WideBoard& board) { return converted<Integer, Rules::planes>(board); }
    static WideBoard wide(const Own& board) { return converted<Integer, planes_with_herds>(board); }

    void steps(const WideBoard& board, Player mover, const StepVisit& visit) const override {
        Rules::moves(own(board), mover,
                     [&](const Own& next, const Step& step) { visit(wide(next), step); });
    }
    std::vector<WideBoard> parts_of(const WideBoard& board) const override {
        std::vector<WideBoard> pieces;
        for_each_piece<Rules>(own(board), [&](const Own& piece) { pieces.push_back(wide(piece)); });
        return pieces;
    }
    std::string_view fault(const WideBoard& board) const override {
        return Rules::fault(own(board));
    }
    std::unique_ptr<BoardKind> make_kind(const Frame& frame) const override {
        switch (frame.bits) {
            case 64: return std::make_unique<KindOf<Rules, std::uint64_t>>(style_, frame);
            case 128: return std::make_unique<KindOf<Rules, Bits128>>(style_, frame);
            default: return std::make_unique<KindOf<Rules, Integer>>(style_, frame);
        }
    }
};

/// For BuiltIn::text_rules.
template <class Rules>
BuiltIn::MakeRules rules_of(const BoardStyle& style) {
    return [style](const Parameters& /*parameters*/, Budget& budget) {
        return std::make_unique<BoardGame<Rules>>(style, budget);
    };
}

}  // namespace bouton::boards
