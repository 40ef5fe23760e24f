#include "bouton/search/dense/pick_game.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include <bit>

#include "bouton/base/error.hpp"
#include "support/random.hpp"

namespace bouton {
namespace {

/// Gains of either sign, so that nothing about Marbles can help.
PickGame random_pick_game(Random& random, std::size_t items, std::uint64_t bits) {
    PickGame game;
    for (std::vector<Integer>& gains : game.gains) {
        while (gains.size() < items) {
            gains.push_back(random.of_bits(bits) * (random.one_in(3) ? -1 : 1));
        }
    }
    return game;
}

std::vector<Integer> naive_first_picks(const PickGame& game) {
    std::vector<Integer> margins(std::size_t{1} << game.items());
    std::vector<Integer> picks;
    for (std::size_t set = 1; set < margins.size(); ++set) {
        picks.clear();
        for (std::size_t item = 0; item < game.items(); ++item) {
            if ((set >> item & 1) != 0) {
                const std::size_t turn =
                    game.items() - static_cast<std::size_t>(std::popcount(set));
                picks.push_back(game.gains[turn % 2][item] - margins[set ^ std::size_t{1} << item]);
            }
        }
        margins[set] = std::ranges::max(picks);
    }
    return picks;
}

TEST(PickGame, EveryKernelAndBlockSizeAgreesWithNaiveMinimax) {
    Random random(1);
    Budget budget({.threads = 1});
    for (const std::uint64_t bits : {2U, 25U, 26U, 27U, 40U, 57U, 58U, 59U, 64U, 120U}) {
        for (std::size_t items = 3; items <= 10; ++items) {
            const PickGame game = random_pick_game(random, items, bits);
            const std::vector<Integer> expected = naive_first_picks(game);
            ASSERT_EQ(margins_by_minimax(game, budget), expected);
            for (const VectorTarget target : supported_vector_targets()) {
                for (unsigned block_bits = 3; block_bits <= items; ++block_bits) {
                    ASSERT_EQ(margins_by_table(game, budget, target, block_bits), expected)
                        << "target " << static_cast<int>(target) << ", blocks of " << block_bits;
                }
            }
        }
    }
}

TEST(PickGame, TakesAnyNumberOfItemsAndGainsOfAnySize) {
    Random random(2);
    Budget budget;
    for (std::size_t items = 0; items <= 12; ++items) {
        const PickGame game = random_pick_game(random, items, items % 2 == 0 ? 30 : 200);
        ASSERT_EQ(margins_of_first_picks(game, budget), naive_first_picks(game));
    }
}

TEST(PickGame, ThreadsChangeNothing) {
    Random random(3);
    const PickGame game = random_pick_game(random, 15, 40);
    const std::vector<Integer> expected = naive_first_picks(game);
    for (const unsigned threads : {1U, 2U, 7U}) {
        Budget budget({.threads = threads});
        EXPECT_EQ(margins_by_table(game, budget, best_vector_target(), 4), expected);
        EXPECT_EQ(margins_by_table(game, budget, best_vector_target(), 12), expected);
    }
}

TEST(PickGame, RefusesATableTooLargeBeforeItAllocates) {
    Random random(4);
    Budget budget({.max_memory = 1 << 30});
    for (const std::size_t items : {30U, 62U, 63U}) {
        EXPECT_THROW(margins_of_first_picks(random_pick_game(random, items, 30), budget),
                     LimitError);
    }
    EXPECT_EQ(budget.peak_memory(), 0U);
}

}  // namespace
}  // namespace bouton
