// All that the board games share: a board's text, the names of its moves, and the choice of the
// narrowest bits for each of its parts. board_game.hpp supplies the rest from a game's rules.
#pragma once

#include "bouton/games/boards/board.hpp"
#include "bouton/games/text_rules.hpp"

namespace bouton::boards {

/// Any board. The planes that its game lacks are 0.
using WideBoard = Board<Integer, planes_with_herds>;

/// What the boards of one kind have in common.
struct Frame {
    std::size_t bits = 0;  ///< 64, 128, or 0 for any number.
    std::size_t rows = 0;
    std::size_t stride = 0;
    Numbers numbers{};
    bool impartial = false;
};

class BoardKind : public parts::PartRules {
public:
    using PartRules::PartRules;

    /// Requires the frame's stride.
    virtual void write(const WideBoard& board, parts::Words& out) const = 0;
};

class BoardRules : public TextRules {
public:
    BoardRules(const BoardStyle& style, Budget& budget) : style_(style), budget_(budget) {}

    std::string title() const final { return std::string(style_.title); }
    std::string part_name() const final { return "board"; }
    std::vector<Literal> read(const std::vector<std::string>& words) final;
    Literal read_text(const std::string& text) final;
    std::vector<std::string> draw(const Literal& part) final;
    std::optional<Diagram> diagram(const Literal& part) final;
    BoardStream all_boards(const BoardSize& size, bool impartial) final;
    bool moves(const Literal& part, Player mover, const Visit& visit) final;
    void add_to(parts::Sum& sum, const Literal& part) final { add(sum, part, false); }
    bool add_impartial(parts::Sum& sum, const Literal& part) final {
        add(sum, part, true);
        return true;
    }

protected:
    using StepVisit = std::function<void(const WideBoard&, const Step&)>;

    virtual void steps(const WideBoard& board, Player mover, const StepVisit& visit) const = 0;
    virtual std::vector<WideBoard> parts_of(const WideBoard& board) const = 0;
    virtual std::string_view fault(const WideBoard& board) const = 0;
    virtual std::unique_ptr<BoardKind> make_kind(const Frame& frame) const = 0;

    BoardStyle style_;

private:
    WideBoard board_of(const Grid& grid) const;
    Grid grid_of(const WideBoard& board, Grid grid) const;
    Literal checked(const Grid& grid) const;
    void add(parts::Sum& sum, const Literal& part, bool impartial);
    std::size_t kind_for(std::size_t height, std::size_t width, Numbers numbers, bool impartial);

    Budget& budget_;
    std::vector<std::pair<Frame, std::unique_ptr<BoardKind>>> kinds_;
};

}  // namespace bouton::boards
