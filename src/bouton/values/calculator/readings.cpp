#include "bouton/values/calculator/readings.hpp"

#include <fmt/core.h>

#include "bouton/base/wording.hpp"

namespace bouton::calculator {

std::string reading_as_sum(std::string_view number, std::string_view ups, std::string_view star) {
    const std::string_view first = ups.empty() ? star : ups;
    return fmt::format("{0} is read as {1}{2}{3}. For the {4}, write {1} {5} {6}.",
                       abridged(fmt::format("{}{}{}", number, ups, star)), abridged(number),
                       ups.empty() ? "" : " + " + abridged(ups),
                       star.empty() ? "" : " + " + abridged(star),
                       ups.empty() ? "product" : "power", first[0], abridged(first.substr(1)));
}

std::string reading_as_product(std::string_view typed, std::string_view left,
                               std::string_view right, std::string_view nimber) {
    return fmt::format("{3} is read as the product {0} * {1}. To add a nimber, write {0} + *{2}.",
                       abridged(left), abridged(right), abridged(nimber), abridged(typed));
}

std::string both_readings(std::string_view typed, std::string_view left, char sign,
                          std::string_view op, std::string_view right) {
    return fmt::format(
        "{0} can be read in two ways. Write {1} {2} {3}{4} for the {5}, or {1}{2} {3} {4} if "
        "{1}{2} "
        "is {1} + {2}.",
        quote(typed), abridged(left), sign, op, abridged(right), sign == '*' ? "product" : "power");
}

}  // namespace bouton::calculator
