#include "bouton/rules/syntax/decimal.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "bouton/base/unicode.hpp"

namespace bouton::rules {

namespace {

constexpr std::int64_t mantissa_bits = 53;
constexpr std::int64_t lowest_bit = -1074;  // of the smallest float
/// No midpoint between two floats has more digits, so later ones only break a tie.
constexpr std::size_t deciding_digits = 800;

/// Takes digits from the front of `rest`, with single underscores between them.
std::string take_digits(std::string_view& rest) {
    std::string digits;
    while (!rest.empty()) {
        const std::size_t gap = !digits.empty() && rest.size() > 1 && rest[0] == '_' ? 1 : 0;
        if (!is_digit(rest[gap])) {
            break;
        }
        digits += rest[gap];
        rest.remove_prefix(gap + 1);
    }
    return digits;
}

bool take_one_of(std::string_view& rest, std::string_view characters) {
    const bool found = rest.substr(0, 1).find_first_of(characters) == 0;
    rest.remove_prefix(found ? 1 : 0);
    return found;
}

double scaled(std::string digits, std::int64_t exponent) {
    digits.erase(0, digits.find_first_not_of('0'));
    if (digits.size() > deciding_digits) {
        const bool goes_on = digits.find_first_not_of('0', deciding_digits) != std::string::npos;
        exponent += std::ssize(digits) - static_cast<std::int64_t>(deciding_digits) - 1;
        digits.replace(deciding_digits, std::string::npos, goes_on ? "1" : "0");
    }
    const Integer whole = Integer::parse(digits).value_or(0);
    const Integer scale =
        power(10, static_cast<std::uint64_t>(std::min<std::int64_t>(std::abs(exponent), 1200)));
    return exponent < 0 ? nearest_real(whole, scale) : nearest_real(whole * scale);
}

}  // namespace

double nearest_real(const Integer& numerator, const Integer& denominator) {
    // The quotient gets at least two bits that a float cannot hold. The last also says if more
    // follow.
    const std::int64_t size = static_cast<std::int64_t>(numerator.bit_length()) -
                              static_cast<std::int64_t>(denominator.bit_length());
    const std::int64_t shift = std::max(size - mantissa_bits, lowest_bit) - 2;
    const auto distance = static_cast<std::uint64_t>(std::abs(shift));
    const auto [quotient, rest] = divmod(abs(numerator) << (shift < 0 ? distance : 0),
                                         abs(denominator) << (shift < 0 ? 0 : distance));
    const std::uint64_t bits = static_cast<std::uint64_t>(quotient.small()) | (rest != 0 ? 1U : 0U);
    const auto dropped = static_cast<int>(
        std::max<std::int64_t>(static_cast<std::int64_t>(std::bit_width(bits)) - mantissa_bits, 2));
    const std::uint64_t half = std::uint64_t{1} << (dropped - 1);
    const std::uint64_t rounded = (bits + half - 1 + (bits >> dropped & 1)) >> dropped;
    const double magnitude =
        std::ldexp(static_cast<double>(rounded), static_cast<int>(shift) + dropped);
    return (numerator < 0) != (denominator < 0) ? -magnitude : magnitude;
}

std::optional<double> parse_real(std::string_view word) {
    const std::string whole = take_digits(word);
    const std::string fraction = take_one_of(word, ".") ? take_digits(word) : "";
    std::int64_t exponent = 0;
    if (take_one_of(word, "eE")) {
        const bool negative = word.starts_with('-');
        take_one_of(word, "+-");
        const std::string digits = take_digits(word);
        if (digits.empty()) {
            return std::nullopt;
        }
        for (const char digit : digits) {
            exponent = std::min(10 * exponent + (digit - '0'), std::int64_t{1} << 50);
        }
        exponent = negative ? -exponent : exponent;
    }
    if (!word.empty() || (whole.empty() && fraction.empty())) {
        return std::nullopt;
    }
    return scaled(whole + fraction, exponent - std::ssize(fraction));
}

}  // namespace bouton::rules
