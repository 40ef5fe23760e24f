// All that the board games share: a board's text, the names of its moves, and the choice of the
// narrowest bits for each of its parts. board_game.hpp supplies the rest from a game's rules.
#pragma once

#include "bouton/games/boards/board.hpp"
#include "bouton/games/valued_game.hpp"

namespace bouton::boards {

/// Any board. The planes that its game lacks are 0.
using WideBoard = Board<Integer, planes_with_herds>;

/// What the boards of one kind have in common.
struct Frame {
    std::size_t bits = 0;  ///< 64, 128, or 0 for any number.
    std::size_t rows = 0;
    std::size_t stride = 0;
    Numbers numbers{};
    Traits traits{};
};

/// The Rules of the boards of one frame.
class BoardKind : public Rules {
public:
    using Rules::Rules;

    /// These have the frame's stride.
    virtual std::vector<Word> write(const WideBoard& board) const = 0;
    virtual WideBoard read(Position position) const = 0;

    /// Only the game can draw a board, so this gives just its cells in play.
    Literal literal_of(Position position) final { return Literal::of(read(position).cells()); }
};

class AnyBoardGame : public ValuedGame {
public:
    AnyBoardGame(const Setup& setup, Budget& budget, const BoardStyle& style);

    std::string title() const final;
    std::vector<Literal> read_text(const std::string& text) final;
    std::optional<Diagram> diagram(const Literal& part) final;
    BoardStream all_boards(const BoardSize& size) final;
    /// The whole board, as it lies.
    Part part_of(const Literal& part) final;
    Literal literal_after(const Literal& before, Rules& rules, Position position) final;
    /// Each of its pieces, in the narrowest frame that holds it.
    void add_to(sums::Sum& sum, const Literal& part) final;

protected:
    using StepVisit = std::function<void(const WideBoard&, const Step&)>;

    virtual void steps(const WideBoard& board, Player mover, const StepVisit& visit) const = 0;
    virtual std::vector<WideBoard> parts_of(const WideBoard& board) const = 0;
    virtual std::string_view fault(const WideBoard& board) const = 0;
    virtual std::unique_ptr<BoardKind> make_kind(const Frame& frame) const = 0;

    BoardStyle style_;

private:
    using Kinds = std::vector<std::pair<Frame, std::unique_ptr<BoardKind>>>;

    std::vector<Literal> read(const std::vector<std::string>& words) final;
    std::vector<std::string> draw_part(const Literal& part) final;
    std::vector<MoveName> name_move(const Literal& part, Player side, const Play& play) final;

    WideBoard board_of(const Grid& grid, std::size_t stride) const;
    WideBoard board_of(const Grid& grid) const { return board_of(grid, grid.columns + 1); }
    Literal checked(const Grid& grid) const;
    const Kinds::value_type& kind_for(Kinds& kinds, std::size_t height, std::size_t width,
                                      Numbers numbers) const;

    Kinds of_pieces_;  // which are never higher than they are wide
    Kinds of_whole_boards_;
};

}  // namespace bouton::boards
