// `*` is a product and a star, and `^` is a power and an up. These are the words for the places
// where a reader could mean either.
#pragma once

#include <string>
#include <string_view>

namespace bouton::calculator {

/// Of a literal such as 2*3 or 2^3, by its pieces in ASCII.
std::string reading_as_sum(std::string_view number, std::string_view ups, std::string_view star);

/// Of a product such as g*2.
std::string reading_as_product(std::string_view typed, std::string_view left,
                               std::string_view right, std::string_view nimber);

/// Of 3*-1, whose pieces are 3, *, - and 1.
std::string both_readings(std::string_view typed, std::string_view left, char sign,
                          std::string_view op, std::string_view right);

}  // namespace bouton::calculator
