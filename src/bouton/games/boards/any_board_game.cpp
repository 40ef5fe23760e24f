#include "bouton/games/boards/any_board_game.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/games/boards/lanes.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/search/sums/sum_search.hpp"

namespace bouton::boards {

namespace {

/// Sets bits 60 at a time, since each change to an Integer copies it.
template <class IsSet>
Integer plane_of(std::size_t length, IsSet is_set) {
    Integer plane;
    for (std::size_t end = length; end > 0;) {
        const std::size_t some = std::min<std::size_t>(end, 60);
        std::uint64_t word = 0;
        for (std::size_t i = 0; i < some; ++i) {
            word = 2 * word + (is_set(--end) ? 1 : 0);
        }
        plane = plane << some | word;
    }
    return plane;
}

struct Box {
    std::size_t top = 0;
    std::size_t left = 0;
    std::size_t height = 0;
    std::size_t width = 0;
};

Box box_of(const WideBoard& board) {
    const std::size_t top = index_of(board.cells()) / board.stride;
    Integer columns;
    for (Integer rest = board.cells(); rest != 0; rest = rest >> board.stride) {
        columns = columns | (rest & ((Integer(1) << board.stride) - 1));
    }
    return {.top = top,
            .left = index_of(columns),
            .height = length_of(board.cells()) / board.stride + 1 - top,
            .width = length_of(columns) - index_of(columns)};
}

}  // namespace

AnyBoardGame::AnyBoardGame(const Setup& setup, Budget& budget, const BoardStyle& style)
    : ValuedGame(
          {std::string(style.title), "board"},
          {.misere = setup.misere, .impartial = setup.impartial || style.is_always_impartial},
          budget),
      style_(style) {}

std::string AnyBoardGame::title() const {
    return style_.is_always_impartial ? std::string(style_.title) : ValuedGame::title();
}

WideBoard AnyBoardGame::board_of(const Grid& grid, std::size_t stride) const {
    WideBoard board{.stride = stride, .numbers = grid.numbers};
    const std::size_t planes = style_.has_herds ? planes_with_herds : 1 + style_.pieces.size();
    for (std::size_t plane = 0; plane < planes; ++plane) {
        board.planes[plane] =
            plane_of((grid.rows - 1) * stride + grid.columns, [&](std::size_t bit) {
                const std::size_t cell = bit / stride * grid.columns + bit % stride;
                if (bit % stride >= grid.columns) {
                    return false;
                }
                if (plane >= planes_with_pieces) {
                    return (grid.herds[cell] >> (plane - planes_with_pieces) & 1) != 0;
                }
                return plane == 0 ? grid.cells[cell] != style_.wall
                                  : grid.cells[cell] == style_.pieces[plane - 1];
            });
    }
    return board;
}

Part AnyBoardGame::part_of(const Literal& part) {
    const Grid grid = Grid::parse(part.text, style_);
    const auto& [frame, kind] = kind_for(of_whole_boards_, grid.rows, grid.columns, grid.numbers);
    return {kind.get(), kind->write(board_of(grid, frame.stride))};
}

Literal AnyBoardGame::literal_after(const Literal& before, Rules& rules, Position position) {
    const WideBoard board = static_cast<BoardKind&>(rules).read(position);
    Grid grid = Grid::parse(before.text, style_);
    budget().tick(std::ssize(grid.cells) / 16);
    grid.numbers = board.numbers;
    for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
        const std::size_t bit = cell / grid.columns * board.stride + cell % grid.columns;
        grid.cells[cell] = board.cells().bit(bit) ? style_.blank : style_.wall;
        for (std::size_t side = 0; side < style_.pieces.size(); ++side) {
            grid.cells[cell] =
                board.planes[1 + side].bit(bit) ? style_.pieces[side] : grid.cells[cell];
        }
        if (style_.has_herds) {
            unsigned size = 0;
            for (std::size_t plane = planes_with_herds; plane-- > planes_with_pieces;) {
                size = 2 * size + (board.planes[plane].bit(bit) ? 1 : 0);
            }
            grid.herds[cell] = static_cast<std::uint8_t>(size);
        }
    }
    return Literal::of_text(grid.to_string(style_));
}

Literal AnyBoardGame::checked(const Grid& grid) const {
    const std::string text = grid.to_string(style_);
    if (const std::string_view cause = fault(board_of(grid)); !cause.empty()) {
        throw input_error("the board {}: {}", quote(text), cause);
    }
    return Literal::of_text(text);
}

