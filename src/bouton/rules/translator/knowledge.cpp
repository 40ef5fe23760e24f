#include "bouton/rules/translator/knowledge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "bouton/rules/machine/operators.hpp"

namespace bouton::rules {

namespace {

/// For an operation that is monotonic in each operand.
std::optional<Interval> by_corners(Operator op, Interval a, Interval b) {
    Interval all{.least = INT64_MAX, .most = INT64_MIN};
    for (const std::int64_t x : {a.least, a.most}) {
        for (const std::int64_t y : {b.least, b.most}) {
            std::int64_t corner = 0;
            if (!word_arithmetic(op, x, y, corner)) {
                return std::nullopt;
            }
            all = {.least = std::min(all.least, corner), .most = std::max(all.most, corner)};
        }
    }
    return all;
}

}  // namespace

std::string CWord::text() const {
    if (varies) {
        return fmt::format("t{}", value);
    }
    if (value == INT64_MIN) {
        return fmt::format("({}LL - 1)", value + 1);
    }
    return value < 0 ? fmt::format("({}LL)", value) : fmt::format("{}LL", value);
}

std::optional<Interval> interval_of(Operator op, Interval a, Interval b) {
    switch (op) {
        case Operator::modulo:
            return b.least > 0 ? std::optional(Interval{0, b.most - 1}) : std::nullopt;
        case Operator::bit_and:
            if (a.least < 0 && b.least < 0) {
                return Interval();
            }
            return Interval{
                0, std::min(a.least < 0 ? INT64_MAX : a.most, b.least < 0 ? INT64_MAX : b.most)};
        case Operator::bit_or:
        case Operator::bit_xor:
            if (a.least < 0 || b.least < 0) {
                return Interval();
            }
            return Interval{
                0, static_cast<std::int64_t>(
                       std::bit_ceil(static_cast<std::uint64_t>(a.most | b.most) + 1) - 1)};
        default: return by_corners(op, a, b);
    }
}

Interval Knowledge::interval(CWord word) const {
    if (!word.varies) {
        return {.least = word.value, .most = word.value};
    }
    const auto found = intervals.find(word);
    return found != intervals.end() ? found->second : Interval();
}

std::optional<Draft> Knowledge::draft_of(CWord row) const {
    if (steady_rows.contains(row)) {
        return Draft{.original = row};
    }
    const auto found = drafts.find(row);
    return found != drafts.end() && !found->second.mask ? std::optional(found->second)
                                                        : std::nullopt;
}

}  // namespace bouton::rules
