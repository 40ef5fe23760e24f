// Exact integers of any length, with Python's meaning for every operator.
//
// Invariant: a value that fits 64 signed bits is held inline and never as a big number, so that the
// common case allocates nothing. Boost's big integers, slow to compile, stay in integer.cpp.
#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace bouton {

__extension__ using Int128 = __int128;

class Integer {
public:
    Integer() = default;

    template <std::integral T>
    Integer(T value) : small_(static_cast<std::int64_t>(value)) {
        if constexpr (std::unsigned_integral<T> && sizeof(T) == sizeof(small_)) {
            if (small_ < 0) {
                *this = from_int128(value);
            }
        }
    }

    static Integer from_int128(Int128 value);

    /// Reads an optional sign and one or more digits of `base` (2 to 36), and nothing else.
    /// Subquadratic. `poll` is called now and then on a very long number, and may throw.
    static std::optional<Integer> parse(std::string_view text, unsigned base = 10,
                                        const std::function<void()>& poll = {});

    /// Whether the value fits 64 signed bits.
    bool is_small() const { return !big_; }
    /// Requires is_small().
    std::int64_t small() const { return small_; }
    /// Requires bit_length() < 128.
    Int128 to_int128() const;
    /// Digits of `base` (2 to 36) in lower case, after a minus sign if negative.
    std::string to_string(unsigned base = 10) const;

    int sign() const { return static_cast<int>(small_ > 0) - static_cast<int>(small_ < 0); }
    /// These three look at the magnitude, so the sign makes no difference.
    std::uint64_t bit_length() const;
    std::uint64_t bit_count() const;
    bool bit(std::uint64_t index) const;

    Integer operator-() const { return Integer() - *this; }
    Integer operator~() const { return Integer(-1) - *this; }
    Integer& operator+=(const Integer& other) { return *this = *this + other; }
    Integer& operator-=(const Integer& other) { return *this = *this - other; }
    Integer& operator^=(const Integer& other) { return *this = *this ^ other; }

    friend Integer operator+(const Integer& a, const Integer& b);
    friend Integer operator-(const Integer& a, const Integer& b);
    friend Integer operator*(const Integer& a, const Integer& b);
    /// The quotient is rounded down, so the remainder has the sign of `b`. Requires b != 0.
    friend std::pair<Integer, Integer> divmod(const Integer& a, const Integer& b);
    friend Integer operator/(const Integer& a, const Integer& b) { return divmod(a, b).first; }
    friend Integer operator%(const Integer& a, const Integer& b) { return divmod(a, b).second; }

    /// A negative number acts as its two's complement, with endless leading ones.
    friend Integer operator&(const Integer& a, const Integer& b);
    friend Integer operator|(const Integer& a, const Integer& b);
    friend Integer operator^(const Integer& a, const Integer& b);
    friend Integer operator<<(const Integer& a, std::uint64_t bits);
    friend Integer operator>>(const Integer& a, std::uint64_t bits);

    friend std::strong_ordering operator<=>(const Integer& a, const Integer& b) {
        return a.is_small() && b.is_small() ? a.small_ <=> b.small_ : compare_big(a, b) <=> 0;
    }
    friend bool operator==(const Integer& a, const Integer& b) { return std::is_eq(a <=> b); }

private:
    struct Big;
    static int compare_big(const Integer& a, const Integer& b);

    std::int64_t small_ = 0;  // the value, or only its sign when big_ is set
    std::shared_ptr<const Big> big_;
};

inline Integer abs(const Integer& value) { return value.sign() < 0 ? -value : value; }

/// The caller bounds the size of the result.
Integer power(Integer base, std::uint64_t exponent);

/// The square root, rounded down. Requires value >= 0.
Integer isqrt(const Integer& value);

}  // namespace bouton
