#include <gtest/gtest.h>

#include <algorithm>

#include "bouton/bouton.hpp"
#include "support/random.hpp"

namespace bouton {
namespace {

/// The input arrives in pieces of at most `piece` bytes, as from a pipe.
std::string judged(const std::string& format, std::string_view input,
                   Method method = Method::automatic, std::size_t piece = 1 << 20,
                   const Limits& limits = {}) {
    std::string output;
    try {
        judge({.format = format,
               .read =
                   [&](std::span<char> buffer) {
                       const std::size_t size =
                           input.copy(buffer.data(), std::min(piece, buffer.size()));
                       input.remove_prefix(size);
                       return size;
                   },
               .on_answer = [&](std::string_view answer) { output.append(answer).push_back(' '); },
               .method = method,
               .limits = limits});
    } catch (const InputError& error) {
        return error.what();
    }
    return output;
}

TEST(Judge, StreamedTheoremsAgreeWithSearch) {
    Random random(1);
    std::string marbles = "300\n";
    std::string nim = "300\n";
    for (int test = 0; test < 300; ++test) {
        const std::uint64_t n = random.below(7);
        marbles += std::to_string(n) + "\n";
        nim += std::to_string(2 * n) + "\n";
        for (std::uint64_t i = 0; i < 2 * n; ++i) {
            const auto bits = std::array{
                1U, 3U, 30U, 55U, 63U, 64U, 65U, 90U}[random.below(test % 2 == 0 ? 3 : 8)];
            marbles += random.of_bits(bits).to_string() + " ";
            nim += random.of_bits(2).to_string() + " ";
        }
    }
    for (const auto& [format, input] : {std::pair("cf1914e", marbles), std::pair("p2197", nim)}) {
        const std::string expected = judged(format, input, Method::search);
        ASSERT_EQ(std::ranges::count(expected, ' '), 300);
        EXPECT_EQ(judged(format, input), expected);
        EXPECT_EQ(judged(format, input, Method::automatic, 7), expected);
    }
}

TEST(Judge, ReadsCharactersThatArriveInPieces) {
    std::string wide = "\xff\xfe";
    for (const char c : std::string("2\r\n23 2\r\n4 3\r\n")) {
        wide += {c, '\0'};
    }
    for (std::size_t piece = 1; piece < 6; ++piece) {
        EXPECT_EQ(judged("hdu1846", wide, Method::automatic, piece), "first second ");
        EXPECT_EQ(judged("hdu1846", wide.substr(2), Method::automatic, piece), "first second ");
        EXPECT_EQ(judged("hdu1846", "\ufeff2\r23\u00a02\r4\u30003", Method::automatic, piece),
                  "first second ");
        EXPECT_EQ(judged("hdu1846", "2\r\n23 2\r\n\r\n4 x\r\n", Method::automatic, piece),
                  "input, line 4: expected the largest move m in test 2 of 2 (a whole number of at "
                  "least 1), found 'x'.");
    }
}

TEST(Judge, NimNeedsNoMemoryForItsHeaps) {
    std::string input = "1\n1000001\n";
    for (int i = 0; i < 1'000'000; ++i) {
        input += "77\n";
    }
    const Limits limits{.max_memory = 1 << 20};
    EXPECT_EQ(judged("p2197", input + "5", Method::automatic, 1 << 20, limits), "Yes ");
    EXPECT_EQ(judged("p2197", input + "\n\n", Method::automatic, 1 << 20, limits),
              "input, line 1000002: expected heap 1000001 of 1000001 in test 1 of 1, found the end "
              "of the input.");
}

TEST(Judge, ReadsNumbersLongerThanItsBuffer) {
    const std::string heap(70'000, '7');
    EXPECT_EQ(judged("p2197", "2 2 " + heap + " " + heap + " 2 " + heap + " 1" + heap), "No Yes ");
    EXPECT_TRUE(judged("p2197", "1 1 " + std::string(500'000, 'x'))
                    .starts_with("input, line 1: expected heap 1"));
}

}  // namespace
}  // namespace bouton
