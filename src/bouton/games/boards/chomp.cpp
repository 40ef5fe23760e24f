// Chomp: eat a square of a bar, with all below it and to its right. Nobody may eat the top left.
//
// The shapes within a bar can be ranked, and a move only lowers the rank. So their nimbers fill a
// plain array, in order.
#include <fmt/format.h>

#include <algorithm>

#include "bouton/platform/pages.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/games/boards/grid.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/games/numbers.hpp"

namespace bouton {

namespace {

/// The lengths of the rows, from the top. None is longer than the one above.
using Bar = std::vector<std::size_t>;

constexpr std::size_t most_squares = 65'535;

class BarTable {
public:
    BarTable(Bar bar, Budget& budget) : bar_(std::move(bar)), offsets_(bar_.size()) {
        std::vector<Integer> below(bar_[0] + 2, 1);  // shapes of the lower rows that begin shorter
        for (std::size_t row = bar_.size(); row-- > 0;) {
            std::vector<Integer> own(1);
            for (std::size_t length = 0; length <= bar_[row]; ++length) {
                own.push_back(own.back() + below[std::min(length + 1, below.size() - 1)]);
            }
            budget.require_memory(own.back() * 2, "the table of shapes");
            std::ranges::transform(own, std::back_inserter(offsets_[row]), &Integer::small);
            below = std::move(own);
        }
        nimbers_ = Pages(budget, 2 * offsets_[0].back());
        fill(budget);
    }

    bool holds(const Bar& bar) const {
        return bar.size() <= bar_.size() &&
               std::equal(bar.begin(), bar.end(), bar_.begin(), std::less_equal());
    }

    std::uint16_t nimber(const Bar& bar) const {
        std::size_t rank = 0;
        for (std::size_t row = 0; row < bar.size(); ++row) {
            rank += offsets_[row][bar[row]];
        }
        return nimbers_.as<std::uint16_t>()[rank];
    }

private:
    void fill(Budget& budget) {
        auto* const nimbers = nimbers_.as<std::uint16_t>();
        const std::size_t total = offsets_[0].back();
        const auto began = Budget::Clock::now();
        std::vector<std::size_t> seen(bar_.size() * bar_[0] + 1);
        std::vector<std::size_t> eaten(
            bar_[0]);  // by how much a bite in each column lowers the rank
        Bar shape(bar_.size());
        shape[0] = 1;
        std::size_t work = 0;
        for (std::size_t rank = offsets_[0][1]; rank < total; ++rank, advance(shape)) {
            std::fill_n(eaten.begin(), shape[0], 0);
            for (std::size_t row = shape.size(); row-- > 0;) {
                const std::size_t* const offsets = offsets_[row].data();
                const std::size_t length = shape[row];
                const std::size_t whole = offsets[length];
                for (std::size_t column = row == 0 ? 1 : 0; column < length; ++column) {
                    eaten[column] += whole - offsets[column];
                    seen[nimbers[rank - eaten[column]]] = rank;
                }
                work += length + 1;
            }
            std::uint16_t mex = 0;
            for (; seen[mex] == rank; ++mex) {
            }
            nimbers[rank] = mex;
            if (work > 1 << 22) {
                work = 0;
                budget.advance(rank, total, began);
            }
        }
        budget.advance(total, total, Budget::Clock::now());
        budget.count_positions(total);
    }

    void advance(Bar& shape) const {
        std::size_t row = shape.size() - 1;
        for (; row > 0 && shape[row] == std::min(bar_[row], shape[row - 1]); --row) {
            shape[row] = 0;
        }
        ++shape[row];
    }

    Bar bar_;
    std::vector<std::vector<std::size_t>> offsets_;  // what each length of each row adds to a rank
    Pages nimbers_;
};

class Chomp final : public TextRules {
public:
    std::string title() const override { return "Chomp"; }
    std::string part_name() const override { return "rows"; }
    bool is_impartial() const override { return true; }
    std::string method() const override { return "the nimbers of all the shapes within the bar"; }

