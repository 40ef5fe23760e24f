#include "bouton/base/integer.hpp"

#include <gtest/gtest.h>

#include "support/random.hpp"

namespace bouton {
namespace {

/// Crowded around powers of two, where the two representations meet.
Integer awkward(Random& random, std::uint64_t most_bits) {
    const std::uint64_t bits = random.one_in(2) ? 62 + random.below(2) : random.below(most_bits);
    const Integer size =
        random.one_in(2) ? random.of_bits(bits) : (Integer(1) << bits) + random.between(-1, 1);
    return random.one_in(2) ? size : -size;
}

TEST(Integer, SquareRootsAreRoundedDown) {
    Random random(9);
    for (int i = 0; i < 500; ++i) {
        const Integer root = abs(awkward(random, i % 2 == 0 ? 6 : 300));
        ASSERT_EQ(isqrt(root * root), root);
        ASSERT_EQ(isqrt(root * (root + 2)), root);
    }
}

TEST(Integer, AgreesWithWideMachineWords) {
    Random random(1);
    for (int i = 0; i < 5000; ++i) {
        const Integer a = awkward(random, 120);
        const Integer b = awkward(random, 120);
        const Int128 x = a.to_int128();
        const Int128 y = b.to_int128();
        const std::uint64_t shift = random.below(127);
        ASSERT_EQ(Integer::from_int128(x), a);
        ASSERT_EQ(a + b, Integer::from_int128(x + y));
        ASSERT_EQ(a - b, Integer::from_int128(x - y));
        ASSERT_EQ(a & b, Integer::from_int128(x & y));
        ASSERT_EQ(a | b, Integer::from_int128(x | y));
        ASSERT_EQ(a ^ b, Integer::from_int128(x ^ y));
        ASSERT_EQ(a >> shift, Integer::from_int128(x >> shift));
        ASSERT_EQ(a < b, x < y);
        ASSERT_EQ(a.bit(shift), (((x < 0 ? -x : x) >> shift) & 1) != 0);
        ASSERT_EQ(a.is_small(), x == static_cast<std::int64_t>(x));
    }
}

TEST(Integer, DivisionRoundsDown) {
    Random random(2);
    for (int i = 0; i < 3000; ++i) {
        const std::uint64_t bits = i % 20 == 0 ? 40'000 : 200;  // long ones are divided in halves
        const Integer b = awkward(random, bits);
        const Integer a = awkward(random, 2 * bits) * (i % 3 == 0 ? b : 1) - i % 2;
        if (b != 0) {
            const auto [quotient, remainder] = divmod(a, b);
            ASSERT_EQ(quotient * b + remainder, a);
            ASSERT_TRUE(b > 0 ? 0 <= remainder && remainder < b : b < remainder && remainder <= 0);
        }
    }
}

TEST(Integer, TextRoundTripsInEveryBase) {
    Random random(3);
    for (unsigned base = 2; base <= 36; ++base) {
        const Integer a = awkward(random, 3000);
        ASSERT_EQ(Integer::parse(a.to_string(base), base), a);
    }
    EXPECT_EQ(power(10, 100).to_string(), "1" + std::string(100, '0'));
    EXPECT_EQ((Integer(1) << 64).to_string(), "18446744073709551616");
    EXPECT_EQ((power(2, 200) - 1).bit_count(), 200U);
    EXPECT_EQ(power(2, 200).bit_length(), 201U);
}

TEST(Integer, ParsesNothingButDigits) {
    for (const char* text : {"", "-", "+-1", "1.5", "1 ", " 1", "0x1", "1234567890-1234567890"}) {
        EXPECT_FALSE(Integer::parse(text)) << text;
    }
}

}  // namespace
}  // namespace bouton
