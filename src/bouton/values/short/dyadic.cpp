#include "bouton/values/short/dyadic.hpp"

#include <algorithm>

namespace bouton {

namespace {

std::uint64_t trailing_zeros(const Integer& number) { return (number & -number).bit_length() - 1; }

/// The least multiple of 2^-exponent that the bound allows.
Dyadic first_above(const Endpoint& low, std::uint64_t exponent) {
    if (low.included && low.value.exponent() <= exponent) {
        return low.value;
    }
    return {((low.value.numerator() << exponent) >> low.value.exponent()) + 1, exponent};
}

}  // namespace

std::optional<Dyadic> Dyadic::parse(std::string_view text) {
    const std::size_t bar = text.find('/');
    const std::optional<Integer> top = Integer::parse(text.substr(0, bar));
    const Integer bottom =
        bar == std::string::npos ? 1 : Integer::parse(text.substr(bar + 1)).value_or(0);
    if (!top || bottom < 1 || bottom.bit_count() != 1) {
        return std::nullopt;
    }
    return Dyadic(*top, bottom.bit_length() - 1);
}

Dyadic::Dyadic(Integer numerator, std::uint64_t exponent)
    : numerator_(std::move(numerator)), exponent_(exponent) {
    if (exponent_ != 0 && !numerator_.bit(0)) {
        const std::uint64_t shared =
            numerator_ == 0 ? exponent_ : std::min(exponent_, trailing_zeros(numerator_));
        numerator_ = numerator_ >> shared;
        exponent_ -= shared;
    }
}

std::string Dyadic::to_string() const {
    return numerator_.to_string() +
           (is_integer() ? "" : "/" + (Integer(1) << exponent_).to_string());
}

Dyadic operator+(const Dyadic& a, const Dyadic& b) {
    const std::uint64_t exponent = std::max(a.exponent_, b.exponent_);
    return {(a.numerator_ << (exponent - a.exponent_)) + (b.numerator_ << (exponent - b.exponent_)),
            exponent};
}

std::optional<Dyadic> quotient(const Dyadic& a, const Dyadic& b) {
    const std::uint64_t twos = trailing_zeros(b.numerator());
    const auto [whole, rest] = divmod(a.numerator(), b.numerator() >> twos);
    return rest == 0 ? std::optional(Dyadic(whole << b.exponent(), a.exponent() + twos))
                     : std::nullopt;
}

Dyadic simplest_between(const std::optional<Endpoint>& low, const std::optional<Endpoint>& high) {
    const auto is_under = [&](const Dyadic& number) {
        return !high || number < high->value || (high->included && number == high->value);
    };
    if (high && !is_under(0)) {
        const auto mirrored = [](const Endpoint& end) {
            return Endpoint{-end.value, end.included};
        };
        return -simplest_between(mirrored(*high),
                                 low ? std::optional(mirrored(*low)) : std::nullopt);
    }
    if (!low || first_above(*low, 0).sign() <= 0) {
        return 0;
    }
    // A finer grid has all the points of a coarser one, so the coarsest that fits is found by
    // halving.
    std::uint64_t coarse = 0;
    for (std::uint64_t fine = high ? std::max(low->value.exponent(), high->value.exponent()) + 1
                                   : 0;
         coarse < fine;) {
        if (const std::uint64_t middle = (coarse + fine) / 2; is_under(first_above(*low, middle))) {
            fine = middle;
        } else {
            coarse = middle + 1;
        }
    }
    return first_above(*low, coarse);
}

}  // namespace bouton
