#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/judge/contest.hpp"

namespace bouton {

namespace {

// clang-format off
constexpr std::array formats = std::to_array<JudgeFormat>({
    {"cf1914e", "Codeforces 1914E", "marbles",
     R"(t: n "the number of colours" / a[n]>=0 "Alice's count" / b[n]>=0 "Bob's count" -> score)"},
    {"p2197", "Luogu P2197", "nim",
     R"(t: n "the number of heaps" / heaps[n]>=0 "heap" -> Yes No)", "heaps"},
    {"hdu1846", "HDU 1846", "bash",
     R"(t: n>=0 "the heap n" m>=1 "the largest move m" -> first second)"},
    {"cses1730", "CSES 1730", "nim",
     R"(t: n "the number of heaps" / heaps[n]>=0 "heap" -> first second)", "heaps"},
    {"cses1729", "CSES 1729", "subtraction",
     R"(n>=0 "the largest heap" k "the number of amounts" / s[k]>=1 "amount" -> each W L)"},
    {"cses1099", "CSES 1099", "staircase",
     R"(t: n>=1 "the number of stairs" / ground>=0 "the count on stair 1" stairs[n-1]>=0 "higher stair" -> first second)", "stairs"},
    {"cses2207", "CSES 2207", "grundy",
     R"(t: n>=0 "the heap n" -> first second)", "n"},
    {"cses1097", "CSES 1097", "row",
     R"(n "the length of the row" / row[n] "number" -> first-total)"},
});
// clang-format on

/// What the layouts above call their items, for the catalogue.
[[maybe_unused]] constexpr std::array meanings{tr_later("the number of colours"),
                                               tr_later("Alice's count"),
                                               tr_later("Bob's count"),
                                               tr_later("the number of heaps"),
                                               tr_later("heap"),
                                               tr_later("the heap n"),
                                               tr_later("the largest move m"),
                                               tr_later("the largest heap"),
                                               tr_later("the number of amounts"),
                                               tr_later("amount"),
                                               tr_later("the number of stairs"),
                                               tr_later("the count on stair 1"),
                                               tr_later("higher stair"),
                                               tr_later("the length of the row"),
                                               tr_later("number")};

}  // namespace

std::span<const JudgeFormat> known_judge_formats() { return formats; }

const JudgeFormat* find_judge_format(std::string_view name) {
    const auto found = std::ranges::find(formats, folded(name), &JudgeFormat::name);
    return found != formats.end() ? &*found : nullptr;
}

}  // namespace bouton
