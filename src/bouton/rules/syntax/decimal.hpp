// From exact numbers to the nearest float, as CPython rounds them, whatever the locale.
#pragma once

#include <optional>
#include <string_view>

#include "bouton/base/integer.hpp"

namespace bouton::rules {

/// The float nearest to a fraction, with a tie going to the even one. It is infinite past the
/// largest. Requires denominator != 0.
double nearest_real(const Integer& numerator, const Integer& denominator = 1);

/// A number as Python source writes a float, without a sign: 0.5, .5, 5., 1_000, 1e-9.
std::optional<double> parse_real(std::string_view word);

}  // namespace bouton::rules
