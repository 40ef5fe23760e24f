#include "bouton/values/short/nimber.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "support/random.hpp"

namespace bouton {
namespace {

TEST(Nimber, TheProductIsTheLeastThatTheFieldLawsAllow) {
    constexpr std::size_t size = 36;
    Budget budget;
    std::vector products(size, std::vector<std::size_t>(size));
    for (std::size_t a = 0; a < size; ++a) {
        for (std::size_t b = 0; b < size; ++b) {
            std::vector<bool> barred(257);
            for (std::size_t i = 0; i < a * b; ++i) {
                barred[products[i / b][b] ^ products[a][i % b] ^ products[i / b][i % b]] = true;
            }
            products[a][b] =
                static_cast<std::size_t>(std::ranges::find(barred, false) - barred.begin());
            ASSERT_EQ(nim_product(a, b, budget), products[a][b]);
        }
    }
}

TEST(Nimber, LongNumbersMakeAField) {
    Random random(1);
    Budget budget;
    const auto times = [&](const Integer& a, const Integer& b) {
        return nim_product(a, b, budget);
    };
    for (int i = 0; i < 100; ++i) {
        const Integer a = random.of_bits(random.below(200)) + 1;
        const Integer b = random.of_bits(random.below(200));
        const Integer c = random.of_bits(random.below(200));
        ASSERT_EQ(times(a, times(b, c)), times(times(b, a), c));
        ASSERT_EQ(times(a, b ^ c), times(a, b) ^ times(a, c));
        ASSERT_EQ(times(a, nim_inverse(a, budget)), 1);
    }
    EXPECT_EQ(times(Integer(1) << 64, Integer(1) << 64), Integer(3) << 63);
}

TEST(Nimber, EverySmallerValueHasFactorsThatLowerBoth) {
    Random random(2);
    Budget budget;
    for (int i = 0; i < 1500; ++i) {
        const std::uint64_t bits = 1 + random.below(i % 50 == 0 ? 130 : 17);
        const Integer a = random.of_bits(bits) + 1;
        const Integer b = random.of_bits(bits) + 1;
        const Integer product = nim_product(a, b, budget);
        const Integer change =
            product ^ (product - 1 - random.of_bits(random.below(2 * bits)) % product);
        const auto [u, v] = lowering_factors(change, a, b, budget);
        ASSERT_EQ(nim_product(u, v, budget), change);
        ASSERT_LT(a ^ u, a);
        ASSERT_LT(b ^ v, b);
    }
}

}  // namespace
}  // namespace bouton
