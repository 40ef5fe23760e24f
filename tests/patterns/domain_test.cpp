#include "bouton/patterns/domain.hpp"

#include <gtest/gtest.h>

namespace bouton {
namespace {

std::vector<std::size_t> lengths_of(const std::string& text, const Growth& growth) {
    const Domain grown = Domain::parse(text, {}, "the domain").grown(growth);
    std::vector<std::size_t> lengths;
    for (std::string word; word.size() < 40; word += 'a') {
        if (grown.contains(Literal::of_text(word), {})) {
            lengths.push_back(word.size());
        }
    }
    return lengths;
}

TEST(Domain, ListedLengthsGrowByTheirProgression) {
    using Lengths = std::vector<std::size_t>;
    EXPECT_EQ(lengths_of("['a']*each(2, 4, 6)", {}), (Lengths{2, 4, 6}));
    EXPECT_EQ(lengths_of("['a']*each(2, 4, 6)", {.more_entries = 3}), (Lengths{2, 4, 6, 8, 10}));
    EXPECT_EQ(lengths_of("['a']*each(2, 4, 6)", {.most_lengths = 2}), (Lengths{2, 4}));
    EXPECT_EQ(lengths_of("['a']*each(1, 2, 4)", {.more_entries = 1}), (Lengths{1, 2, 4, 8}));
    EXPECT_EQ(lengths_of("['a']*each(2, 3, 5)", {.more_entries = 4}), (Lengths{2, 3, 5}));
    EXPECT_EQ(lengths_of("['a']*each(3)", {.more_entries = 4}), (Lengths{3}));
}

TEST(Domain, ANamedLengthGrowsToo) {
    const Domain lengths = Domain::parse("each(3, 5)", {}, "the domain");
    EXPECT_TRUE(lengths.grown({.more_entries = 1}, true).contains(Literal::of(7), {}));
    EXPECT_FALSE(lengths.grown({.more_entries = 1}).contains(Literal::of(7), {}));
}

}  // namespace
}  // namespace bouton
