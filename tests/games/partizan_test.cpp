// The values that come from splitting, symmetry and the colon principle, against whole positions.
#include <gtest/gtest.h>

#include "bouton/games/built_in.hpp"
#include "bouton/values/notation.hpp"
#include "support/random.hpp"

namespace bouton {
namespace {

void expect_plain_values(const std::string& name,
                         const std::function<std::string(Random&)>& position) {
    Random random(1);
    Budget budget;
    const std::unique_ptr<Family> family = built_in_family(built_in_game(name), false, budget);
    Game& game = family->open({});
    for (int i = 0; i < 28; ++i) {
        const State state{.parts = game.read_position({position(random)})};
        const auto text = [&](Solver& solver) {
            const Valued found = solver.value(state);
            return Notation(found.forms).write(found.form);
        };
        ASSERT_EQ(text(*game.theorem()), text(game.search())) << game.describe(state);
        ASSERT_EQ(game.theorem()->outcome(state), game.search().outcome(state));
    }
}

/// A few cells, in a corner of a board that may need any width of word.
std::string board(Random& random, std::string_view letters, char filler) {
    const auto [rows, columns] = std::array<std::pair<std::uint64_t, std::uint64_t>, 7>{
        {{3, 4}, {4, 3}, {2, 6}, {1, 62}, {13, 4}, {3, 42}, {4, 36}}}[random.below(7)];
    std::string text;
    for (std::uint64_t row = rows; row-- > 0;) {
        for (std::uint64_t column = columns; column-- > 0;) {
            text += row < 3 && column < 12 / std::min<std::uint64_t>(rows, 3)
                        ? letters[random.below(letters.size())]
                        : filler;
        }
        text += row > 0 ? "|" : "";
    }
    return text;
}

TEST(Partizan, Domineering) {
    expect_plain_values("domineering", [](Random& random) { return board(random, ".....#", '#'); });
}

TEST(Partizan, Clobber) {
    expect_plain_values("clobber", [](Random& random) { return board(random, "xo.xo...", '.'); });
}

TEST(Partizan, ToadsAndFrogs) {
    expect_plain_values("toads-and-frogs", [](Random& random) {
        std::string text(random.below(3) * 60, 'f');
        for (int i = 0; i < 8; ++i) {
            text += "tf."[random.below(3)];
        }
        return text;
    });
}

TEST(Partizan, Hackenbush) {
    expect_plain_values("hackenbush", [](Random& random) {
        std::string text;
        for (int i = 0; i < 7; ++i) {
            text += std::to_string(i == 0 ? 0 : random.below(6)) + "-" +
                    std::to_string(random.below(6)) + "brg"[random.below(3)] + " ";
        }
        return text;
    });
}

}  // namespace
}  // namespace bouton
