#include "bouton/formats/judge_formats.hpp"

#include <algorithm>
#include <array>

#include "bouton/core/wording.hpp"

namespace bouton {

namespace {

// clang-format off
constexpr std::array formats = std::to_array<JudgeFormat>({
    {"cf1914e", "Codeforces 1914E", "marbles",
     R"(t: n "the number of colours" / a[n]>=0 "Alice's count" / b[n]>=0 "Bob's count" -> score)"},
    {"p2197", "Luogu P2197", "nim",
     R"(t: n "the number of heaps" / heaps[n]>=0 "heap" -> Yes No)"},
    {"hdu1846", "HDU 1846", "bash",
     R"(t: n>=0 "the heap n" m>=1 "the largest move m" -> first second)"},
    {"cses1730", "CSES 1730", "nim",
     R"(t: n "the number of heaps" / heaps[n]>=0 "heap" -> first second)"},
});
// clang-format on

}  // namespace

std::span<const JudgeFormat> known_judge_formats() { return formats; }

const JudgeFormat* find_judge_format(std::string_view name) {
    const auto* const found = std::ranges::find(formats, folded(name), &JudgeFormat::name);
    return found != formats.end() ? found : nullptr;
}

}  // namespace bouton
