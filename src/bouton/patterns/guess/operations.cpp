// The operations of the grammar: their values, their costs and their Python.
#include <fmt/core.h>

#include <numeric>

#include "bouton/patterns/guess/bank.hpp"

namespace bouton::guessing {

namespace {

using Value = std::optional<std::int64_t>;

std::int64_t root_of(std::int64_t n) {
    std::int64_t root = std::int64_t{1} << (std::bit_width(static_cast<std::uint64_t>(n)) + 1) / 2;
    while (root * root > n) {
        root = (root + n / root) / 2;
    }
    return root;
}

/// The least part of n as a sum of Fibonacci numbers, and how many parts there are.
std::pair<std::int64_t, std::int64_t> zeckendorf(std::int64_t n) {
    std::int64_t a = 1;
    std::int64_t b = 2;
    while (b <= n) {
        a = std::exchange(b, a + b);
    }
    std::pair<std::int64_t, std::int64_t> found;
    for (; n > 0; b = std::exchange(a, b - a)) {
        if (a <= n) {
            n -= a;
            found = {a, found.second + 1};
        }
    }
    return found;
}

Value apply_unary(Operation operation, std::int64_t a) {
    const auto bits = static_cast<std::uint64_t>(a);
    switch (operation) {
        case Operation::popcount: return std::popcount(bits);
        case Operation::valuation: return a == 0 ? -1 : std::countr_zero(bits);
        case Operation::bit_length: return std::bit_width(bits);
        case Operation::odd_part: return a == 0 ? Value() : a >> std::countr_zero(bits);
        case Operation::low_bit: return a & -a;
        case Operation::power_of_two: return a > 30 ? Value() : std::int64_t{1} << a;
        case Operation::root: return root_of(a);
        case Operation::golden: return (a + root_of(5 * a * a)) / 2;
        case Operation::least_fibonacci: return zeckendorf(a).first;
        default: return zeckendorf(a).second;
    }
}

}  // namespace

Value apply(Operation operation, std::int64_t a, std::int64_t b) {
    switch (operation) {
        case Operation::add: return a + b;
        case Operation::subtract: return a - b;
        case Operation::modulo: return b <= 0 ? Value() : a % b + (a % b < 0 ? b : 0);
        case Operation::divide: return b <= 0 ? Value() : a / b - (a % b < 0 ? 1 : 0);
        case Operation::multiply: return a * b;
        case Operation::least: return std::min(a, b);
        case Operation::greatest: return std::max(a, b);
        case Operation::distance: return std::abs(a - b);
        case Operation::bit_xor: return a ^ b;
        case Operation::bit_and: return a & b;
        case Operation::bit_or: return a | b;
        case Operation::shift: return b < 0 ? Value() : a >> std::min<std::int64_t>(b, 63);
        case Operation::gcd: return std::gcd(a, b);
        default: return a < 0 ? Value() : apply_unary(operation, a);
    }
}

int cost_of(Operation operation) {
    if (operation <= Operation::multiply) {
        return 1;
    }
    return operation == Operation::gcd || operation >= Operation::odd_part ? 3 : 2;
}

Phrase phrase_of(Operation operation, const Phrase& a, const Phrase& b) {
    const auto call =
        [&](fmt::format_string<const std::string&, std::string, const std::string&> format,
            Binding binding = Binding::atom) {
            return Phrase{fmt::format(format, a.text, a.within(Binding::atom), b.text), binding};
        };
    const auto build = [&] {
        switch (operation) {
            case Operation::add: return infix(a, "+", b, Binding::sum);
            case Operation::subtract:
                return a.text == "0" ? Phrase{"-" + b.within(Binding::atom), Binding::sum}
                                     : infix(a, "-", b, Binding::sum);
            case Operation::modulo: return infix(a, "%", b, Binding::product);
            case Operation::divide: return infix(a, "//", b, Binding::product);
            case Operation::multiply: return infix(a, "*", b, Binding::product);
            case Operation::least: return call("min({0}, {2})");
            case Operation::greatest: return call("max({0}, {2})");
            case Operation::distance:
                return Phrase{"abs(" + infix(a, "-", b, Binding::sum).text + ")"};
            case Operation::bit_xor: return infix(a, "^", b, Binding::bits);
            case Operation::bit_and: return infix(a, "&", b, Binding::bits);
            case Operation::bit_or: return infix(a, "|", b, Binding::bits);
            case Operation::shift: return infix(a, ">>", b, Binding::bits);
            case Operation::gcd: return call("gcd({0}, {2})");
            case Operation::popcount: return call("popcount({0})");
            case Operation::valuation: return call("v2({0})");
            case Operation::bit_length: return call("{1}.bit_length()");
            case Operation::odd_part: return call("{1} >> v2({0})", Binding::bits);
            case Operation::low_bit: return call("{1} & -{1}", Binding::bits);
            case Operation::power_of_two: return call("1 << {1}", Binding::bits);
            case Operation::root: return call("isqrt({0})");
            case Operation::golden:
                return call("({0} + isqrt(5 * {1} ** 2)) // 2", Binding::product);
            case Operation::least_fibonacci: return call("min(zeckendorf({0}), default=0)");
            default: return call("len(zeckendorf({0}))");
        }
    };
    Phrase phrase = operation == Operation::golden && a.binding < Binding::sum
                        ? phrase_of(operation, {a.within(Binding::atom)}, b)
                        : build();
    phrase.cost = a.cost + b.cost + cost_of(operation);
    return phrase;
}

}  // namespace bouton::guessing
