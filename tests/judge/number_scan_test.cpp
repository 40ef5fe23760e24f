#include "bouton/judge/number_scan.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "support/random.hpp"

namespace bouton {
namespace {

TEST(NumberScan, EveryKernelFindsTheTokensThatWereWritten) {
    Random random(1);
    for (int round = 0; round < 300; ++round) {
        std::string text;
        std::vector<std::uint64_t> values;
        std::vector<std::uint32_t> ends;
        const std::uint64_t longest = 1 + random.below(round % 2 == 0 ? 15 : 24);
        for (std::uint64_t tokens = random.below(200); tokens > 0; --tokens) {
            std::string token(1 + random.below(longest), '0');
            std::ranges::generate(token, [&] { return static_cast<char>('0' + random.below(10)); });
            const bool spoiled = round % 3 == 0 && random.one_in(20);
            if (spoiled) {
                token[random.below(token.size())] = "/:-.x!\x80\xff"[random.below(8)];
            }
            values.push_back(spoiled || token.size() > 15 ? odd_token : std::stoull(token));
            text += token;
            ends.push_back(static_cast<std::uint32_t>(text.size()));
            text.append(random.one_in(30) ? 70 : 1 + random.below(2), " \t\n"[random.below(3)]);
        }
        text += ' ';
        const std::string padded =
            std::string(scan_margin, ' ') + text + "1\n2 " + std::string(scan_margin, '3');
        for (const VectorTarget target : supported_vector_targets()) {
            std::vector<std::uint64_t> got_values(values.size() + scan_margin);
            std::vector<std::uint32_t> got_ends(got_values.size());
            const Scanned scan =
                scan_numbers(std::string_view(padded).substr(scan_margin, text.size()),
                             got_values.data(), got_ends.data(), target);
            got_values.resize(scan.tokens);
            got_ends.resize(scan.tokens);
            ASSERT_EQ(got_values, values);
            ASSERT_EQ(got_ends, ends);
            ASSERT_EQ(scan.any_odd, std::ranges::count(values, odd_token) > 0);
            ASSERT_EQ(scan.line_feeds, static_cast<std::size_t>(std::ranges::count(text, '\n')));
        }
    }
}

}  // namespace
}  // namespace bouton
