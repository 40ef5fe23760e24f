#include "bouton/patterns/game_over_domain.hpp"

#include <gtest/gtest.h>

#include "bouton/games/built_in.hpp"

namespace bouton {
namespace {

TEST(GameOverDomain, KeepsItsLastGameAfterOneThatCannotBeOpened) {
    Budget budget;
    const std::unique_ptr<Family> family = built_in_family(built_in_game("bash"), false, budget);
    GameOverDomain games(*family, {.words = {"0..9"}, .parameters = {{"m", "2..3"}}}, budget);
    const std::string title = games.game().title();
    EXPECT_THROW(games.state_of({Literal::of(-1), Literal::of(5)}), InputError);
    EXPECT_EQ(games.game().title(), title);
    EXPECT_NE(games.theorem(), nullptr);
}

}  // namespace
}  // namespace bouton
