#include "bouton/patterns/survey.hpp"

#include <gtest/gtest.h>

#include "bouton/games/built_in.hpp"

namespace bouton {
namespace {

TEST(Survey, KeepsItsLastGameAfterOneThatCannotBeOpened) {
    Budget budget;
    const std::unique_ptr<Family> family = built_in_family(built_in_game("bash"), false, budget);
    Survey survey(*family, {.words = {"0..9"}, .parameters = {{"m", "2..3"}}}, budget);
    const std::string title = survey.game().title();
    EXPECT_THROW(survey.state_of({Literal::of(-1), Literal::of(5)}), InputError);
    EXPECT_EQ(survey.game().title(), title);
    EXPECT_NE(survey.theorem(), nullptr);
}

}  // namespace
}  // namespace bouton
