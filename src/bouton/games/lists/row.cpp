// Take the number at either end of a row, and score it.
//
// Theorem: if a number is at least as large as both its neighbours, the three may
// be replaced by the neighbours' sum less that number. For who takes one neighbour offers the
// middle, and then gets the other. When no such number is left the row falls and then rises, and it
// is best to take the larger end each time.
#include <algorithm>
#include <numeric>

#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/games/lists/list_game.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/games/position_text.hpp"

namespace bouton::game_list {

namespace {

List fused(const List& row) {
    List rest;
    for (const Integer& number : row) {
        rest.push_back(number);
        while (rest.size() >= 3 && rest.end()[-3] <= rest.end()[-2] &&
               rest.end()[-2] >= rest.back()) {
            rest.end()[-3] += rest.back() - rest.end()[-2];
            rest.resize(rest.size() - 2);
        }
    }
    return rest;
}

class NumbersInARow final : public ListGame {
public:
    NumbersInARow(const Setup& setup, Budget& budget)
        : ListGame({.title = tr_later("Numbers in a row"),
                    .signature = {.names = {"row"}, .takes_entries = true},
                    .scoring = true,
                    .shape = Figure::Shape::numbers},
                   setup.misere, budget) {}

    List read(const std::vector<std::string>& words) const override {
        require_words(words, tr("the numbers of the row, as in 4 5 1 3"));
        return read_numbers(words, tr("number"), std::nullopt);
    }

    bool options(const List& row, const ListVisit& visit) const override {
        const bool ends_differ = std::ranges::adjacent_find(row, std::not_equal_to()) != row.end();
        return row.empty() || (visit({row.begin() + 1, row.end()}) &&
                               (!ends_differ || visit({row.begin(), row.end() - 1})));
    }

    Integer pot(const List& row) const override {
        return std::accumulate(row.begin(), row.end(), Integer());
    }

    std::string reason() const override {
        return tr(
            "the theorem that a peak and its two neighbours act as one number, and that a row "
            "without a peak is best taken greedily");
    }

    Integer value(const List& row) override {
        List rest = fused(row);
        std::ranges::sort(rest);
        return std::accumulate(
            rest.begin(), rest.end(), Integer(),
            [](const Integer& margin, const Integer& next) { return next - margin; });
    }

    std::string text_of(const List& row) const override { return numbers_text(row, "numbers"); }

    MoveName name_move(const List& row, const List& next) const override {
        const bool left = std::equal(next.begin(), next.end(), row.begin() + 1);
        return {left ? Action::take_from_left : Action::take_from_right,
                {(left ? row.front() : row.back()).to_string()}};
    }

    std::vector<std::string> lesson(const List& row, std::size_t /*most*/) override {
        const std::string idea =
            tr("Where b is at least its neighbours a and c, who takes one neighbour gives up b and "
               "gets the other. So the three act as the one number a - b + c. With every such peak "
               "fused, the row is:");
        return {idea, "", "  " + describe_numbers(fused(row)), "",
                tr("Its largest number is always at an end. Taking those in turn gives the "
                   "mover a margin of {}.",
                   value(row))};
    }
};

}  // namespace

BuiltIn row() {
    return {
        .name = "row",
        .rules = tr("Take the number at either end of a row, and score it. The larger total wins."),
        .position = tr("the numbers, which may be negative"),
        .example_position = {"4", "5", "1", "3", "-2", "7"},
        .open = BuiltIn::opener<NumbersInARow>(),
    };
}

}  // namespace bouton::game_list
