#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "bouton/base/error.hpp"
#include "bouton/games/marbles/radix_sort.hpp"
#include "bouton/search/tables/position_table.hpp"
#include "support/random.hpp"

namespace bouton {
namespace {

TEST(PositionTable, AgreesWithAMapThroughEveryChangeOfLayout) {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Random random(seed);
        Budget budget;
        PositionTable table(budget);
        std::map<std::uint64_t, std::uint64_t> twin;
        const std::uint64_t steps = seed < 2 ? 60'000 : 2000;
        const std::uint64_t key_bits = seed < 2 ? 40 : 1 + random.below(64);
        for (std::uint64_t step = 1; step <= steps; ++step) {
            const std::uint64_t key = random.word() >> (63 - (key_bits - 1) * step / steps);
            const std::uint64_t code = (random.word() >> (63 - seed * step / steps)) | 1;
            ASSERT_EQ(table.find(key), twin.contains(key) ? twin[key] : 0);
            table.store(key, code);
            twin[key] = code;
        }
        ASSERT_EQ(table.size(), twin.size());
        for (const auto& [key, code] : twin) {
            ASSERT_EQ(table.find(key), code);
            ASSERT_EQ(table.find(~key), twin.contains(~key) ? twin[~key] : 0);
        }
    }
}

TEST(PositionTable, AgreesWithAMapOnKeysOfTwoWords) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Random random(seed);
        Budget budget;
        PositionTable table(budget);
        std::map<std::array<Word, 2>, Word> twin;
        for (std::uint64_t step = 1; step <= 3000; ++step) {
            const std::array key{random.word() >> (63 - (3 * seed + 6) * step / 3000),
                                 random.word() >> 62 << seed};
            const Word code = (random.word() >> (63 - seed * step / 3000)) | 1;
            ASSERT_EQ(table.find(Position(key)), twin.contains(key) ? twin[key] : 0);
            table.store(Position(key), twin[key] = code);
        }
        ASSERT_EQ(table.size(), twin.size());
        for (const auto& [key, code] : twin) {
            ASSERT_EQ(table.find(Position(key)), code);
        }
    }
}

TEST(PositionTable, BecomesAnArrayWhenItsKeysAreClose) {
    Budget budget;
    PositionTable table(budget);
    for (std::uint64_t key = 1'000'000; key > 900'000; --key) {
        table.store(key, 1);
    }
    EXPECT_TRUE(table.is_dense());
    EXPECT_LT(budget.memory_used(), 1'100'000U);
}

TEST(PositionTable, NeverTakesMoreThanSixteenBytesAnEntry) {
    Random random(1);
    Budget budget;
    PositionTable table(budget);
    for (std::uint64_t size = 1; size <= 400'000; ++size) {
        table.store(random.word(), 3);
        ASSERT_TRUE(size < 100'000 || budget.peak_memory() <= 16 * size) << size;
    }
}

TEST(PositionTable, StopsAtTheMemoryLimitAndGivesAllBack) {
    Budget budget({.max_memory = 100'000});
    const auto fill = [&] {
        Random random(1);
        PositionTable table(budget);
        for (int i = 0; i < 100'000; ++i) {
            table.store(random.word(), 1);
        }
    };
    EXPECT_THROW(fill(), LimitError);
    EXPECT_LE(budget.peak_memory(), 100'000U);
    EXPECT_EQ(budget.memory_used(), 0U);
}

std::vector<Word> key_for(Word number) {
    const Word word = number / 6 * (number % 6 == 0 ? 0x9e37'79b9'7f4a'7c15 : 1'000'003);
    return std::vector<Word>(std::array{1U, 1U, 2U, 3U, 40U, 41U}[number % 6], word + number % 6);
}

TEST(PositionTable, AHitIsNeverWrongAndCostlyEntriesOutlastCheapOnes) {
    const auto is_costly = [](Word number) { return number >= 187'000 && number < 187'024; };
    Budget budget({.max_memory = 1 << 20});
    ThreadTeam team(budget);
    PositionTable table(budget, team);
    for (Word number = 0; number < 200'000; ++number) {
        table.store(Position(key_for(number)), number % 1000 + 1, is_costly(number) ? 100'000 : 1);
    }
    std::size_t kept = 0;
    for (Word number = 0; number < 210'000; ++number) {
        const Word found = table.find(Position(key_for(number)));
        ASSERT_TRUE((found == number % 1000 + 1 && number < 200'000) ||
                    (found == 0 && !is_costly(number)))
            << number;
        kept += found != 0 ? 1 : 0;
    }
    EXPECT_EQ(kept, table.size());
    EXPECT_GT(kept, 1000U);
    EXPECT_LT(kept, 100'000U);
}

TEST(PositionTable, LosesNothingThatThreadsStoreAtOnce) {
    constexpr Word count = 60'000;
    Budget budget({.threads = 3});
    ThreadTeam team(budget);
    PositionTable table(budget, team);
    std::atomic<int> finished = 0;
    const auto fill = [&](Budget& own, Word first) {
        for (Word number = first; number < count; number += 3) {
            table.store(Position(key_for(number)), number % 1000 + 1);
            own.tick(100);
        }
        ++finished;
    };
    team.recruit([&](Budget& own, std::size_t number) {
        return [&fill, &own, number] { fill(own, number); };
    });
    for (fill(budget, 0); finished < 3;) {
        budget.poll();
    }
    team.dismiss();
    for (Word number = 0; number < count; ++number) {
        ASSERT_EQ(table.find(Position(key_for(number))), number % 1000 + 1);
    }
}

TEST(RadixSort, AgreesWithTheStandardSort) {
    Random random(1);
    Budget budget;
    for (unsigned shift = 0; shift < 64; shift += 3) {
        std::vector<std::uint64_t> words(random.below(3000));
        std::ranges::generate(words, [&] { return random.word() >> shift; });
        std::vector<std::uint64_t> twin = words;
        std::ranges::sort(twin);
        radix_sort(words, budget);
        ASSERT_EQ(words, twin);
    }
}

}  // namespace
}  // namespace bouton
