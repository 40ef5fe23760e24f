// Numbers as people type them: 1_000, 0xff, 1e18, 10^18, 10**9+7, 2.5*10^5, (1LL<<20)-1.
//
// Invariant: a number is exact, and never passes through a float. Arithmetic counts as a number
// only if it has a power, an exponent or a shift in it, since 1-2 may be an edge or a range, and
// 3*3 a board.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "bouton/base/integer.hpp"

namespace bouton {

/// digits / 10^places.
struct Decimal {
    Integer digits;
    std::uint64_t places = 0;
};

/// The whole of a text as one number, which may have leading zeros. Empty if it is none.
std::optional<Integer> parse_number(std::string_view text);
/// The same, where it may have a fraction too: .5, 2.25, 1e-3.
std::optional<Decimal> parse_decimal(std::string_view text);

/// A place in a text, from which numbers are taken. The reader of literals is built on it.
class NumberReader {
public:
    NumberReader(std::string_view text, std::string_view place)
        : text_(text), rest_(text), place_(place) {}

    /// Whether a number comes next, and not, say, a tuple of them.
    bool sees_number();
    /// These two throw InputError, whose message starts with `place`.
    Decimal decimal();
    Integer number();

    bool skip_blanks();
    bool at_end() const { return rest_.empty(); }

protected:
    [[noreturn]] void fail(std::string_view cause) const;
    /// After any blanks, takes these characters or their look-alikes; or else takes nothing.
    bool accept(std::string_view wanted);
    std::string_view next_word() const;

    std::string_view text_;
    std::string_view rest_;

private:
    Decimal shift(int depth);
    Decimal sum(int depth, bool& has_sign);
    Decimal product(int depth);
    Decimal tower(int depth);
    Decimal operand(int depth);
    Decimal numeral();
    int next_sign();
    Integer whole(const Decimal& value);
    Integer raised(const Integer& base, const Integer& exponent);
    Integer bounded(Integer value);
    [[noreturn]] void refuse(std::string_view cause);
    [[noreturn]] void refuse_as_too_long();

    std::string_view place_;
    std::string_view start_;  // of the number being read
    bool has_power_ = false;
    bool needs_power_ = false;
};

}  // namespace bouton
