#include "bouton/patterns/chosen_domain.hpp"

#include <gtest/gtest.h>

#include "bouton/base/error.hpp"
#include "bouton/game/rule_code.hpp"

namespace bouton {
namespace {

DomainRequest request_for(const std::string& rules) {
    return {.game = "game.py", .code = std::make_shared<RuleCode>(RuleCode{.text = rules})};
}

/// With # for the upper end of each range of numbers, since that is a matter of tuning.
std::string shape_of(DomainRequest request) {
    request.samples = 40;
    std::string typed = typed_domain(with_chosen_domain(request));
    for (std::size_t at = typed.find(".."); at != std::string::npos;
         at = typed.find("..", at + 2)) {
        const std::size_t digits = typed.substr(at + 2).append(" ").find_first_not_of("0123456789");
        if (digits > 0 && typed.substr(at + 2, digits) != "1") {
            typed.replace(at + 2, digits, "#");
        }
    }
    return typed;
}

std::string refusal_of(const DomainRequest& request) {
    try {
        return typed_domain(with_chosen_domain(request));
    } catch (const InputError& error) {
        return error.what();
    }
}

TEST(ChosenDomain, KeepsADomainThatWasGiven) {
    EXPECT_EQ(typed_domain(with_chosen_domain({.game = "bash", .position = {"7"}})), "7");
    EXPECT_EQ(
        typed_domain(with_chosen_domain({.game = "marbles", .parameters = {{"a", "[1..3]*2"}}})),
        "-p 'a=[1..3]*2'");
}

TEST(ChosenDomain, VariesTheNumbersThatAreNotSet) {
    DomainRequest request = request_for(R"(
L = 2
R = 5
WIDE = R - L
BLACK = 1
def moves(n):
    if BLACK == 1:
        yield from range(max(0, n - R), n - L + 1)
)");
    EXPECT_EQ(shape_of(request), "1..# -p L=1..# -p R=L..#");
    request.parameters = {{"l", "3"}};
    EXPECT_EQ(shape_of(request), "1..# -p l=3 -p R=1..#");
}

TEST(ChosenDomain, FindsTheShapeOfEachField) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"def moves(s): return [s[:i] + s[i + 3:] for i in range(len(s)) if s[i:i + 3] == 'RBG']",
         "\"['BGR']*3..#\""},
        {"def moves(s): return [s[1:]] if len(s) > 1 and int(s[0]) < int(s[1]) else []",
         "\"['0123456789']*2..#\""},
        {"def moves(a): return [a[1:]] if len(a) > 2 and a[0] > 1 else []", "'[1..#]*3..#'"},
        {"def moves(a): return [(x,) + a[1:] for x in range(a[0]) if x not in a]",
         "'subsets(1..#)*1..#'"},
        {"def moves(g): return [((1,) + g[0][1:],) + g[1:]] if g[0][0] == 0 else []",
         "'[[0..1]*W]*1..#' -p W=1..#"},
        {"def moves(n, ring): return [(n - 1 - bool(ring), 0)] if n > 1 else []", "1..# 0..1"},
        {"def start(n, k=2): return n, k\ndef moves(n, k): return [(n - k, k)] * (n >= k)", "1..#"},
        {"NEXT = ((), (0, 2), (0,), (1,))\ndef moves(v): return NEXT[v]", "0..#"},
    };
    for (const auto& [rules, shape] : cases) {
        EXPECT_EQ(shape_of(request_for(rules)), shape) << rules;
    }
}

TEST(ChosenDomain, StartsTheStateOfPlayAtItsNaturalValue) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"def moves(n, last): return [(n - k, k) for k in (1, 2, 3) if k != last and k <= n]",
         "1..# 0"},
        {"def moves(n, last): return [(n - 1, i) for i in range(min(n, 3)) if i != last]",
         "1..# -1"},
        {"def moves(n, last): return [(n - 1, 1)] if n and last is None else []", "1..# None"},
        {"def moves(n, odd): return [(n - k, (odd + k) % 2) for k in (1, 2) if k <= n]", "1..# 0"},
        {"N = 50\ndef moves(p): return [p * k for k in (2, 3) if p < N]", "1 -p N=2..#"},
        {"N = 4\ndef moves(m): return [m | 1 << i for i in range(N) if not m >> i & 1][:1]",
         "0 -p N=1..#"},
    };
    for (const auto& [rules, shape] : cases) {
        EXPECT_EQ(shape_of(request_for(rules)), shape) << rules;
    }
}

TEST(ChosenDomain, GivesATreeItsListsAndVertices) {
    EXPECT_EQ(shape_of(request_for(R"(
EDGES = [(0, 1), (1, 2), (1, 3)]
COST = [3, 1, 2]
def moves(v):
    return [score(COST[i], a) for i, (a, b) in enumerate(EDGES) if b == v]
)")),
              "0..N-1 -p N=2..# -p 'EDGES=trees(N, first=0)' -p 'COST=[1..#]*N-1'");
}

TEST(ChosenDomain, FollowsTheLayout) {
    EXPECT_EQ(shape_of(request_for(R"(
LAYOUT = "t: n>=3 K>=2 -> Yes No"
K = 3
STEP = 1
def moves(n): return [n - k for k in (STEP, K) if k <= n]
)")),
              "3..# -p K=2..#");
}

TEST(ChosenDomain, KeepsAnOrderThatTheRulesInsistOn) {
    EXPECT_EQ(shape_of(request_for("def moves(a):\n    assert list(a) == sorted(a)\n"
                                   "    return [a[1:]] if a and a[0] > 1 else []")),
              "'[1..#]*1..#' --where 'list(a) == sorted(a)'");
}

TEST(ChosenDomain, StopsShortOfPlayThatNeverEnds) {
    DomainRequest request =
        request_for("def moves(n):\n    while n > 25: pass\n    return range(n)");
    EXPECT_EQ(typed_domain(with_chosen_domain(request)), "1..20");
    request.limits.threads = 7;
    request.native = Native::at_once;
    EXPECT_EQ(typed_domain(with_chosen_domain(request)), "1..20");
}

TEST(ChosenDomain, CoversBuiltInGames) {
    EXPECT_EQ(shape_of({.game = "bash"}), "1..# -p m=1..#");
    EXPECT_EQ(shape_of({.game = "0.137"}), "1..#");
    EXPECT_EQ(shape_of({.game = "nim"}), "'[1..#]*1..#'");
    EXPECT_EQ(shape_of({.game = "subtraction"}), "1..# -p s=1,3,4");
    EXPECT_EQ(shape_of({.game = "elephants"}), "\"['.ox']*2..#\"");
}

TEST(ChosenDomain, SaysWhatToTypeWhenNothingWillDo) {
    const std::string sets = refusal_of(request_for("def moves(cells): return [cells - {0}]"));
    EXPECT_NE(sets.find("Give one for cells after the game, such as 0..60"), std::string::npos)
        << sets;
    const std::string fixed =
        refusal_of(request_for("def start(): return 5\ndef moves(n): return range(n)"));
    EXPECT_NE(fixed.find("nothing that can vary"), std::string::npos) << fixed;
}

}  // namespace
}  // namespace bouton
