// Let H be the values with the pattern carried on for ever. H is the nim-sequence if no option of
// any heap n is worth H(n), and every smaller value is an option. Each half is reduced to a finite
// check, in the manner of Austin (1976) and of Howse and Nowakowski (2004). Below, a heap *grows*
// if it lies in the pattern, and (P, S) is a multiple of the period and the saltus.
#include <algorithm>
#include <bit>

#include "bouton/heaps/period.hpp"

namespace bouton {

namespace {

constexpr std::uint64_t most_triples = std::uint64_t{1} << 28;

std::uint64_t majority(std::uint64_t x, std::uint64_t y, std::uint64_t z) {
    return (x & y) | (z & (x | y));
}

class SaltusProof {
public:
    SaltusProof(const TakeAndBreak& rules, const ValueArray& values, const Period& pattern,
                Budget& budget)
        : rules_(rules),
          values_(values),
          pattern_(pattern),
          budget_(budget),
          start_(std::max<std::uint64_t>(pattern.preperiod, 1)) {}

    std::optional<std::uint64_t> prove() const {
        std::optional<std::uint64_t> needed;
        for (std::uint64_t times = 2; !needed && times * pattern_.period < values_.size() / 4;
             times *= 2) {
            needed = every_smaller_value_is_an_option(times);
        }
        for (std::uint64_t times = 1; needed; times *= 2) {
            const Integer end = start_ + times * pattern_.period;
            if (end * end * end / 6 > most_triples ||
                3 * start_ + rules_.most_taken() > values_.size()) {
                break;
            }
            if (no_option_is_equal(times)) {
                return std::max(*needed, 3 * start_ + rules_.most_taken());
            }
        }
        return std::nullopt;
    }

private:
    std::uint64_t value(std::uint64_t heap) const { return pattern_.value(values_, heap); }

    /// x xor y xor z = x + y + z - 2 majority(x, y, z). Adding P to a heap that grows leaves the
    /// excess of that sum over H(n) as it is, and the bits of its value below the lowest of S. So
    /// it is enough that no choice of the higher bits makes the majority half of the excess.
    /// An option without a heap that grows is one of the first heaps, whose values were computed.
    bool no_option_is_equal(std::uint64_t times) const {
        const std::uint64_t end = start_ + times * pattern_.period;
        const std::uint64_t unknown = ~std::uint64_t{0}
                                      << std::countr_zero(times * pattern_.saltus);
        BudgetVector<std::uint64_t> sure(&budget_);
        BudgetVector<std::uint64_t> possible(&budget_);
        for (std::uint64_t heap = 0; heap < end; ++heap) {
            sure.push_back(value(heap) & ~(heap >= start_ ? unknown : 0));
            possible.push_back(value(heap) | (heap >= start_ ? unknown : 0));
        }
        const auto may_be_equal = [&](std::uint64_t x, std::uint64_t y, std::uint64_t z) {
            const std::uint64_t sum = value(x) + value(y) + value(z);
            return std::ranges::any_of(
                rules_.leaving[x != 0 ? 3 : 1 + std::size_t{y != 0}], [&](std::uint64_t taken) {
                    const std::uint64_t whole = value(x + y + z + taken);
                    const std::uint64_t half = (sum - whole) / 2;
                    return sum >= whole && (sum - whole) % 2 == 0 &&
                           (majority(sure[x], sure[y], sure[z]) & ~half) == 0 &&
                           (half & ~majority(possible[x], possible[y], possible[z])) == 0;
                });
        };
        for (std::uint64_t z = start_; z < end; ++z) {
            for (std::uint64_t y = 0; y <= z; ++y) {
                budget_.tick(static_cast<std::int64_t>(y / 16 + 1));
                for (std::uint64_t x = 0; x <= y; ++x) {
                    if (may_be_equal(x, y, z)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    /// Tries stretches of P heaps, each twice as far out as the last. Returns where one ends.
    std::optional<std::uint64_t> every_smaller_value_is_an_option(std::uint64_t times) const {
        const std::uint64_t length = times * pattern_.period;
        for (std::uint64_t first = 4 * (start_ + length) + rules_.most_taken();
             first + length <= values_.size() &&
             Integer(first) * first * length / 12 < most_triples;
             first *= 2) {
            std::uint64_t heap = first;
            while (heap < first + length && has_lasting_witnesses(heap, times * pattern_.saltus)) {
                ++heap;
            }
            if (heap == first + length) {
                return heap;
            }
        }
        return std::nullopt;
    }

    /// Whether the values below H(heap) are options in a way that passes on to heap + P, P even.
    ///
    ///     kept     a + a + b is worth H(b), and b may be absent. Each a takes P / 2, and the value
    ///     stays. If b grows,
    ///              it may take P instead, and the value rises by S.
    ///     moved    One heap grows, and the xor of the rest is below the lowest bit of S. That
    ///              heap takes P, and the value rises by S.
    ///
    /// The values below some K must be kept, the last S of them by heaps that grow, and the values
    /// from K on moved. For heap + P the same then holds with K + S.
    bool has_lasting_witnesses(std::uint64_t heap, std::uint64_t saltus) const {
        enum : std::uint8_t { kept = 1, kept_and_moved = 2, moved = 4 };
        const std::uint64_t own = value(heap);
        const std::uint64_t lowest_bit = saltus & (0 - saltus);
        BudgetVector<std::uint8_t> witnesses(own + 1, &budget_);
        rules_.for_each_option(heap, [&](std::span<const std::uint64_t> heaps) {
            budget_.tick();
            std::uint64_t all = 0;
            for (const std::uint64_t part : heaps) {
                all ^= values_[part];
            }
            if (heaps.size() == 2 && heaps[0] == heaps[1] && all < own) {
                witnesses[all] |= kept;
            }
            for (std::size_t i = 0; i < heaps.size() && all < own; ++i) {
                const bool grows = heaps[i] >= start_;
                if (heaps.size() == 3 && heaps[(i + 1) % 3] == heaps[(i + 2) % 3]) {
                    witnesses[all] |= grows ? kept | kept_and_moved : kept;
                }
                if (grows && (all ^ values_[heaps[i]]) < lowest_bit) {
                    witnesses[all] |= moved;
                }
            }
            return true;
        });
        std::uint64_t moved_from = own;
        while (moved_from > 0 && (witnesses[moved_from - 1] & moved) != 0) {
            --moved_from;
        }
        for (std::uint64_t next = 0, growing = 0; (witnesses[next] & kept) != 0; ++next) {
            growing = (witnesses[next] & kept_and_moved) != 0 ? growing + 1 : 0;
            if (growing >= saltus && next + 1 >= moved_from) {
                return true;
            }
        }
        return false;
    }

    const TakeAndBreak& rules_;
    const ValueArray& values_;
    Period pattern_;
    Budget& budget_;
    std::uint64_t start_;  // the first heap that grows
};

}  // namespace

std::optional<std::uint64_t> prove_saltus(const TakeAndBreak& rules, const ValueArray& values,
                                          const Period& pattern, Budget& budget) {
    return SaltusProof(rules, values, pattern, budget).prove();
}

}  // namespace bouton
