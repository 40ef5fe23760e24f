#include "bouton/values/short/nimber.hpp"

#include <array>
#include <bit>

namespace bouton {

namespace {

/// The h for which a number is at least 2^h and below 2^2h. Requires a number of at least 2.
std::uint64_t half_width(const Integer& number) { return std::bit_ceil(number.bit_length()) / 2; }

template <class Number>
struct Halves {
    constexpr Halves(const Number& number, std::uint64_t half)
        : high(number >> half), low(number ^ (high << half)) {}

    Number high;
    Number low;
};

/// One step of Karatsuba's method. `times` multiplies numbers below 2^half.
template <class Number, class Times>
constexpr Number by_halves(const Number& a, const Number& b, std::uint64_t half, Times times) {
    const Halves x(a, half);
    const Halves y(b, half);
    const Number lows = times(x.low, y.low);
    return (times(x.high ^ x.low, y.high ^ y.low) ^ lows) << half ^ lows ^
           times(times(x.high, y.high), Number(1) << (half - 1));
}

constexpr std::uint64_t slow_product(std::uint64_t a, std::uint64_t b) {
    return a < 2 || b < 2 ? a * b : by_halves(a, b, a < 4 && b < 4 ? 1 : 2, slow_product);
}

constexpr auto nibble_products = [] {
    std::array<std::uint8_t, 256> products{};
    for (std::uint64_t i = 0; i < products.size(); ++i) {
        products[i] = static_cast<std::uint8_t>(slow_product(i / 16, i % 16));
    }
    return products;
}();

std::uint64_t word_product(std::uint64_t a, std::uint64_t b) {
    if ((a | b) < 16) {
        return nibble_products[16 * a + b];
    }
    if (a < 2 || b < 2) {
        return a * b;
    }
    return by_halves(a, b, std::bit_ceil(static_cast<unsigned>(std::bit_width(a | b))) / 2,
                     word_product);
}

class Field {
public:
    explicit Field(Budget& budget) : budget_(budget) {}

    Integer times(const Integer& a, const Integer& b) const {
        budget_.tick();
        if (a.is_small() && b.is_small()) {
            return word_product(static_cast<std::uint64_t>(a.small()),
                                static_cast<std::uint64_t>(b.small()));
        }
        if (a < 2 || b < 2) {
            return a * b;
        }
        return by_halves(a, b, half_width(a | b),
                         [&](const Integer& x, const Integer& y) { return times(x, y); });
    }

    /// a X + b times its conjugate a X + a + b lies in the smaller field.
    Integer inverse(const Integer& number) const {
        if (number < 2) {
            return number;
        }
        const Integer conjugate = number ^ (number >> half_width(number));
        return times(conjugate, inverse(times(number, conjugate)));
    }

    // With t = X / 2, the product of a1 X + a0 and b1 X + b0 is
    //
    //     (a1 b1 + a1 b0 + a0 b1) X + (a0 b0 + a1 b1 t),
    //
    // and what lowers a sum lowers one of its terms. Factors of that term are found first. For
    // a1 b1, they are then extended by (X + y)(X + z) = (1 + y + z) X + t + y z.
    std::pair<Integer, Integer> factors(const Integer& change, const Integer& a,
                                        const Integer& b) const {
        if ((a | b) < 2) {
            return {1, 1};
        }
        const std::uint64_t half = half_width(a | b);
        const Integer big = Integer(1) << half;
        const Halves x(a, half);
        const Halves y(b, half);
        const Halves wanted(change, half);
        if (wanted.high == 0) {
            if (lowers(change, times(x.low, y.low))) {
                return factors(change, x.low, y.low);
            }
            const auto [highs, rest] = factors(change, times(x.high, y.high), big >> 1);
            const auto [u, v] = factors(highs, x.high, y.high);
            const Integer root = quadratic_root(rest ^ (big >> 1));
            return {times(u, big ^ root), times(v, big ^ root ^ 1)};
        }
        if (lowers(wanted.high, times(x.high, y.low))) {
            const Integer v = factors(wanted.high, x.high, y.low).second;
            return {times(change, inverse(v)), v};
        }
        if (lowers(wanted.high, times(x.low, y.high))) {
            const Integer u = factors(wanted.high, x.low, y.high).first;
            return {u, times(change, inverse(u))};
        }
        const auto [u, v] = factors(wanted.high, x.high, y.high);
        const Integer root = square_root(times(wanted.low, inverse(wanted.high)) ^ (big >> 1));
        return {times(u, big ^ root), times(v, big ^ root)};
    }

private:
    /// (a X + b)^2 = a^2 X + a^2 t + b^2.
    Integer square_root(const Integer& number) const {
        if (number < 2) {
            return number;
        }
        const std::uint64_t half = half_width(number);
        const Halves square(number, half);
        return square_root(square.high) << half ^
               square_root(square.low ^ times(square.high, Integer(1) << (half - 1)));
    }

    /// A z with z^2 + z = number. It lies in any field whose top bit the number lacks.
    Integer quadratic_root(const Integer& number) const {
        if (number < 2) {
            return 2 * number;
        }
        const std::uint64_t half = half_width(number << 1);
        const Integer top = Integer(1) << (half - 1);
        const Halves given(number, half);
        const Integer high = quadratic_root(given.high);
        const Integer rest = given.low ^ times(times(high, high), top);
        return rest < top ? high << half ^ quadratic_root(rest)
                          : (high ^ 1) << half ^ quadratic_root(rest ^ top);
    }

    Budget& budget_;
};

}  // namespace

Integer nim_product(const Integer& a, const Integer& b, Budget& budget) {
    return Field(budget).times(a, b);
}

Integer nim_inverse(const Integer& a, Budget& budget) { return Field(budget).inverse(a); }

bool lowers(const Integer& change, const Integer& number) {
    return change != 0 && number.bit(change.bit_length() - 1);
}

std::pair<Integer, Integer> lowering_factors(const Integer& change, const Integer& a,
                                             const Integer& b, Budget& budget) {
    return Field(budget).factors(change, a, b);
}

}  // namespace bouton
