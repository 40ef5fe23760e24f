#include "bouton/text/literal.hpp"

#include <gtest/gtest.h>

#include "bouton/base/error.hpp"

namespace bouton {
namespace {

TEST(Literal, ReadsWhatPeopleType) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"4,2,1", "(4, 2, 1)"},
        {" 4 2\u00a01", "(4, 2, 1)"},
        {"4\uff0c2", "(4, 2)"},
        {"5,", "(5,)"},
        {"(5)", "5"},
        {"[[1],[0],]", "[[1], [0]]"},
        {"-0x1f", "-31"},
        {"1_000", "1000"},
        {"2**3 ** 2", "512"},
        {"10 ** 20", "100000000000000000000"},
        {"{1: 'a', 2: None}", "{1: 'a', 2: None}"},
        {"{2,3}", "{2, 3}"},
        {"set()", "set()"},
        {"frozenset([1])", "frozenset({1})"},
        {R"("it's\n\x41")", R"("it's\nA")"},
        {"split(3,(True,4))", "split(3, (True, 4))"}};
    for (const auto& [typed, canonical] : cases) {
        const Literal literal = parse_literal(typed, "here");
        EXPECT_EQ(to_string(literal), canonical);
        EXPECT_EQ(parse_literal(canonical, "here"), literal);
    }
}

TEST(Literal, RefusesTheRest) {
    for (const std::string text :
         {"", "1.5", "1/2", "1.5e0", "1,000", "007", "(1", "[1 2]", "1,,2", "1-2", "'a",
          "{1: 2, 3}", "{1, 2: 3}", "x", "9**9**9", "9**99999999", "'\\xZ'"}) {
        EXPECT_THROW(parse_literal(text, "here"), InputError) << text;
    }
    EXPECT_THROW(parse_literal(std::string(50'000, '('), "here"), InputError);
}

}  // namespace
}  // namespace bouton
