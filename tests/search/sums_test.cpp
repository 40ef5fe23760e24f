// The table, the threads and the widths of a board change the work, and never the answer.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "bouton/bouton.hpp"

namespace bouton {
namespace {

std::string field_of(const std::string& sum, const std::string& field, Limits limits = {}) {
    return solve({.game = sum, .fields = {field}, .limits = std::move(limits)}).field(field);
}

TEST(SumSearch, ThreadsAndMemoryChangeNoAnswer) {
    for (const auto& [sum, field, known] :
         std::vector<std::array<std::string, 3>>{{R"(cram("5x6"))", "grundy", "2"},
                                                 {R"(clobber("3x6"))", "class", "P"},
                                                 {R"(domineering("7x7"))", "outcome", "win"},
                                                 {R"(nogo("1x17"))", "class", "N"}}) {
        EXPECT_EQ(field_of(sum, field, {.threads = 1}), known) << sum;
        EXPECT_EQ(field_of(sum, field, {.threads = 4}), known) << sum;
        EXPECT_EQ(field_of(sum, field, {.threads = 2, .max_memory = 3 << 20}), known) << sum;
    }
    EXPECT_EQ(field_of(R"(clobber("4x4"))", "move", {.threads = 1}),
              field_of(R"(clobber("4x4"))", "move", {.threads = 3}));
}

TEST(SumSearch, APartCancelsItsNegative) {
    EXPECT_EQ(field_of(R"(domineering("20x30") + domineering("30x20"))", "class"), "P");
    EXPECT_EQ(field_of(R"(nogo("9x9") + 1/2 - nogo("9x9"))", "class"), "L");
    EXPECT_EQ(field_of(R"(cram("9x11") + cram("11x9") + cram("40x50"))", "grundy"), "0");
}

TEST(SumSearch, LongStripsNeedWiderBits) {
    for (const int length : {61, 62, 64, 125, 126}) {
        const std::string size = "(\"1x" + std::to_string(length) + "\")";
        EXPECT_EQ(field_of("cram" + size, "grundy"),
                  field_of("dawson(" + std::to_string(length) + ")", "grundy"));
        EXPECT_EQ(field_of("domineering" + size + " + " + std::to_string(length / 2), "value"),
                  "0");
    }
}

TEST(SumSearch, TallBoardsNeedWiderBits) {
    for (const int teeth : {5, 9, 17}) {
        std::string comb = "...";
        for (int i = 0; i < teeth; ++i) {
            comb += i % 5 == 0 ? "|#.#|..#" : "|#.#|#.#";
        }
        const std::string board = fmt::format("domineering(\"{}\")", comb);
        const std::string sum = fmt::format("{} - {}", board, field_of(board, "left-stop"));
        EXPECT_EQ(field_of(sum, "class"),
                  field_of(fmt::format("({}).CanonicalForm", sum), "class"));
    }
}

}  // namespace
}  // namespace bouton
