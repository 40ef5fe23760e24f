#include "bouton/heaps/take_and_break_theorem.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

constexpr std::uint64_t largest_counted = (std::uint64_t{1} << 32) - 1;
constexpr std::uint64_t largest_tried_in_full = 4096;

std::uint64_t word_of(const Integer& number) { return static_cast<std::uint64_t>(number.small()); }

}  // namespace

TakeAndBreakTheorem::TakeAndBreakTheorem(TakeAndBreak rules, bool misere, Budget& budget)
    : HeapTheorem(misere),
      rules_(std::move(rules)),
      budget_(budget),
      sequence_(Recurrence::of(rules_), budget) {}

void TakeAndBreakTheorem::find_options(const Integer& heap, const Integer& value,
                                       Options& options) {
    sequence_.extend(heap + 1);
    if (rules_.most_heaps() == 3 && !options.counts && heap > largest_tried_in_full &&
        heap >= sequence_.values().size()) {
        find_one_far_out(heap, value, options);
        return;
    }
    if (rules_.most_heaps() == 3 && heap > largest_counted) {
        throw LimitError(tr("splits into three are counted only for a heap below 2^32."));
    }
    for (std::size_t heaps = 0; heaps < rules_.leaving.size() && value.is_small(); ++heaps) {
        for (const std::uint64_t taken : rules_.leaving[heaps]) {
            const Integer rest = heap - taken;
            if (rest < heaps || options.is_done()) {
                break;
            }
            budget_.tick();
            if (heaps == 3) {
                find_triples(word_of(rest), word_of(value), options);
            } else if (heaps == 2) {
                find_pairs(rest, word_of(value), options);
            } else if ((heaps == 1 || rest == 0) && value_of(rest) == value) {
                options.add({rest});
            }
        }
    }
}

// Past the preperiod, moving a period from the larger heap to the smaller changes neither value.
void TakeAndBreakTheorem::find_pairs(const Integer& total, std::uint64_t value, Options& options) {
    const Integer half = (total - (rules_.unequal ? 1 : 0)) / 2;
    const std::optional<Proof>& proof = sequence_.proof();
    const Period period = proof ? proof->period : Period();
    const std::uint64_t start = std::max<std::uint64_t>(period.preperiod, 1);
    const std::uint64_t end = start + period.period;
    const bool repeats = proof && period.saltus == 0 && half >= end;
    const std::uint64_t like =
        word_of(repeats ? (total - 2 * end) % period.period + 2 * end : total);
    const std::uint64_t last = repeats ? end - 1 : word_of(half);
    // Each smaller heap in the period recurs `turns` more times, and those up to `cut` once more.
    const auto [turns, cut] = divmod(half - end, period.period);
    std::uint64_t recurring = 0;
    std::uint64_t once_more = 0;
    for (std::uint64_t smaller = 1; smaller <= last && !options.is_done(); ++smaller) {
        if (smaller % 1024 == 0) {
            budget_.tick(8);
        }
        if ((sequence_.known(smaller) ^ sequence_.known(like - smaller)) == value) {
            if (options.is_full()) {
                options.count += 1;
            } else {
                options.add({smaller, total - smaller});
            }
            recurring += repeats && smaller >= start ? 1U : 0U;
            once_more += repeats && smaller >= start && smaller - start <= cut ? 1U : 0U;
        }
    }
    options.count += turns * recurring + once_more;
    for (std::size_t i = options.first.size() - recurring; recurring > 0 && !options.is_full();
         ++i) {
        const Integer smaller = options.first[i][0] + period.period;
        if (smaller > half) {
            break;
        }
        options.first.push_back({smaller, total - smaller});
    }
}

void TakeAndBreakTheorem::find_triples(std::uint64_t total, std::uint64_t value, Options& options) {
    for (std::uint64_t a = 1; 3 * a <= total; ++a) {
        for (std::uint64_t b = a; 2 * b <= total - a; ++b) {
            budget_.tick();
            if (options.is_done()) {
                return;
            }
            if ((sequence_.known(a) ^ sequence_.known(b) ^ sequence_.known(total - a - b)) ==
                value) {
                options.add({a, b, total - a - b});
            }
        }
    }
}

// Either proof of the period gives each smaller value an option of one of two kinds: two equal
// heaps and a third, or one large heap and others that are in the table.
void TakeAndBreakTheorem::find_one_far_out(const Integer& heap, const Integer& value,
                                           Options& options) {
    const auto offer = [&](const Heaps& others, std::size_t large_heaps, const Integer& sum) {
        for (const std::uint64_t taken : rules_.leaving[others.size() + large_heaps]) {
            budget_.tick();
            Integer rest = heap - taken;
            for (const Integer& other : others) {
                rest -= other;
            }
            if (!options.is_done() && rest > 0 &&
                (large_heaps == 2 ? rest % 2 == 0 : value_of(rest) == (value ^ sum))) {
                Heaps heaps = others;
                heaps.insert(heaps.end(), large_heaps, rest / large_heaps);
                std::ranges::sort(heaps);
                options.add(std::move(heaps));
            }
        }
    };
    const Period period = sequence_.proof().value_or(Proof()).period;
    const ValueArray& values = sequence_.values();
    offer({}, 1, 0);
    if (value == 0) {
        offer({}, 2, 0);
    }
    for (std::uint64_t third = 1; third <= period.preperiod + period.period; ++third) {
        const bool rises = third >= period.preperiod && period.saltus != 0 && value > values[third];
        const Integer turns = rises ? (value - values[third]) / period.saltus : 0;
        if (turns * period.saltus + values[third] == value) {
            offer({turns * period.period + third}, 2, 0);
        }
    }
    for (std::uint64_t b = 1; b < values.size() && !options.is_done(); ++b) {
        offer({b}, 1, values[b]);
        for (std::uint64_t a = 1; a <= b && !options.is_done(); ++a) {
            offer({a, b}, 1, values[a] ^ values[b]);
        }
    }
}

std::optional<Heaps> some_option_of(const TakeAndBreak& rules, const Integer& heap) {
    for (const std::size_t heaps : {1U, 2U, 3U}) {
        const std::vector<std::uint64_t>& amounts = rules.leaving[heaps];
        if (!amounts.empty() && heap - amounts[0] >= heaps + (rules.unequal ? 1 : 0)) {
            Heaps left(heaps, 1);
            left.back() = heap - amounts[0] - (heaps - 1);
            return left;
        }
    }
    const bool all = heap.is_small() && std::ranges::binary_search(rules.leaving[0], word_of(heap));
    return all ? std::optional(Heaps{0}) : std::nullopt;
}

}  // namespace bouton
