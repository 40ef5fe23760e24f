#include "bouton/heaps/take_and_break.hpp"

#include <algorithm>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

constexpr std::string_view digits = "0123456789abcdef";
constexpr std::size_t longest_code = 10'000;

}  // namespace

TakeAndBreak TakeAndBreak::subtracting(std::vector<std::uint64_t> amounts) {
    std::ranges::sort(amounts);
    amounts.erase(std::ranges::unique(amounts).begin(), amounts.end());
    return {.leaving = {amounts, amounts}};
}

TakeAndBreak TakeAndBreak::from_code(std::string_view code) {
    const auto refuse = [&](const std::string& cause) {
        throw input_error("the code {}: {}.", quote(code), cause);
    };
    const std::size_t point = code.find('.');
    if (point == std::string_view::npos) {
        refuse(tr("expected a point, as in 0.77 or 4.7"));
    }
    if (const std::string_view lead = code.substr(0, point);
        !lead.empty() && lead != "0" && lead != "4") {
        refuse(tr(
            "expected 0 or 4 before the point, found {}. A move that takes nothing can only split "
            "a heap in two",
            quote(lead)));
    }
    const std::string tail = folded(code.substr(point + 1));
    if (const std::size_t bad = tail.find_first_not_of(digits); bad != std::string::npos) {
        refuse(tr("expected 0 to 9 or A to F as digit {} after the point, found {}", bad + 1,
                  quote(code.substr(point + 1 + bad))));
    }
    if (tail.size() > longest_code) {
        refuse(tr("it has more than {} digits", longest_code));
    }
    TakeAndBreak rules;
    if (code.starts_with('4')) {
        rules.leaving[2].push_back(0);
    }
    for (std::size_t taken = 1; taken <= tail.size(); ++taken) {
        for (std::size_t heaps = 0; heaps < rules.leaving.size(); ++heaps) {
            if ((digits.find(tail[taken - 1]) >> heaps & 1) != 0) {
                rules.leaving[heaps].push_back(taken);
            }
        }
    }
    return rules;
}

std::uint64_t TakeAndBreak::most_taken() const {
    std::uint64_t most = 0;
    for (const std::vector<std::uint64_t>& amounts : leaving) {
        most = std::max(most, amounts.empty() ? 0 : amounts.back());
    }
    return most;
}

std::uint64_t TakeAndBreak::most_heaps() const {
    if (!leaving[3].empty()) {
        return 3;
    }
    return leaving[2].empty() ? 1 : 2;
}

std::string TakeAndBreak::identity() const {
    if (is_subtraction()) {
        return fmt::format("subtraction {}", fmt::join(leaving[1], ","));
    }
    std::string code;
    for (std::uint64_t taken = 0; taken <= most_taken(); ++taken) {
        std::size_t digit = 0;
        for (std::size_t heaps = 0; heaps < leaving.size(); ++heaps) {
            digit |= std::size_t{std::ranges::binary_search(leaving[heaps], taken)} << heaps;
        }
        code += digits[digit];
    }
    return code.insert(1, ".") + (unequal ? " into unequal heaps" : "");  // not a message
}

bool looks_like_code(std::string_view word) {
    return !word.empty() && (is_digit(word[0]) ||
                             (word[0] == '.' && word.size() > 1 &&
                              digits.find(folded(word.substr(1, 1))) != std::string_view::npos));
}

}  // namespace bouton
