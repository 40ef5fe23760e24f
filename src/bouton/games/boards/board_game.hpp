// Makes a Game of the rules of a board game (board_values.hpp). A part is the text of a board.
#pragma once

#include <map>

#include "bouton/games/boards/board_values.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/games/partizan_game.hpp"

namespace bouton {

template <class Rules>
class BoardGame final : public PartizanRules {
public:
    static std::unique_ptr<Game> open(const Setup& setup, Budget& budget) {
        return partizan_game(std::make_unique<BoardGame>(), setup.misere, budget);
    }

    std::string title() const override { return std::string(style.title); }
    std::string part_name() const override { return "board"; }

    std::vector<Literal> read(const std::vector<std::string>& words) const override {
        require_words(words, "a board. `bouton games` has an example");
        std::vector<Literal> boards;
        boards.reserve(words.size());
        for (const std::string& word : words) {
            boards.push_back(text_literal(Grid::read(word, style).to_string()));
        }
        return boards;
    }

    std::vector<std::string> draw(const Literal& part) const override {
        return style.is_strip ? std::vector<std::string>() : Grid::of(part.text).draw();
    }

    bool moves(const Literal& part, Player mover, const Visit& visit) const override {
        const Grid grid = Grid::of(part.text);
        const std::size_t stride = grid.columns + 1;
        const auto name = [&](const Integer& bit) {
            return cell_name(index_of(bit) / stride, index_of(bit) % stride, style.is_strip);
        };
        bool more = true;
        Rules::moves(Board<Integer>::from(grid, style), stride, mover,
                     [&](const Board<Integer>& next, const Integer& from, const Integer& to) {
                         more = more && visit(text_literal(next.onto(grid, style).to_string()),
                                              name(from) + "-" + name(to));
                     });
        return more;
    }

    Form value(const Literal& part, Forms& forms) override {
        const Grid grid = Grid::of(part.text);
        std::function<Form(const Grid&)>& valuer = valuers_[{grid.rows, grid.columns}];
        if (!valuer) {
            // No shift may be as wide as the word, not even by a row on a board that has only one.
            const std::size_t bits = std::max(grid.rows * (grid.columns + 1) - 1, grid.columns + 2);
            if (bits <= 64) {
                valuer = valuer_of<std::uint64_t>(grid, forms);
            } else {
                valuer =
                    bits <= 128 ? valuer_of<Bits128>(grid, forms) : valuer_of<Integer>(grid, forms);
            }
        }
        return valuer(grid);
    }

private:
    static constexpr BoardStyle style = Rules::style;

    template <class Bits>
    static std::function<Form(const Grid&)> valuer_of(const Grid& size, Forms& forms) {
        return
            [values = std::make_shared<BoardValues<Rules, Bits>>(size.rows, size.columns, forms)](
                const Grid& grid) { return values->value(Board<Bits>::from(grid, style)); };
    }

    std::map<std::pair<std::size_t, std::size_t>, std::function<Form(const Grid&)>> valuers_;
};

}  // namespace bouton
