#include <gtest/gtest.h>

#include <set>

#include "bouton/heaps/engine.hpp"
#include "support/random.hpp"
#include "support/sequences.hpp"

namespace bouton {
namespace {

TakeAndBreak rules_named(const std::string& code) {
    TakeAndBreak rules = TakeAndBreak::from_code(code == "grundy" ? "4.0" : code);
    rules.unequal = code == "grundy";
    return rules;
}

Sequence by_plain_engine(const TakeAndBreak& rules, std::size_t count) {
    Budget budget;
    ValueArray values(budget);
    return run_to(count, plain_engine(rules, values, budget), values);
}

TEST(Engines, CodesMeanWhatTheBooksSay) {
    EXPECT_EQ(naive_sequence(rules_named("0.77"), 12),
              Sequence({0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6}));
    EXPECT_EQ(naive_sequence(rules_named(".137"), 10), Sequence({0, 1, 1, 2, 0, 3, 1, 1, 0, 3}));
    EXPECT_EQ(naive_sequence(rules_named("grundy"), 14),
              Sequence({0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3}));
    EXPECT_EQ(naive_sequence(rules_named("0.3f"), 9), Sequence({0, 1, 2, 0, 1, 2, 3, 4, 5}));
}

TEST(Engines, PlainAndThreeWayAgreeWithTheDefinition) {
    Random random(1);
    for (int i = 0; i < 40; ++i) {
        std::string code = random.one_in(4) ? "4." : "0.";
        for (int digit = 0; digit < 3; ++digit) {
            code += "0123456789abcdef"[random.below(16)];
        }
        const TakeAndBreak rules = rules_named(code);
        const Sequence expected = naive_sequence(rules, 130);
        Budget budget;
        ValueArray values(budget);
        run_to(random.below(50), plain_engine(rules, values, budget), values);
        ASSERT_EQ(run_to(130, three_way_engine(rules, values, budget), values), expected) << code;
        ASSERT_EQ(by_plain_engine(rules, 130), expected) << code;
    }
}

TEST(Engines, WholeHeapsAgreeWithTheDefinition) {
    Random random(4);
    for (std::uint64_t i = 0; i < 24; ++i) {
        // From a few small amounts to so many that the values pass a byte.
        TakeAndBreak rules =
            subtracting_if(5 + i * i, [&](auto /*amount*/) { return !random.one_in(2 + i); });
        std::erase_if(rules.leaving[0],
                      [&](auto /*amount*/) { return i % 2 == 0 && random.one_in(3); });
        Budget budget;
        ValueArray values(budget);
        run_to(random.below(600), whole_heap_engine(rules, values, budget), values);
        ASSERT_EQ(run_to(1500, whole_heap_engine(rules, values, budget), values),
                  naive_sequence(rules, 1500))
            << i;
    }
}

TEST(Engines, AllButAgreesWithTheDefinition) {
    Random random(2);
    for (int i = 0; i < 30; ++i) {
        const std::set barred{1 + random.below(12), 1 + random.below(12), 1 + random.below(12)};
        const std::vector list(barred.begin(), barred.end());
        Budget budget;
        ValueArray values(budget);
        run_to(random.below(50), all_but_engine(list, values, budget), values);
        ASSERT_EQ(
            run_to(200, all_but_engine(list, values, budget), values),
            naive_sequence(
                subtracting_if(200, [&](auto amount) { return !barred.contains(amount); }), 200));
    }
}

TEST(Engines, EndlessSetsHaveTheirMembers) {
    Budget budget;
    const auto members = [&](const char* name) {
        EndlessSet set = EndlessSet::named(name, budget).value();  // NOLINT(*-optional-access)
        set.up_to(7);
        return std::vector(set.up_to(30).begin(), set.up_to(30).end());
    };
    using Members = std::vector<std::uint64_t>;
    EXPECT_EQ(members("squares"), Members({1, 4, 9, 16, 25}));
    EXPECT_EQ(members("cubes"), Members({1, 8, 27}));
    EXPECT_EQ(members("triangular"), Members({1, 3, 6, 10, 15, 21, 28}));
    EXPECT_EQ(members("primes"), Members({2, 3, 5, 7, 11, 13, 17, 19, 23, 29}));
    EXPECT_EQ(members("fibonacci"), Members({1, 2, 3, 5, 8, 13, 21}));
    EXPECT_EQ(members("Powers_of_3"), Members({1, 3, 9, 27}));
    EXPECT_FALSE(EndlessSet::named("powers-of-1", budget));
}

TEST(Engines, TheSieveAgreesWithThePlainEngine) {
    for (const auto& [name, count] : {std::pair{"primes", 4000U},
                                      {"squares", 9000U},
                                      {"cubes", 150'000U},
                                      {"fibonacci", 20'000U}}) {
        Budget budget;
        EndlessSet set = EndlessSet::named(name, budget).value();  // NOLINT(*-optional-access)
        const auto amounts = set.up_to(count);
        Sequence expected =
            by_plain_engine(TakeAndBreak::subtracting({amounts.begin(), amounts.end()}), count);
        for (const std::uint32_t cap : {1000U, 1U}) {
            ValueArray values(budget);
            run_to(1501, sieve_engine(set, cap, values, budget), values);
            std::ranges::replace_if(expected, [&](auto value) { return value > cap; }, cap);
            ASSERT_EQ(run_to(count, sieve_engine(set, cap, values, budget), values), expected)
                << name;
        }
    }
}

/// One value from the definition, given all that come before it.
std::uint32_t naive_value(const TakeAndBreak& rules, const Sequence& values, std::uint64_t heap) {
    std::vector<bool> seen(1 << 16);
    rules.for_each_option(heap, [&](std::span<const std::uint64_t> heaps) {
        seen[heaps.empty() ? 0 : values[heaps[0]] ^ (heaps.size() > 1 ? values[heaps[1]] : 0)] =
            true;
        return true;
    });
    return static_cast<std::uint32_t>(std::ranges::find(seen, false) - seen.begin());
}

// Too far for the plain engine: values above the fold, late rare heaps, and windows that slide.
TEST(Engines, FarValuesAreTheMexOfTheirOptions) {
    Random random(3);
    for (const auto& [code, count] :
         {std::pair{"0.6", 60'000U}, {"grundy", 90'000U}, {"0.106", 2'200'000U}}) {
        const TakeAndBreak rules = rules_named(code);
        Budget budget({.threads = 2});
        ValueArray values(budget);
        const Sequence all = run_to(count, split_engine(rules, values, budget), values);
        ASSERT_EQ(all.back(), naive_value(rules, all, count - 1)) << code;
        for (std::size_t work = 0; work < 10'000'000; work += count) {
            const std::uint64_t heap = count - 1 - random.below(count / 3);
            ASSERT_EQ(all[heap], naive_value(rules, all, heap)) << code << " at " << heap;
        }
    }
}

struct SplitCase {
    std::string code;
    std::size_t count;
};

std::ostream& operator<<(std::ostream& out, const SplitCase& one) { return out << one.code; }

class SplitEngineTest : public testing::TestWithParam<SplitCase> {};

TEST_P(SplitEngineTest, AgreesWithThePlainEngineOnEveryTarget) {
    const TakeAndBreak rules = rules_named(GetParam().code);
    const std::size_t count = GetParam().count;
    const Sequence expected = by_plain_engine(rules, count);
    unsigned threads = 1;
    for (const VectorTarget target : supported_vector_targets()) {
        Budget budget({.threads = threads++ % 3 + 1});
        ValueArray values(budget);
        run_to(count / 3, split_engine(rules, values, budget, target), values);
        ASSERT_EQ(run_to(count, split_engine(rules, values, budget, target), values), expected)
            << "target " << static_cast<int>(target);
    }
}

// Dense and sparse, with and without heap parity, with one byte a value and two, and with long
// moves.
INSTANTIATE_TEST_SUITE_P(Games, SplitEngineTest,
                         testing::Values(SplitCase{"0.007", 5000}, SplitCase{"0.76", 8000},
                                         SplitCase{"0.6", 9000}, SplitCase{"0.106", 9000},
                                         SplitCase{"0.127", 7000}, SplitCase{"0.354", 9000},
                                         SplitCase{"0.376", 7000}, SplitCase{"0.454", 7000},
                                         SplitCase{"0.16", 9000}, SplitCase{"grundy", 9000},
                                         SplitCase{"4.7", 3000},
                                         SplitCase{"0.5" + std::string(600, '0') + "6", 5000}));

}  // namespace
}  // namespace bouton
