#include "bouton/api/caching_solver.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

#include "bouton/api/cases.hpp"
#include "bouton/api/table.hpp"
#include "bouton/game/rule_code.hpp"
#include "bouton/platform/deep_stack.hpp"

namespace bouton {

namespace {

std::vector<ListedCase> all_cases(const DomainRequest& request) {
    std::vector<ListedCase> cases;
    CaseList list(request);
    for (std::optional<ListedCase> one = list.next(); one; one = list.next()) {
        cases.push_back(*one);
    }
    return cases;
}

TEST(CachingSolver, AnswersAsAFreshSolverDoesEvenInLittleMemory) {
    CachingSolver session;
    for (const ListedCase& one : all_cases({.game = "domineering", .position = {"boards(3x3)"}})) {
        const SolveRequest request{.game = "domineering",
                                   .position = one.position,
                                   .fields = {"plies"},
                                   .limits = {.max_memory = 1 << 20}};
        EXPECT_EQ(session.solve(request).field("plies"), solve(request).field("plies"));
    }
}

TEST(CachingSolver, KeepsWhatItLearntUntilTheGameChanges) {
    CachingSolver session;
    const auto expansions = [&](const std::string& most) {
        const Answer answer = session.solve({.game = "bash",
                                             .position = {"500"},
                                             .parameters = {{"m", most}},
                                             .method = Method::search,
                                             .fields = {"grundy"},
                                             .statistics = true});
        return std::ranges::find(answer.statistics, "expansions", &Field::name)->value;
    };
    EXPECT_NE(expansions("3"), "0");
    EXPECT_EQ(expansions("3"), "0");
    EXPECT_NE(expansions("4"), "0");
}

TEST(CaseList, ListsWhatATableHas) {
    const DomainRequest request{.game = "subtraction",
                                .position = {"each(7, 3)"},
                                .parameters = {{"s", "subsets(2..6)*2..3"}}};
    const std::vector<ListedCase> cases = all_cases(request);
    const Table expected = table({.domain = request});
    ASSERT_EQ(cases.size(), 2 * (10 + 10));
    for (std::size_t i = 0; i < cases.size(); ++i) {
        EXPECT_EQ(cases[i].at, expected.entries.at(i).at);
    }
    EXPECT_EQ(cases.back().at, (std::vector<std::string>{"(4, 5, 6)", "3"}));
}

TEST(CaseList, LeavesOutIllegalBoards) {
    std::vector<std::string> boards;
    for (const ListedCase& one : all_cases({.game = "nogo", .position = {"boards(1x2)"}})) {
        boards.push_back(one.position.at(0));
    }
    EXPECT_EQ(boards, (std::vector<std::string>{"..", ".x", ".o"}));
}

TEST(RuleCode, MayCallItsHostAndOnlyThen) {
    RuleCode code{.text = "def moves(n):\n    return range(_host(n))\n"};
    const auto grundy = [&] {
        return solve({.game = "mine", .position = {"9"}, .code = std::make_shared<RuleCode>(code)})
            .field("grundy");
    };
    EXPECT_THROW(grundy(), InputError);
    code.host = [](const Literal& arguments) { return arguments.items.at(0); };
    EXPECT_EQ(grundy(), "9");
}

TEST(Progress, ComesOnTheCallersThreadFromADeepStack) {
    const std::thread::id caller = std::this_thread::get_id();
    std::atomic<bool> cancel = false;
    Budget budget({.cancel = &cancel, .on_progress = [&](const Progress& /*progress*/) {
                       EXPECT_EQ(std::this_thread::get_id(), caller);
                       cancel = true;
                   }});
    DeepStack stack(budget);
    const std::function<int()> descend = [&] {
        while (std::this_thread::get_id() != caller) {
            budget.poll();
        }
        return stack.call(descend) + 1;
    };
    EXPECT_THROW(descend(), Interrupted);
}

}  // namespace

}  // namespace bouton
