#include "bouton/platform/execution.hpp"

#include <gtest/gtest.h>

namespace bouton {
namespace {

TEST(Execution, GivesTheInputAndTellsHowAProgramEnded) {
    Budget budget;
    const std::array<std::string, 3> command{"sh", "-c", "cat; echo wrong >&2; exit 3"};
    const Execution run = execute(command, "given", std::chrono::minutes(1), budget);
    EXPECT_EQ(run.ending, Execution::Ending::crashed);
    EXPECT_EQ(run.how, "exit status 3");
    EXPECT_EQ(run.output, "given");
    EXPECT_EQ(run.errors, "wrong\n");
}

}  // namespace
}  // namespace bouton
