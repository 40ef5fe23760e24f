// Exact fractions whose denominator is a power of two: the numbers among the short games.
//
// Invariant: a fraction is in lowest terms.
#pragma once

#include <compare>
#include <optional>
#include <string>

#include "bouton/base/integer.hpp"

namespace bouton {

class Dyadic {
public:
    Dyadic() = default;
    /// numerator / 2^exponent.
    Dyadic(Integer numerator, std::uint64_t exponent = 0);
    Dyadic(int whole) : numerator_(whole) {}

    /// "-3", "5/8" or "6/4", and nothing else.
    static std::optional<Dyadic> parse(std::string_view text);

    const Integer& numerator() const { return numerator_; }
    std::uint64_t exponent() const { return exponent_; }
    bool is_integer() const { return exponent_ == 0; }
    int sign() const { return numerator_.sign(); }
    Integer floor() const { return numerator_ >> exponent_; }
    Dyadic half() const { return {numerator_, exponent_ + 1}; }
    /// "-3" or "5/8".
    std::string to_string() const;

    Dyadic operator-() const { return {-numerator_, exponent_}; }
    friend Dyadic operator+(const Dyadic& a, const Dyadic& b);
    friend Dyadic operator-(const Dyadic& a, const Dyadic& b) { return a + -b; }
    friend Dyadic operator*(const Dyadic& a, const Dyadic& b) {
        return {a.numerator_ * b.numerator_, a.exponent_ + b.exponent_};
    }
    friend std::strong_ordering operator<=>(const Dyadic& a, const Dyadic& b) {
        return a.exponent_ == b.exponent_ ? a.numerator_ <=> b.numerator_ : (a - b).sign() <=> 0;
    }
    friend bool operator==(const Dyadic&, const Dyadic&) = default;

private:
    Integer numerator_;
    std::uint64_t exponent_ = 0;
};

/// Empty unless it is dyadic. Requires b != 0.
std::optional<Dyadic> quotient(const Dyadic& a, const Dyadic& b);

/// One end of an interval.
struct Endpoint {
    Dyadic value;
    bool included = false;
};

/// The integer nearest 0, or else the fraction with the least denominator. An absent end is
/// infinite. Requires an interval that is not empty.
Dyadic simplest_between(const std::optional<Endpoint>& low, const std::optional<Endpoint>& high);

}  // namespace bouton