    std::vector<Literal> read(const std::vector<std::string>& words) override {
        require_words(words, "a size such as 4x5, or the length of each row");
        if (words[0].find_first_of("xX") == std::string::npos) {
            return {checked(read_numbers(words, "row", 1))};
        }
        std::vector<Literal> bars;
        for (const std::string& word : words) {
            const std::size_t by = std::min(word.find_first_of("xX"), word.size() - 1);
            const Integer rows = Integer::parse(word.substr(0, by)).value_or(0);
            const Integer columns = Integer::parse(word.substr(by + 1)).value_or(0);
            if (rows < 1 || columns < 1) {
                throw InputError(
                    fmt::format("expected a size such as 4x5, found {}.", quote(word)));
            }
            const Integer some = std::min<Integer>(rows, most_squares + 1);
            bars.push_back(checked(std::vector(static_cast<std::size_t>(some.small()), columns)));
        }
        return bars;
    }

    std::string describe(const Literal& part) override {
        return fmt::format("{}", fmt::join(bar_of(part), ","));
    }

    std::vector<std::string> draw(const Literal& part) override { return grid_of(part).draw({}); }

    std::optional<Diagram> diagram(const Literal& part) override {
        Diagram diagram = grid_of(part).diagram({.pieces = "x", .blank = 'o', .wall = ' '});
        diagram.text = describe(part);
        return diagram;
    }

    bool moves(const Literal& part, Player /*mover*/, const Visit& visit) override {
        const Bar bar = bar_of(part);
        for (std::size_t row = 0; row < bar.size(); ++row) {
            for (std::size_t column = row == 0 ? 1 : 0; column < bar[row]; ++column) {
                Literal next = part;
                next.items.resize(column == 0 ? row : bar.size());
                for (Literal& lower : std::span(next.items).subspan(row)) {
                    lower.number = std::min<Integer>(lower.number, column);
                }
                if (!visit(next, boards::cell_name(row, column, false))) {
                    return false;
                }
            }
        }
        return true;
    }

    void add_to(parts::Sum& sum, const Literal& part) override {
        const Bar bar = bar_of(part);
        auto table =
            std::ranges::find_if(tables_, [&](const BarTable& one) { return one.holds(bar); });
        if (table == tables_.end()) {
            table = tables_.emplace(table, bar, sum.forms().budget());
        }
        sum.add_nimber(table->nimber(bar));
    }

private:
    static Literal checked(const std::vector<Integer>& lengths) {
        Literal bar{.kind = Literal::Kind::tuple};
        Integer squares;
        for (const Integer& length : lengths) {
            if (!bar.items.empty() && length > bar.items.back().number) {
                throw InputError(fmt::format(
                    "row {} is longer than the row above it. A whole bar is written as 4x5.",
                    bar.items.size() + 1));
            }
            squares += length;
            bar.items.push_back(Literal::of(length));
        }
        if (squares < 1 || squares > most_squares) {
            throw InputError(fmt::format("expected a bar of 1 to {} squares.", most_squares));
        }
        return bar;
    }

    static boards::Grid grid_of(const Literal& part) {
        const Bar bar = bar_of(part);
        boards::Grid grid{.rows = bar.size(), .columns = bar[0]};
        for (const std::size_t length : bar) {
            grid.cells.append(length, 'o').append(bar[0] - length, ' ');
        }
        grid.cells[0] = 'x';
        return grid;
    }

    static Bar bar_of(const Literal& part) {
        Bar bar;
        std::ranges::transform(part.items, std::back_inserter(bar),
                               [](const Literal& row) { return row.number.small(); });
        return bar;
    }

    std::vector<BarTable> tables_;
};

}  // namespace

namespace game_list {

BuiltIn chomp() {
    return {
        .name = "chomp",
        .rules =
            "Eat a square of a bar, with all that lie below it and to its right. Who is left with "
            "only the top left square loses.",
        .position = "rows x columns; or the length of each row, from the top",
        .example_position = {"3x4"},
        .text_rules = [](const Parameters& /*parameters*/,
                         Budget& /*budget*/) { return std::make_unique<Chomp>(); },
    };
}

}  // namespace game_list

}  // namespace bouton
