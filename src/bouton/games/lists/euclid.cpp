// The game of Euclid: subtract a multiple of the smaller number from the larger. Who makes a zero
// wins.
//
// Theorem (Cole and Davie, 1969): the mover wins exactly when the numbers are equal, or the larger
// is more than phi times the smaller. In integers that is b^2 > a b + a^2.
//
// The options of (a, q a + r) are (a, r) and the q - 1 pairs between, each of which has all the
// lower ones as options. So its Grundy value is q if that is above the value of (a, r), and
// otherwise q - 1.
#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/games/lists/list_game.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/games/position_text.hpp"

namespace bouton::game_list {

namespace {

std::size_t larger_of(const List& pair) { return pair[0] > pair[1] ? 0 : 1; }

class Euclid final : public ListGame {
public:
    Euclid(const Setup& setup, Budget& budget)
        : ListGame({.title = tr_later("Euclid's game"), .signature = {.names = {"a", "b"}}},
                   setup.misere, budget) {}

    List read(const std::vector<std::string>& words) const override {
        return read_two_numbers(words, tr("number"));
    }

    bool options(const List& pair, const ListVisit& visit) const override {
        const std::size_t larger = larger_of(pair);
        const Integer& smaller = pair[1 - larger];
        List next = pair;
        for (next[larger] = smaller == 0 ? pair[larger] : pair[larger] % smaller;
             next[larger] < pair[larger]; next[larger] += smaller) {
            if (!visit(next)) {
                return false;
            }
        }
        return true;
    }

    std::string reason() const override {
        return tr(
            "Cole and Davie's theorem: the mover wins exactly when the numbers are equal, or "
            "their ratio is above the golden ratio");
    }

    bool wins(const List& pair) override {
        const auto& [a, b] = std::minmax(pair[0], pair[1]);
        return a != 0 && (a == b || b * b > a * (a + b));
    }

    Integer value(const List& pair) override {
        List quotients;
        for (Integer a = std::min(pair[0], pair[1]), b = std::max(pair[0], pair[1]); a != 0;) {
            budget().tick(static_cast<std::int64_t>(b.bit_length() / 1024 + 1));
            auto [quotient, remainder] = divmod(b, a);
            quotients.push_back(std::move(quotient));
            b = std::exchange(a, std::move(remainder));
        }
        Integer found;
        for (auto quotient = quotients.rbegin(); quotient != quotients.rend(); ++quotient) {
            found = *quotient > found ? *quotient : *quotient - 1;
        }
        return found;
    }

    void winning_moves(const List& pair, const ListVisit& visit) override {
        options(pair, [&](const List& next) {
            const bool leaves_a_win = wins(next);
            if (!leaves_a_win) {
                visit(next);
            }
            return leaves_a_win;
        });
    }

    std::string text_of(const List& pair) const override { return numbers_text(pair, "numbers"); }

    MoveName name_move(const List& pair, const List& next) const override {
        const std::size_t larger = larger_of(pair);
        const Integer& smaller = pair[1 - larger];
        return {Action::subtract,
                {((pair[larger] - next[larger]) / smaller).to_string(), smaller.to_string()}};
    }

    std::vector<std::string> lesson(const List& pair, std::size_t /*most*/) override {
        const auto& [a, b] = std::minmax(pair[0], pair[1]);
        if (a == 0 || a == b) {
            return {a == 0 ? tr("A number is 0, so the game is over.")
                           : tr("The numbers are equal.")};
        }
        const std::string idea =
            tr("If the ratio of the larger number b to the smaller a is below the golden ratio, "
               "there is just one move, and it takes the ratio above. From above, one move "
               "makes a zero or takes it below again. The ratio is above when b b > a (a + b):");
        return {idea,
                "",
                fmt::format("  b b       = {}", b * b),
                fmt::format("  a (a + b) = {}", a * (a + b)),
                "",
                wins(pair) ? tr("It is above.") : tr("It is below.")};
    }
};

}  // namespace

BuiltIn euclid() {
    return {
        .name = "euclid",
        .rules = tr(
            "Subtract a multiple of the smaller number from the larger, without going below 0. Who "
            "makes a zero wins."),
        .position = tr("the two numbers"),
        .example_position = {"13", "97"},
        .open = BuiltIn::opener<Euclid>(),
        .code = plain_rules("euclid"),
    };
}

}  // namespace bouton::game_list