std::vector<Literal> AnyBoardGame::read(const std::vector<std::string>& words) {
    require_words(words, tr("a board. `bouton games` has an example"));
    return mapped(words, [&](const std::string& word) {
        return checked(Grid::read(word, style_, budget()));
    });
}

/// A board with no cells is no part at all.
std::vector<Literal> AnyBoardGame::read_text(const std::string& text) {
    if (text.find_first_not_of(' ', text.find(':') + 1) == std::string::npos) {
        return {};
    }
    return {checked(Grid::parse(text, style_))};
}

std::vector<std::string> AnyBoardGame::draw_part(const Literal& part) {
    return Grid::parse(part.text, style_).draw(style_);
}

std::optional<Diagram> AnyBoardGame::diagram(const Literal& part) {
    return Grid::parse(part.text, style_).diagram(style_);
}

BoardStream AnyBoardGame::all_boards(const BoardSize& size) {
    return [this, grids = GridStream(style_, size, is_variant())]() mutable {
        const Grid* grid = grids.next(budget());
        while (grid != nullptr && !fault(board_of(*grid)).empty()) {
            grid = grids.next(budget());
        }
        return grid != nullptr ? std::optional(grid->to_string(style_)) : std::nullopt;
    };
}

std::vector<MoveName> AnyBoardGame::name_move(const Literal& part, Player side, const Play& play) {
    const WideBoard board = board_of(Grid::parse(part.text, style_));
    const WideBoard wanted = board_of(Grid::parse(play.into[0].text, style_));
    std::vector<MoveName> names;
    steps(board, side, [&](const WideBoard& next, const Step& step) {
        budget().tick();
        if (next.planes != wanted.planes || next.numbers != wanted.numbers) {
            return;
        }
        std::string& label = names.emplace_back().values.emplace_back();
        for (const std::size_t cell : step.cells) {
            if (cell != Step::none) {
                label += (label.empty() ? "" : "-") +
                         cell_name(cell / board.stride, cell % board.stride, style_.is_strip);
                names.back().cells.push_back(cell - cell / board.stride);
            }
        }
        label += step.count != 0 ? fmt::format("-{}", step.count) : std::string(step.ending);
    });
    return names;
}

/// The first that will do, so that a position and those that follow it share their tables.
auto AnyBoardGame::kind_for(Kinds& kinds, std::size_t height, std::size_t width,
                            Numbers numbers) const -> const Kinds::value_type& {
    if (style_.has_reserves) {
        numbers[0] = numbers[1] = 0;
    }
    Frame frame{.rows = height, .stride = width + 1, .numbers = numbers, .traits = traits()};
    for (const std::size_t bits : {128U, 64U}) {
        // No step may be as long as the bits are wide, not even on a board of one row.
        if (const std::size_t stride = std::min((bits + 1) / height, bits - 2); stride > width) {
            frame.bits = bits;
            const bool fits_lanes = bits == 128 && height <= Lanes::rows && width < Lanes::stride;
            frame.stride = fits_lanes ? Lanes::stride : stride;
        }
    }
    const auto found = std::ranges::find_if(kinds, [&](const auto& kind) {
        const Frame& own = kind.first;
        return own.bits == frame.bits && own.rows >= height && own.stride > width &&
               own.numbers == numbers;
    });
    return found != kinds.end() ? *found : kinds.emplace_back(frame, make_kind(frame));
}

void AnyBoardGame::add_to(sums::Sum& sum, const Literal& part) {
    for (const WideBoard& piece : parts_of(board_of(Grid::parse(part.text, style_)))) {
        sum.forms().budget().tick(64);
        const Box box = box_of(piece);
        const bool turns = box.height > box.width;
        const std::size_t height = turns ? box.width : box.height;
        const std::size_t width = turns ? box.height : box.width;
        const auto& [frame, kind] = kind_for(of_pieces_, height, width, piece.numbers);
        WideBoard placed{.stride = frame.stride, .numbers = piece.numbers};
        for (std::size_t plane = 0; plane < placed.planes.size(); ++plane) {
            const Integer& bits = piece.planes[plane];
            placed.planes[plane] = plane_of(
                bits == 0 ? 0 : (height - 1) * placed.stride + width, [&](std::size_t bit) {
                    const std::size_t row = bit / placed.stride;
                    const std::size_t column = bit % placed.stride;
                    return column < width &&
                           bits.bit((box.top + (turns ? column : row)) * piece.stride + box.left +
                                    (turns ? row : column));
                });
        }
        sum.add(*kind, kind->write(placed), turns && (style_.symmetry.same & 16) == 0);
    }
}

}  // namespace bouton::boards
