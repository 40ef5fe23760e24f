// Chomp: eat a square of a bar, with all below it and to its right. Nobody may eat the top left.
//
// The shapes within a bar can be ranked, and a move only lowers the rank. So their nimbers fill a
// plain array, in order.
#include <algorithm>
#include <deque>

#include "bouton/base/wording.hpp"
#include "bouton/games/boards/grid.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/games/valued_game.hpp"
#include "bouton/search/sums/sum_search.hpp"

namespace bouton::game_list {

namespace {

/// The lengths of the rows, from the top. None is longer than the one above.
using Bar = std::vector<Word>;

constexpr std::size_t most_squares = 65'535;

Bar bar_of(const Literal& part) {
    Bar bar;
    std::ranges::transform(part.items, std::back_inserter(bar),
                           [](const Literal& row) { return row.number.small(); });
    return bar;
}

Literal literal_of_bar(std::span<const Word> bar) {
    Literal part{.kind = Literal::Kind::tuple};
    for (std::size_t row = 0; row < bar.size() && bar[row] != 0; ++row) {
        part.items.push_back(Literal::of(bar[row]));
    }
    return part;
}

/// The shapes within one bar. A position is a rank, and the rank 0, which is no shape, has no
/// moves.
class RankedShapes final : public Rules {
public:
    RankedShapes(Bar bar, Budget& budget)
        : Rules({}),
          bar_(std::move(bar)),
          offsets_(bar_.size()),
          shape_(bar_.size()),
          eaten_(bar_[0]) {
        std::vector<Integer> below(bar_[0] + 2, 1);  // shapes of the lower rows that begin shorter
        for (std::size_t row = bar_.size(); row-- > 0;) {
            std::vector<Integer> own(1);
            for (std::size_t length = 0; length <= bar_[row]; ++length) {
                own.push_back(own.back() + below[std::min(length + 1, below.size() - 1)]);
            }
            budget.require_memory(own.back() * 2, tr("the table of shapes"));
            std::ranges::transform(own, std::back_inserter(offsets_[row]), &Integer::small);
            below = std::move(own);
        }
    }

    bool holds(const Bar& bar) const {
        return bar.size() <= bar_.size() &&
               std::equal(bar.begin(), bar.end(), bar_.begin(), std::less_equal());
    }
    Word rank_of(const Bar& bar) const {
        Word rank = 0;
        for (std::size_t row = 0; row < bar.size(); ++row) {
            rank += offsets_[row][bar[row]];
        }
        return rank;
    }

    bool is_ranked() const override { return true; }
    std::shared_ptr<Rules> for_thread(Budget& /*budget*/) override { return nullptr; }
    Literal literal_of(Position rank) override { return literal_of_bar(shape_of(rank[0])); }

    /// All the lower ranks are solved by now, so it marks their values itself where it can.
    void moves(Position position, Player /*mover*/, Moves& out) override {
        const Word rank = position[0];
        Marking marking;
        out.offer_marking(marking);
        const auto mark_all = [&](const auto* codes) {
            for_each_bite(rank, [codes, marks = marking.marks,
                                 stamp = static_cast<std::uint16_t>(marking.stamp)](Word next) {
                marks[codes[next]] = stamp;
            });
        };
        if (rank > marking.keys || marking.code_bytes > 2) {
            for_each_bite(rank, [&](Word next) { out.add(next); });
        } else if (marking.code_bytes == 1) {
            mark_all(reinterpret_cast<const std::uint8_t*>(marking.codes));
        } else {
            mark_all(reinterpret_cast<const std::uint16_t*>(marking.codes));
        }
    }

private:
    template <class Visit>
    void for_each_bite(Word rank, Visit visit) {
        const Bar& shape = shape_of(rank);
        Word* const eaten = eaten_.data();  // by how much a bite in each column lowers the rank
        std::fill_n(eaten, shape[0], 0);
        for (std::size_t row = shape.size(); row-- > 0;) {
            const Word* const offsets = offsets_[row].data();
            const std::size_t length = shape[row];
            const Word whole = offsets[length];
            for (std::size_t column = row == 0 ? 1 : 0; column < length; ++column) {
                visit(rank - (eaten[column] += whole - offsets[column]));
            }
        }
    }

    /// It is quick for the rank after the last.
    const Bar& shape_of(Word rank) {
        if (rank == std::exchange(rank_, rank) + 1) {
            std::size_t row = shape_.size() - 1;
            for (; row > 0 && shape_[row] == std::min(bar_[row], shape_[row - 1]); --row) {
                shape_[row] = 0;
            }
            ++shape_[row];
            return shape_;
        }
        for (std::size_t row = 0; row < shape_.size(); ++row) {
            shape_[row] = static_cast<std::size_t>(std::ranges::upper_bound(offsets_[row], rank) -
                                                   offsets_[row].begin()) -
                          1;
            rank -= offsets_[row][shape_[row]];
        }
        return shape_;
    }

