// The example and the functions of release 0.1.0's docs/library.md, through its one header.
// Requests name every member that they had, since C++ holds a program to their order.
#include <gtest/gtest.h>

#include <bouton/bouton.hpp>

// A user's program is outside our namespace.
namespace {

using Texts = std::vector<std::string>;

const bouton::DomainRequest bash{.game = "bash",
                                 .position = {"0..20"},
                                 .parameters = {{"m", "2"}},
                                 .where = "",
                                 .first = bouton::Player::left,
                                 .misere = false,
                                 .at = false,
                                 .method = bouton::Method::automatic,
                                 .native = bouton::Native::never,
                                 .samples = std::nullopt,
                                 .seed = 1,
                                 .on_message = {},
                                 .limits = {.threads = 1,
                                            .max_time = std::nullopt,
                                            .max_memory = std::nullopt,
                                            .cancel = nullptr,
                                            .on_progress = [](const bouton::Progress&) {},
                                            .read_files = false}};

TEST(ReleasedLibrary, Example) {
    const bouton::Answer answer =
        bouton::solve({.game = "bash", .position = {"23"}, .parameters = {{"m", "2"}}});
    EXPECT_EQ(answer.field("grundy"), "2");
    EXPECT_NE(answer.best_moves->moves[0].text, "");
}

TEST(ReleasedLibrary, Solve) {
    const bouton::Answer answer = bouton::solve({.game = "domineering",
                                                 .position = {"2x3"},
                                                 .parameters = {},
                                                 .first = bouton::Player::right,
                                                 .misere = false,
                                                 .method = bouton::Method::search,
                                                 .fields = {},
                                                 .line = true,
                                                 .explain = true,
                                                 .max_moves = 100,
                                                 .limits = {},
                                                 .at = false,
                                                 .native = bouton::Native::automatic,
                                                 .on_message = {},
                                                 .statistics = false,
                                                 .checkpoint = ""});
    EXPECT_EQ(answer.field("outcome"), "win");
    EXPECT_TRUE(answer.line->complete);
    EXPECT_TRUE(bouton::to_svg(answer.diagrams.at(0)).starts_with("<svg"));
}

TEST(ReleasedLibrary, Table) {
    const bouton::Table table = bouton::table({.domain = bash, .fields = {"grundy"}});
    EXPECT_EQ(table.entries.at(5).at, Texts{"5"});
    EXPECT_EQ(table.entries.at(5).values, Texts{"2"});
    EXPECT_NE(bouton::to_csv(table).find("\n5,2"), std::string::npos);
    EXPECT_NE(bouton::to_b_file(table).find("\n5 2\n"), std::string::npos);
    EXPECT_TRUE(bouton::to_svg(table).starts_with("<svg"));
}

TEST(ReleasedLibrary, GuessAndCheck) {
    const bouton::Guess guess = bouton::guess({.domain = bash, .target = bouton::Target::grundy});
    bouton::FormulaCheck claim{.domain = bash, .target = guess.target, .formula = guess.formula};
    EXPECT_EQ(bouton::check(claim).positions, 21);
    EXPECT_FALSE(bouton::check(claim).counterexample);
    claim.formula = "n % 2";
    EXPECT_EQ(bouton::check(claim).counterexample->exact, "2");
}

TEST(ReleasedLibrary, Period) {
    const bouton::PeriodAnswer answer = bouton::period({.game = "dawson",
                                                        .parameters = {},
                                                        .fields = {},
                                                        .up_to = 1000,
                                                        .checkpoint = "",
                                                        .limits = {},
                                                        .native = bouton::Native::automatic,
                                                        .on_message = {}});
    EXPECT_EQ(answer.status, bouton::PeriodAnswer::Status::proved);
    EXPECT_EQ(answer.field("preperiod"), "53");
    EXPECT_EQ(answer.cycle.size(), 34);
}

TEST(ReleasedLibrary, Calculator) {
    Texts values;
    bouton::ValueCalculator().run(
        {.text = "g := {3|1};\ng + g",
         .source = "a script",
         .fields = {"value"},
         .explain = false,
         .plot = bouton::ValueRequest::Plot::none},
        [&](const bouton::ValueAnswer& answer) { values.push_back(answer.field("value")); });
    EXPECT_EQ(values, Texts{"4"});
}

TEST(ReleasedLibrary, Suite) {
    std::size_t passed = 0;
    const bouton::SuiteAnswer answer =
        bouton::run_suite({.paths = {BOUTON_TESTS "/released/examples"},
                           .limits = {},
                           .on_case = [&](const bouton::SuiteCase& one) {
                               passed += one.status == bouton::SuiteCase::Status::passed ? 1 : 0;
                           }});
    EXPECT_GT(passed, 0);
    EXPECT_EQ(answer.passed, passed);
    EXPECT_EQ(answer.failed, 0);
}

TEST(ReleasedLibrary, Judge) {
    std::string input = "1  3  4 2 1  1 2 4";
    Texts answers;
    bouton::judge({.format = "cf1914e",
                   .read =
                       [&](std::span<char> buffer) {
                           const std::size_t size = input.copy(buffer.data(), buffer.size());
                           input.erase(0, size);
                           return size;
                       },
                   .on_answer = [&](std::string_view answer) { answers.emplace_back(answer); }});
    EXPECT_EQ(answers, Texts{"1"});
}

TEST(ReleasedLibrary, Catalog) {
    EXPECT_EQ(bouton::game_info("bash").parameters.at(0).name, "m");
    EXPECT_FALSE(bouton::games().empty());
    EXPECT_FALSE(bouton::judge_formats().empty());
    EXPECT_FALSE(bouton::version().empty());
}

TEST(ReleasedLibrary, Errors) {
    const std::atomic<bool> cancel = true;
    bouton::SolveRequest request{.game = "domineering", .position = {"9x9"}};
    request.limits = {.cancel = &cancel};
    EXPECT_THROW(bouton::solve(request), bouton::Interrupted);
    request.limits = {.max_memory = 1};
    EXPECT_THROW(bouton::solve(request), bouton::LimitError);
    EXPECT_THROW(bouton::solve({.game = "nim", .position = {"-4"}}), bouton::InputError);
    EXPECT_THROW(bouton::bench({.cancel = &cancel}), bouton::Error);
}

}  // namespace
