#include "bouton/base/integer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <boost/multiprecision/cpp_int.hpp>
#include <charconv>
#include <limits>
#include <span>

namespace bouton {

namespace mp = boost::multiprecision;

struct Integer::Big {
    using Value = mp::number<mp::cpp_int_backend<>, mp::et_off>;
    Value value;

    static Value of(const Integer& n) { return n.big_ ? n.big_->value : Value(n.small_); }

    static Integer wrap(Value value) {
        if (value >= std::numeric_limits<std::int64_t>::min() &&
            value <= std::numeric_limits<std::int64_t>::max()) {
            return value.convert_to<std::int64_t>();
        }
        Integer result = value.sign();
        result.big_ = std::make_shared<const Big>(Big{std::move(value)});
        return result;
    }

    auto limbs() const { return std::span(value.backend().limbs(), value.backend().size()); }
};

namespace {

constexpr std::size_t digits_in_a_word = 12;  // 36^12 < 2^63

std::uint64_t magnitude(std::int64_t value) {
    const auto bits = static_cast<std::uint64_t>(value);
    return value < 0 ? 0 - bits : bits;
}

std::optional<Integer> parse_digits(std::string_view digits, unsigned base,
                                    const std::function<void()>& poll) {
    if (digits.size() <= digits_in_a_word || (base <= 10 && digits.size() <= 19)) {
        std::uint64_t value = 0;
        const char* const last = std::to_address(digits.end());
        const auto [end, error] =
            std::from_chars(std::to_address(digits.begin()), last, value, static_cast<int>(base));
        return error == std::errc() && end == last ? std::optional<Integer>(value) : std::nullopt;
    }
    if (poll && digits.size() > 1000) {
        poll();
    }
    const std::size_t half = digits.size() / 2;
    const auto high = parse_digits(digits.substr(0, digits.size() - half), base, poll);
    const auto low = high ? parse_digits(digits.substr(digits.size() - half), base, poll) : high;
    if (!high || !low) {
        return std::nullopt;
    }
    return *high * power(base, half) + *low;
}

constexpr std::uint64_t schoolbook_bits = 1 << 13;

/// Of a >= 0 by b > 0, in halves of the quotient, so that the work is that of Karatsuba's products.
std::pair<Integer, Integer> long_divmod(const Integer& a, const Integer& b) {
    const std::uint64_t quotient_bits = a.bit_length() - b.bit_length();
    if (b.bit_length() > quotient_bits + 64) {  // the leading bits give it, or one too much
        const std::uint64_t dropped = b.bit_length() - quotient_bits - 64;
        const Integer quotient = divmod(a >> dropped, b >> dropped).first;
        const Integer rest = a - quotient * b;
        return rest < 0 ? std::pair(quotient - 1, rest + b) : std::pair(quotient, rest);
    }
    const std::uint64_t half = quotient_bits / 2;
    const auto [high, carried] = divmod(a >> half, b);
    const auto [low, rest] = divmod((carried << half) + (a - (a >> half << half)), b);
    return {(high << half) + low, rest};
}

/// Appends the digits of value >= 0, padded with zeros to `width`.
void append_digits(std::string& out, const Integer& value, unsigned base, std::size_t width) {
    if (value.is_small()) {
        std::array<char, 64> digits{};
        char* const end = std::to_chars(digits.data(), std::to_address(digits.end()), value.small(),
                                        static_cast<int>(base))
                              .ptr;
        out.append(width - std::min(width, static_cast<std::size_t>(end - digits.data())), '0');
        out.append(digits.data(), end);
        return;
    }
    const std::size_t half = value.bit_length() / static_cast<unsigned>(std::bit_width(base)) / 2;
    const auto [high, low] = divmod(value, power(base, half));
    append_digits(out, high, base, width - std::min(width, half));
    append_digits(out, low, base, half);
}

}  // namespace

Integer Integer::from_int128(Int128 value) {
    const auto low = static_cast<std::int64_t>(value);
    if (low == value) {
        return low;
    }
    const Big::Value high = static_cast<std::int64_t>(value >> 64);
    return Big::wrap(high * (Big::Value(1) << 64) + static_cast<std::uint64_t>(value));
}

std::optional<Integer> Integer::parse(std::string_view text, unsigned base,
                                      const std::function<void()>& poll) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) {
        text.remove_prefix(1);
    }
    const auto value = parse_digits(text, base, poll);
    return value && negative ? -*value : value;
}

Int128 Integer::to_int128() const {
    if (is_small()) {
        return small_;
    }
    const auto [high, low] = divmod(*this, Integer(1) << 64);
    return (Int128{high.small()} << 64) + Big::of(low).convert_to<std::uint64_t>();
}

std::string Integer::to_string(unsigned base) const {
    std::string text = sign() < 0 ? "-" : "";
    append_digits(text, abs(*this), base, 0);
    return text;
}

std::uint64_t Integer::bit_length() const {
    if (is_small()) {
        return static_cast<std::uint64_t>(std::bit_width(magnitude(small_)));
    }
    const auto limbs = big_->limbs();
    return (limbs.size() - 1) * std::numeric_limits<mp::limb_type>::digits +
           static_cast<std::uint64_t>(std::bit_width(limbs.back()));
}

