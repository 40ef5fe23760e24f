#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "bouton/search/tables/code_table.hpp"
#include "bouton/base/error.hpp"
#include "bouton/search/tables/interner.hpp"
#include "bouton/games/marbles/radix_sort.hpp"
#include "support/random.hpp"

namespace bouton {
namespace {

TEST(CodeTable, AgreesWithAMapThroughEveryChangeOfLayout) {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Random random(seed);
        Budget budget;
        CodeTable table(budget);
        std::map<std::uint64_t, std::uint64_t> twin;
        const std::uint64_t steps = seed < 2 ? 60'000 : 2000;
        const std::uint64_t key_bits = seed < 2 ? 40 : 1 + random.below(64);
        for (std::uint64_t step = 1; step <= steps; ++step) {
            const std::uint64_t key = random.word() >> (63 - (key_bits - 1) * step / steps);
            const std::uint64_t code = (random.word() >> (63 - seed * step / steps)) | 1;
            ASSERT_EQ(table.find(key), twin.contains(key) ? twin[key] : 0);
            table.set(key, code);
            twin[key] = code;
        }
        ASSERT_EQ(table.size(), twin.size());
        for (const auto& [key, code] : twin) {
            ASSERT_EQ(table.find(key), code);
            ASSERT_EQ(table.find(~key), twin.contains(~key) ? twin[~key] : 0);
        }
    }
}

TEST(CodeTable, BecomesAnArrayWhenItsKeysAreClose) {
    Budget budget;
    CodeTable table(budget);
    for (std::uint64_t key = 1'000'000; key > 900'000; --key) {
        table.set(key, 1);
    }
    EXPECT_TRUE(table.is_dense());
    EXPECT_LT(budget.memory_used(), 1'100'000U);
}

TEST(CodeTable, NeverTakesMoreThanSixteenBytesAnEntry) {
    Random random(1);
    Budget budget;
    CodeTable table(budget);
    for (std::uint64_t size = 1; size <= 400'000; ++size) {
        table.set(random.word(), 3);
        ASSERT_TRUE(size < 100'000 || budget.peak_memory() <= 16 * size) << size;
    }
}

TEST(CodeTable, StopsAtTheMemoryLimitAndGivesAllBack) {
    Budget budget({.max_memory = 100'000});
    const auto fill = [&] {
        Random random(1);
        CodeTable table(budget);
        for (int i = 0; i < 100'000; ++i) {
            table.set(random.word(), 1);
        }
    };
    EXPECT_THROW(fill(), LimitError);
    EXPECT_LE(budget.peak_memory(), 100'000U);
    EXPECT_EQ(budget.memory_used(), 0U);
}

TEST(Interner, NumbersStringsInOrderOfArrival) {
    Random random(1);
    Budget budget;
    Interner interner(budget);
    std::map<std::string, std::uint64_t> twin;
    for (int i = 0; i < 20'000; ++i) {
        std::string text(random.below(12), '\0');
        std::ranges::generate(text, [&] { return static_cast<char>(random.below(3)); });
        const std::uint64_t number = twin.emplace(text, twin.size()).first->second;
        ASSERT_EQ(interner.intern(text), number);
        ASSERT_EQ(interner.bytes(number), text);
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