    Bar bar_;
    std::vector<std::vector<Word>> offsets_;  // what each length of each row adds to a rank
    Bar shape_;
    Word rank_ = 0;
    std::vector<Word> eaten_;
};

/// A position is the lengths of the rows.
class Chomp final : public ValuedGameWithRules {
public:
    Chomp(const Setup& setup, Budget& budget)
        : ValuedGameWithRules({.title = "Chomp",
                               .part_name = "rows",
                               .is_impartial = true,
                               .method = tr("the nimbers of all the shapes within the bar")},
                              setup, budget) {}

    Part part_of(const Literal& part) override { return {this, bar_of(part)}; }

    std::vector<Literal> read(const std::vector<std::string>& words) override {
        require_words(words, tr("a size such as 4x5, or the length of each row"));
        if (words[0].find_first_of("xX") == std::string::npos) {
            return {checked(read_numbers(words, tr("row"), 1))};
        }
        std::vector<Literal> bars;
        for (const std::string& word : words) {
            const std::size_t by = std::min(word.find_first_of("xX"), word.size() - 1);
            const Integer rows = Integer::parse(word.substr(0, by)).value_or(0);
            const Integer columns = Integer::parse(word.substr(by + 1)).value_or(0);
            if (rows < 1 || columns < 1) {
                throw input_error("expected a size such as 4x5, found {}.", quote(word));
            }
            const Integer some = std::min<Integer>(rows, most_squares + 1);
            bars.push_back(checked(std::vector(static_cast<std::size_t>(some.small()), columns)));
        }
        return bars;
    }

    std::string describe_part(const Literal& part) override {
        return fmt::format("{}", fmt::join(bar_of(part), ","));
    }

    std::vector<std::string> draw_part(const Literal& part) override {
        return grid_of(part).draw({});
    }

    std::optional<Diagram> diagram(const Literal& part) override {
        Diagram diagram = grid_of(part).diagram({.pieces = "x", .blank = 'o', .wall = ' '});
        diagram.text = describe_part(part);
        return diagram;
    }

    Literal literal_of(Position bar) override { return literal_of_bar(bar); }

    void moves(Position bar, Player /*mover*/, Moves& out) override {
        Bar next;
        for (std::size_t row = 0; row < bar.size(); ++row) {
            for (std::size_t column = row == 0 ? 1 : 0; column < bar[row]; ++column) {
                next.assign(bar.begin(), bar.begin() + static_cast<std::ptrdiff_t>(
                                                           column == 0 ? row : bar.size()));
                for (Word& lower : std::span(next).subspan(row)) {
                    lower = std::min<Word>(lower, column);
                }
                if (!out.add(next)) {
                    return;
                }
            }
        }
    }

    std::vector<MoveName> name_move(const Literal& part, Player /*side*/,
                                    const Play& play) override {
        const Bar bar = bar_of(part);
        Bar next = bar_of(play.into[0]);
        next.resize(bar.size());
        const auto row =
            static_cast<std::size_t>(std::ranges::mismatch(bar, next).in1 - bar.begin());
        return {
            {.values = {cell_name(row, next[row], false)}, .cells = {row * bar[0] + next[row]}}};
    }

    void add_to(sums::Sum& sum, const Literal& part) override {
        const Bar bar = bar_of(part);
        const auto found =
            std::ranges::find_if(ranked_, [&](const RankedShapes& one) { return one.holds(bar); });
        RankedShapes& shapes =
            found != ranked_.end() ? *found : ranked_.emplace_back(bar, budget());
        sum.add_nimber(sum.exhaustive_nimber(shapes, std::array{shapes.rank_of(bar)}));
    }

private:
    static Literal checked(const std::vector<Integer>& lengths) {
        Literal bar{.kind = Literal::Kind::tuple};
        Integer squares;
        for (const Integer& length : lengths) {
            if (!bar.items.empty() && length > bar.items.back().number) {
                throw input_error(
                    "row {} is longer than the row above it. A whole bar is written as 4x5.",
                    bar.items.size() + 1);
            }
            squares += length;
            bar.items.push_back(Literal::of(length));
        }
        if (squares < 1 || squares > most_squares) {
            throw input_error("expected a bar of 1 to {} squares.", most_squares);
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

    std::deque<RankedShapes> ranked_;
};

}  // namespace

BuiltIn chomp() {
    return {
        .name = "chomp",
        .rules = tr(
            "Eat a square of a bar, with all that lie below it and to its right. Who is left with "
            "only the top left square loses."),
        .position = tr("rows x columns; or the length of each row, from the top"),
        .example_position = {"3x4"},
        .open = BuiltIn::opener<Chomp>(),
    };
}

}  // namespace bouton::game_list
