// Each theorem against its search, on seeded random games, through the public interface.
#include <gtest/gtest.h>

#include <algorithm>

#include "bouton/bouton.hpp"
#include "support/random.hpp"

namespace bouton {
namespace {

std::string summary_of(const Answer& answer) {
    std::string text = answer.verdict;
    for (const Field& field : answer.fields) {
        // The totals belong to one best line, and there may be several.
        text += field.name.ends_with("-total") ? "" : " " + field.name + "=" + field.value;
    }
    for (const MoveText& move : answer.best_moves->moves) {
        text += "; " + move.text;
    }
    return text;
}

void expect_both_methods_agree(SolveRequest request) {
    const Answer by_theorem = solve(request);
    request.method = Method::search;
    const Answer by_search = solve(request);
    EXPECT_EQ(summary_of(by_theorem), summary_of(by_search)) << by_theorem.position;
    EXPECT_NE(by_theorem.method, by_search.method);
}

std::vector<std::string> random_heaps(Random& random) {
    std::vector<std::string> heaps(1 + random.below(5));
    std::ranges::generate(heaps, [&] { return random.of_bits(random.below(8)).to_string(); });
    return heaps;
}

TEST(Solve, NimAndBashAgreeWithSearch) {
    Random random(1);
    for (int i = 0; i < 200; ++i) {
        expect_both_methods_agree({.game = "nim", .position = random_heaps(random)});
        const Integer most = random.of_bits(random.one_in(10) ? 100 : random.below(6)) + 1;
        expect_both_methods_agree({.game = "bash",
                                   .position = random_heaps(random),
                                   .parameters = {{"m", most.to_string()}}});
    }
}

TEST(Solve, MarblesAgreesWithSearch) {
    Random random(2);
    for (int i = 0; i < 200; ++i) {
        const std::uint64_t bits = std::array{1U, 2U, 5U, 30U, 63U, 140U}[random.below(6)];
        std::array<std::string, 2> counts{"[", "["};
        for (std::uint64_t colours = random.below(bits > 64 ? 8 : 14); colours > 0; --colours) {
            counts[0] += random.of_bits(bits).to_string() + ",";
            counts[1] += random.of_bits(bits).to_string() + ",";
        }
        expect_both_methods_agree({.game = "marbles",
                                   .parameters = {{"a", counts[0] + "]"}, {"b", counts[1] + "]"}},
                                   .first = random.one_in(2) ? Player::left : Player::right});
    }
}

TEST(Solve, MisereNimFollowsBoutonsRule) {
    Random random(3);
    for (int i = 0; i < 100; ++i) {
        SolveRequest request{.game = "nim", .misere = true, .fields = {"outcome"}};
        std::uint64_t sum = 0;
        std::uint64_t largest = 0;
        for (std::uint64_t heaps = 1 + random.below(4); heaps > 0; --heaps) {
            const std::uint64_t heap = random.below(i % 2 == 0 ? 2 : 7);
            sum ^= heap;
            largest = std::max(largest, heap);
            request.position.push_back(std::to_string(heap));
        }
        ASSERT_EQ(solve(request).field("outcome"), (sum != 0) == (largest > 1) ? "win" : "loss");
    }
}

TEST(Solve, AnOutcomeStopsAtTheFirstWinningMove) {
    const Answer answer = solve(
        {.game = "nim", .position = {"10**18"}, .method = Method::search, .fields = {"outcome"}});
    EXPECT_EQ(answer.field("outcome"), "win");
    EXPECT_EQ(answer.method, "exhaustive search of 2 positions");
    EXPECT_THROW(static_cast<void>(answer.field("grundy")), std::out_of_range);
}

TEST(Solve, StopsWhenCancelled) {
    const std::atomic<bool> cancel = true;
    EXPECT_THROW(solve({.game = "nim",
                        .position = {"1000000"},
                        .method = Method::search,
                        .fields = {"grundy"},
                        .limits = {.cancel = &cancel}}),
                 Interrupted);
}

}  // namespace
}  // namespace bouton
