#include "bouton/heaps/period.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/platform/find_bytes.hpp"

namespace bouton {

namespace {

constexpr std::size_t first_needle = 128;
constexpr std::size_t least_observed = 16;
constexpr std::size_t stretch = 1 << 24;

/// Where the first copy of `needle` ends, of those that end at `end` or later. There is always one,
/// since the needle is the end of `all`.
template <class Value>
std::size_t end_of_copy(std::span<Value> all, std::span<Value> needle, std::size_t end,
                        Budget& budget) {
    const auto* const bytes = reinterpret_cast<const char*>(all.data());
    for (std::size_t from = (end - needle.size()) * sizeof(Value);;) {
        budget.tick(256);
        const std::size_t size =
            std::min(all.size_bytes() - from, stretch + 2 * needle.size_bytes());
        const auto* const found =
            find_bytes({bytes + from, size},
                       {reinterpret_cast<const char*>(needle.data()), needle.size_bytes()});
        if (found == nullptr) {
            budget.poll();
            from += size - needle.size_bytes();
        } else if (from = static_cast<std::size_t>(found - bytes); from % sizeof(Value) == 0) {
            return from / sizeof(Value) + needle.size();
        } else {
            ++from;
        }
    }
}

/// The same for the last `length` entries. Most places differ from them in the last few, so the
/// needle starts short, and at least doubles with each false match.
template <class Value>
std::size_t end_of_tail(std::span<Value> all, std::size_t length, std::size_t end, Budget& budget) {
    for (std::size_t needle = std::min(first_needle, length);; ++end) {
        end = end_of_copy(all, all.last(needle), end, budget);
        const auto copy = all.subspan(end - length, length);
        const auto matched = static_cast<std::size_t>(
            end == all.size()
                ? copy.rend() - copy.rbegin()
                : std::mismatch(copy.rbegin(), copy.rend(), all.rbegin()).first - copy.rbegin());
        if (matched == length) {
            return end;
        }
        needle = std::min(length, 2 * matched);
    }
}

/// The distance between the first two copies of the last `length` entries, if there are two.
template <class Value>
std::optional<std::uint64_t> shift_of_tail(std::span<Value> all, std::size_t length,
                                           Budget& budget) {
    if (length == 0 || length >= all.size()) {
        return std::nullopt;
    }
    const std::size_t first = end_of_tail(all, length, length, budget);
    if (first == all.size()) {
        return std::nullopt;
    }
    return end_of_tail(all, length, first + 1, budget) - first;
}

/// Follows the pattern of the last values back to where it starts. A falling one is no pattern.
std::optional<Period> pattern_with(std::optional<std::uint64_t> period, const ValueArray& values) {
    return values.visit([&](auto known) -> std::optional<Period> {
        if (!period || known.back() < known[known.size() - 1 - *period]) {
            return std::nullopt;
        }
        const std::uint64_t shift = *period;
        std::uint64_t start = known.size() - shift;
        const std::uint64_t saltus = known.back() - known[start - 1];
        while (start > 0 && known[start - 1] + saltus == known[start - 1 + shift]) {
            --start;
        }
        return Period{.preperiod = start, .period = shift, .saltus = saltus};
    });
}

std::string range_of(const Period& period, std::uint64_t values) {
    return tr("{} for n from {} to {}, and so for ever", equation_of(period.period, period.saltus),
              period.preperiod, values - period.period - 1);
}

}  // namespace

std::string equation_of(const Integer& period, const Integer& saltus) {
    return fmt::format("G(n + {}) = G(n){}", period, saltus == 0 ? "" : " + " + saltus.to_string());
}

std::optional<Period> observe_period(const ValueArray& values, bool with_saltus, Budget& budget) {
    const std::size_t length = values.size() / 4;
    if (length < least_observed) {
        return std::nullopt;
    }
    const std::optional<Period> pattern = values.visit([&]<class Value>(std::span<Value> known) {
        if (!with_saltus) {
            return pattern_with(shift_of_tail(known.last(2 * length), length, budget), values);
        }
        BudgetVector<Value> steps(2 * length, &budget);  // they may wrap, as they are checked after
        std::ranges::transform(known.last(2 * length), known.last(2 * length + 1), steps.begin(),
                               [](Value a, Value b) { return static_cast<Value>(a - b); });
        return pattern_with(shift_of_tail(std::span(steps), length, budget), values);
    });
    return pattern && pattern->preperiod + pattern->period + length <= values.size() ? pattern
                                                                                     : std::nullopt;
}

// Theorem (Guy and Smith, 1956, for s = 2). Let a move take at most t and leave at most s heaps,
// and let e = max(preperiod, 1). If G(n + p) = G(n) holds from e on within the first s (e + p) + t
// values, it holds for ever. For any later move leaves a heap of at least e + p, and shrinking that
// by p matches the options of n + p with those of n. It must not shrink to nothing, hence the 1.
//
// Where the two heaps must differ, s = 3 is enough: if a + (a + p) would shrink to a + a, then
// (a - p) + (a + p) has the same value.
std::optional<Proof> prove_period(const TakeAndBreak& rules, const ValueArray& values,
                                  Budget& budget) {
    const std::uint64_t heaps = rules.unequal ? 3 : rules.most_heaps();
    const std::uint64_t taken = std::max<std::uint64_t>(rules.most_taken(), heaps == 1 ? 1 : 0);
    if (values.size() <= taken + 1) {
        return std::nullopt;
    }
    const std::uint64_t length = values.size() - (values.size() - taken) / heaps;
    const std::optional<Period> period = pattern_with(
        values.visit([&](auto known) { return shift_of_tail(known.subspan(1), length, budget); }),
        values);
    if (period) {
        const std::uint64_t needed =
            heaps * (std::max<std::uint64_t>(period->preperiod, 1) + period->period) + taken;
        const std::array theorems{tr("a window of values that repeats"),
                                  tr("Guy and Smith's theorem"),
                                  rules.unequal ? tr("Guy and Smith's theorem, for unequal heaps")
                                                : tr("Guy and Smith's theorem, for three heaps")};
        return Proof{.period = *period,
                     .method = tr("{}: {}", theorems[heaps - 1], range_of(*period, needed))};
    }
    if (rules.most_heaps() == 3) {
        const std::optional<Period> seen = observe_period(values, true, budget);
        if (const std::optional<std::uint64_t> needed =
                seen && seen->saltus != 0 ? prove_saltus(rules, values, *seen, budget)
                                          : std::nullopt) {
            return Proof{.period = *seen,
                         .method = tr("induction on the options, with a witness for each value: {}",
                                      range_of(*seen, *needed))};
        }
    }
    return std::nullopt;
}

// Theorem (after Siegel, 2005). Heaps with equal values differ by a barred amount, so by at most t.
// The last 2t values and the largest so far therefore decide the next value. If they all come again
// with s added, then so does everything after them.
std::optional<Proof> prove_all_but_period(std::uint64_t most_barred, const ValueArray& values,
                                          Budget& budget) {
    if (most_barred >= values.size() / 2) {
        return std::nullopt;
    }
    BudgetVector<std::uint64_t> lags(values.size(),
                                     &budget);  // behind the largest; 0 for a new one
    for (std::uint64_t heap = 0, fresh = 0; heap < values.size(); ++heap) {
        lags[heap] = fresh - values[heap];
        fresh += lags[heap] == 0 ? 1U : 0U;
    }
    const std::uint64_t length = 2 * most_barred + 1;
    const std::optional<Period> period =
        pattern_with(shift_of_tail(std::span(lags), length, budget), values);
    if (!period) {
        return std::nullopt;
    }
    return Proof{
        .period = *period,
        .method = tr("a window of values that repeats, risen as far as the largest value: {}",
                     range_of(*period, end_of_tail(std::span(lags), length, length, budget) +
                                           period->period))};
}

}  // namespace bouton
