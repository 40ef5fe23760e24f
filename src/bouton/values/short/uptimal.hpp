// Uptimals: a number, a nimber, and whole multiples of the powers of up.
//
// The power ^<n> is {0 | * - ^[n-1]}, and the run ^[n] = {^[n-1] | *} is the sum of the first n
// powers.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bouton/values/short/form_map.hpp"

namespace bouton {

struct Uptimal {
    Dyadic number;
    std::vector<std::int64_t> digits;  ///< The last is not 0.
    std::int64_t nimber = 0;
};

/// The sum of the first `count` powers of a game {0 | H}, and the last of them. Require count >= 1.
Form sum_of_powers(Forms& forms, Form base, const Integer& count);
Form power_of(Forms& forms, Form base, const Integer& count);

/// Empty for a form that is no uptimal.
FormMap<std::optional<Uptimal>> uptimals(Forms& forms);

/// "*.101", or "0.11-", in which a minus negates the digit before it. A digit above 9 is in
/// brackets.
std::string to_string(const Uptimal& uptimal);

/// The inverse of to_string(). Empty if the text is malformed.
std::optional<Uptimal> parse_uptimal(std::string_view text);

Form form_of(Forms& forms, const Uptimal& uptimal);

}  // namespace bouton