std::uint64_t Integer::bit_count() const {
    if (is_small()) {
        return static_cast<std::uint64_t>(std::popcount(magnitude(small_)));
    }
    std::uint64_t count = 0;
    for (const mp::limb_type limb : big_->limbs()) {
        count += static_cast<std::uint64_t>(std::popcount(limb));
    }
    return count;
}

bool Integer::bit(std::uint64_t index) const {
    if (index >= bit_length()) {
        return false;
    }
    constexpr unsigned limb_bits = std::numeric_limits<mp::limb_type>::digits;
    const std::uint64_t rest = is_small() ? magnitude(small_) >> index
                                          : big_->limbs()[index / limb_bits] >> index % limb_bits;
    return (rest & 1) != 0;
}

int Integer::compare_big(const Integer& a, const Integer& b) {
    if (a.big_ && b.big_) {
        return a.big_->value.compare(b.big_->value);
    }
    return a.big_ ? a.sign() : -b.sign();
}

Integer operator+(const Integer& a, const Integer& b) {
    if (a.is_small() && b.is_small()) {
        return Integer::from_int128(Int128{a.small_} + b.small_);
    }
    return Integer::Big::wrap(Integer::Big::of(a) + Integer::Big::of(b));
}

Integer operator-(const Integer& a, const Integer& b) {
    if (a.is_small() && b.is_small()) {
        return Integer::from_int128(Int128{a.small_} - b.small_);
    }
    return Integer::Big::wrap(Integer::Big::of(a) - Integer::Big::of(b));
}

Integer operator*(const Integer& a, const Integer& b) {
    if (a.is_small() && b.is_small()) {
        return Integer::from_int128(Int128{a.small_} * b.small_);
    }
    return Integer::Big::wrap(Integer::Big::of(a) * Integer::Big::of(b));
}

std::pair<Integer, Integer> divmod(const Integer& a, const Integer& b) {
    std::pair<Integer, Integer> result;
    if (a.is_small() && b.is_small() && b.small_ != -1) {
        result = {a.small_ / b.small_, a.small_ % b.small_};
    } else if (b.bit_length() > schoolbook_bits &&
               a.bit_length() > b.bit_length() + schoolbook_bits) {
        result = long_divmod(abs(a), abs(b));
        result = {result.first * a.sign() * b.sign(), result.second * a.sign()};
    } else {
        Integer::Big::Value quotient;
        Integer::Big::Value remainder;
        mp::divide_qr(Integer::Big::of(a), Integer::Big::of(b), quotient, remainder);
        result = {Integer::Big::wrap(quotient), Integer::Big::wrap(remainder)};
    }
    if (result.second.sign() == -b.sign()) {
        result = {result.first - 1, result.second + b};
    }
    return result;
}

// Boost keeps a sign and a magnitude, so negative operands are complemented first.
Integer operator^(const Integer& a, const Integer& b) {
    if (a.is_small() && b.is_small()) {
        return a.small_ ^ b.small_;
    }
    if (a.sign() < 0 || b.sign() < 0) {
        return a.sign() < 0 ? ~(~a ^ b) : ~(a ^ ~b);
    }
    return Integer::Big::wrap(Integer::Big::of(a) ^ Integer::Big::of(b));
}

// a + b = (a ^ b) + 2 (a & b), whatever the signs.
Integer operator&(const Integer& a, const Integer& b) {
    return a.is_small() && b.is_small() ? Integer(a.small_ & b.small_) : (a + b - (a ^ b)) >> 1;
}

Integer operator|(const Integer& a, const Integer& b) {
    return a.is_small() && b.is_small() ? Integer(a.small_ | b.small_) : (a + b + (a ^ b)) >> 1;
}

Integer operator<<(const Integer& a, std::uint64_t bits) {
    if (a.is_small() && bits < 64) {
        return Integer::from_int128(Int128{a.small_} << bits);
    }
    if (a.sign() <= 0) {
        return a.sign() == 0 ? a : -(-a << bits);
    }
    return Integer::Big::wrap(Integer::Big::of(a) << bits);
}

Integer operator>>(const Integer& a, std::uint64_t bits) {
    if (a.is_small()) {
        return a.small_ >> std::min<std::uint64_t>(bits, 63);
    }
    if (a.sign() < 0) {
        return ~(~a >> bits);
    }
    return bits >= a.bit_length() ? Integer() : Integer::Big::wrap(a.big_->value >> bits);
}

Integer power(Integer base, std::uint64_t exponent) {
    Integer result = 1;
    for (; exponent != 0; exponent >>= 1) {
        if ((exponent & 1) != 0) {
            result = result * base;
        }
        if (exponent > 1) {
            base = base * base;
        }
    }
    return result;
}

// Newton's method, from above. The root of the leading half of the bits makes it a step or two.
Integer isqrt(const Integer& value) {
    if (value < 2) {
        return value;
    }
    const std::uint64_t dropped = std::max<std::uint64_t>(value.bit_length() / 4, 1);
    Integer root = (isqrt(value >> 2 * dropped) + 1) << dropped;
    while (root * root > value) {
        root = (root + value / root) >> 1;
    }
    return root;
}

}  // namespace bouton
