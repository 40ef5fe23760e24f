#include <gtest/gtest.h>

#include <set>

#include "bouton/heaps/nim_sequence.hpp"
#include "support/random.hpp"
#include "support/sequences.hpp"

namespace bouton {
namespace {

/// The least period that the later half follows, and where it starts.
Period naive_period(const Sequence& values) {
    for (std::size_t period = 1;; ++period) {
        const std::uint32_t saltus = values.back() - values.at(values.size() - 1 - period);
        std::size_t start = values.size() - period;
        while (start > 0 && values[start - 1] + saltus == values[start - 1 + period]) {
            --start;
        }
        if (start + period <= values.size() / 2) {
            return {.preperiod = start, .period = period, .saltus = saltus};
        }
    }
}

/// Offers a prover the values one by one, and holds the first proof against all of them.
/// Returns how many it took, or 0.
template <class Prove>
std::size_t check_first_proof(const Sequence& all, std::size_t most, Prove prove) {
    Budget budget;
    ValueArray values(budget);
    while (values.size() < most) {
        values.push_back(all[values.size()]);
        if (const std::optional<Proof> proof = prove(values, budget)) {
            EXPECT_EQ(proof->period, naive_period(all));
            return values.size();
        }
    }
    return 0;
}

std::size_t check_first_proof(const TakeAndBreak& rules, const Sequence& all, std::size_t most) {
    return check_first_proof(all, most, [&](const ValueArray& values, Budget& budget) {
        return prove_period(rules, values, budget);
    });
}

TEST(Period, GuyAndSmithTakesExactlyTheValuesThatItNeeds) {
    int proved = 0;
    for (int number = 1; number < 128; ++number) {
        const std::string code{number < 64 ? '0' : '4', '.',
                               static_cast<char>('0' + number / 8 % 8),
                               static_cast<char>('0' + number % 8)};
        SCOPED_TRACE(code);
        const TakeAndBreak rules = TakeAndBreak::from_code(code);
        const Sequence all = naive_sequence(rules, 500);
        if (const std::size_t taken = check_first_proof(rules, all, 200)) {
            const Period period = naive_period(all);
            EXPECT_EQ(taken, rules.most_heaps() * (std::max<std::uint64_t>(period.preperiod, 1) +
                                                   period.period) +
                                 rules.most_taken());
            ++proved;
        }
    }
    EXPECT_GT(proved, 90);
}

TEST(Period, EverySubtractionGameHasOne) {
    Random random(3);
    for (int i = 0; i < 100; ++i) {
        const TakeAndBreak rules = TakeAndBreak::subtracting(
            {1 + random.below(15), 1 + random.below(15), 1 + random.below(15)});
        SCOPED_TRACE(rules.identity());
        EXPECT_NE(check_first_proof(rules, naive_sequence(rules, 1000), 400), 0U);
    }
}

TEST(Period, EveryAllButGameHasASaltus) {
    Random random(4);
    for (int i = 0; i < 40; ++i) {
        const std::set barred{1 + random.below(9), 1 + random.below(9), 1 + random.below(9)};
        const Sequence all = naive_sequence(
            subtracting_if(500, [&](auto amount) { return !barred.contains(amount); }), 500);
        EXPECT_NE(check_first_proof(all, 250,
                                    [&](const ValueArray& values, Budget& budget) {
                                        return prove_all_but_period(*barred.rbegin(), values,
                                                                    budget);
                                    }),
                  0U);
    }
}

TEST(Period, HexadecimalProofsHoldFarBeyondTheirRange) {
    int rising = 0;
    for (int number = 8; number < 256; ++number) {
        const std::string code{'.', "0123456789abcdef"[number / 16],
                               "0123456789abcdef"[number % 16]};
        SCOPED_TRACE(code);
        const TakeAndBreak rules = TakeAndBreak::from_code(code);
        Budget budget;
        ValueArray values(budget);
        const std::unique_ptr<Engine> engine = three_way_engine(rules, values, budget);
        run_to(200, engine, values);
        if (const std::optional<Proof> proof = prove_period(rules, values, budget)) {
            EXPECT_EQ(proof->period, naive_period(run_to(600, engine, values)));
            rising += proof->period.saltus != 0 ? 1 : 0;
        }
    }
    EXPECT_GT(rising, 10);
}

TEST(Period, APatternIsObservedBeforeItIsProved) {
    const TakeAndBreak rules = TakeAndBreak::from_code("0.77");
    Budget budget;
    ValueArray values(budget);
    run_to(150, plain_engine(rules, values, budget), values);
    EXPECT_EQ(observe_period(values, false, budget), (Period{.preperiod = 71, .period = 12}));
    EXPECT_FALSE(prove_period(rules, values, budget));
}

TEST(Period, WideValuesMatchOnlyAsWholes) {
    Random random(5);
    Budget budget;
    ValueArray values(budget);
    Sequence all;
    while (all.size() < 3000) {
        all.push_back(
            all.size() < 700
                ? std::array{0x0001U, 0x0100U, 0x0101U}[random.one_in(90) ? random.below(3) : 2]
                : all[all.size() - 333]);
        values.push_back(all.back());
    }
    EXPECT_EQ(observe_period(values, false, budget), naive_period(all));
}

}  // namespace
}  // namespace bouton
