#include "bouton/patterns/guess/grammar/operations.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "bouton/patterns/guess/grammar/folds.hpp"
#include "bouton/patterns/guess/grammar/numerals.hpp"

namespace bouton::guessing {

namespace {

struct Numeral {
    std::string_view name;
    void (*add)(Number, Column&);
};

struct Reading {
    Fold fold;
    std::string_view pattern;
    int cost;
};

constexpr std::array<Numeral, 4> numerals{
    {{"factors", add_factors},
     {"digits", [](Number n, Column& out) { add_digits(n, 10, out); }},
     {"zeckendorf", add_zeckendorf},
     {"divisors", add_divisors}}};
constexpr std::array<Reading, 5> readings{{{Fold::length, "len({})", 3},
                                           {Fold::sum, "sum({})", 4},
                                           {Fold::least, "min({}, default=0)", 4},
                                           {Fold::most, "max({}, default=0)", 4},
                                           {Fold::kinds, "len(set({}))", 4}}};
constexpr std::size_t digest_count = numerals.size() * readings.size();
constexpr Number digests_in_table = 1 << 12;

std::size_t digest_index(Operation operation) {
    return static_cast<std::size_t>(operation) - static_cast<std::size_t>(Operation::first_digest);
}

Number digest_of(std::size_t index, Number n) {
    Column items;
    numerals[index / readings.size()].add(n, items);
    return std::max(0, folded(readings[index % readings.size()].fold, items));
}

Number digest(std::size_t index, Number n) {
    static const Column table = [] {
        Column all;
        for (std::size_t i = 0; i < digest_count * digests_in_table; ++i) {
            all.push_back(
                digest_of(i / digests_in_table, static_cast<Number>(i % digests_in_table)));
        }
        return all;
    }();
    if (n >= 1 << 20) {
        return too_large;
    }
    return n < digests_in_table ? table[index * digests_in_table + static_cast<std::size_t>(n)]
                                : digest_of(index, n);
}

std::int64_t root_of(std::int64_t n) {
    auto root = static_cast<std::int64_t>(std::sqrt(static_cast<double>(n))) + 1;
    while (root * root > n) {
        --root;
    }
    return root;
}

Number product_of(Number a, Number b) { return narrowed(std::int64_t{a} * b); }

void apply_unary(Operation operation, Cells a, std::span<Number> out) {
    const auto each = [&](auto function) {
        for (std::size_t i = 0; i < out.size(); ++i) {
            out[i] = a[i] < 0 ? missing : static_cast<Number>(function(a[i]));
        }
    };
    const auto bits = [](Number n) { return static_cast<std::uint32_t>(n); };
    switch (operation) {
        case Operation::popcount: return each([&](Number n) { return std::popcount(bits(n)); });
        case Operation::valuation:
            return each([&](Number n) { return n == 0 ? -1 : std::countr_zero(bits(n)); });
        case Operation::bit_length: return each([&](Number n) { return std::bit_width(bits(n)); });
        case Operation::root: return each(root_of);
        case Operation::odd_part:
            return each(
                [&](Number n) { return n == 0 ? missing : n >> std::countr_zero(bits(n)); });
        case Operation::low_bit: return each([](Number n) { return n & -n; });
        case Operation::power_of_two: return each([](Number n) { return 1 << std::min(n, 29); });
        case Operation::triangle:
            return each([](std::int64_t n) { return narrowed(n * (n - 1) / 2); });
        case Operation::golden:
            return each([](std::int64_t n) { return narrowed((n + root_of(5 * n * n)) / 2); });
        case Operation::is_prime:
            return each(
                [](Number n) { return digest(0, n) == too_large ? too_large : digest(0, n) == 1; });
        default: return each([&](Number n) { return digest(digest_index(operation), n); });
    }
}

Phrase unary_phrase(Operation operation, const Phrase& a) {
    const auto call = [&](std::string_view pattern, Binding binding = Binding::atom) {
        return Phrase{fmt::format(fmt::runtime(pattern), a.text, a.within(Binding::atom),
                                  a.within(Binding::sum)),
                      binding};
    };
    switch (operation) {
        case Operation::is_zero: return compared(a, "==", {"0"});
        case Operation::parity: return infix(a, "%", {"2"}, Binding::product);
        case Operation::square: return call("{1} ** 2", Binding::power);
        case Operation::popcount: return call("popcount({0})");
        case Operation::valuation: return call("v2({0})");
        case Operation::bit_length: return call("{1}.bit_length()");
        case Operation::root: return call("isqrt({0})");
        case Operation::odd_part: return call("{1} >> v2({0})", Binding::bits);
        case Operation::low_bit: return call("{1} & -{1}", Binding::bits);
        case Operation::power_of_two: return call("1 << {1}", Binding::bits);
        case Operation::triangle: return call("{1} * ({2} - 1) // 2", Binding::product);
        case Operation::golden: return call("({2} + isqrt(5 * {1} ** 2)) // 2", Binding::product);
        case Operation::is_prime: return call("is_prime({0})");
        default: break;
    }
    const std::size_t index = digest_index(operation);
    return {fmt::format(fmt::runtime(readings[index % readings.size()].pattern),
                        fmt::format("{}({})", numerals[index / readings.size()].name, a.text))};
}

Phrase binary_phrase(Operation operation, const Phrase& a, const Phrase& b) {
    const auto call = [&](std::string_view name) {
        return Phrase{fmt::format("{}({}, {})", name, a.text, b.text)};
    };
    // A comparison starts with its longer side, and not with a constant.
    const bool turns =
        a.cost < b.cost || (std::isdigit(a.text[0]) != 0 && a.binding == Binding::atom);
    switch (operation) {
        case Operation::equal: return turns ? compared(b, "==", a) : compared(a, "==", b);
        case Operation::unequal: return turns ? compared(b, "!=", a) : compared(a, "!=", b);
        case Operation::less: return turns ? compared(b, ">", a) : compared(a, "<", b);
        case Operation::at_least: return turns ? compared(b, "<=", a) : compared(a, ">=", b);
        case Operation::both: return infix(a, "and", b, Binding::conjunction);
        case Operation::either: return infix(a, "or", b, Binding::disjunction);
        case Operation::add: return infix(a, "+", b, Binding::sum);
        case Operation::subtract:
            return a.text == "0" ? negative(b) : infix(a, "-", b, Binding::sum);
        case Operation::modulo: return infix(a, "%", b, Binding::product);
        case Operation::divide: return infix(a, "//", b, Binding::product);
        case Operation::multiply:
            return b.text.find_first_not_of("0123456789") == std::string::npos
                       ? infix(b, "*", a, Binding::product)
                       : infix(a, "*", b, Binding::product);
        case Operation::least: return call("min");
        case Operation::greatest: return call("max");
        case Operation::distance: return {"abs(" + infix(a, "-", b, Binding::sum).text + ")"};
        case Operation::bit_xor: return infix(a, "^", b, Binding::bits);
        case Operation::bit_and: return infix(a, "&", b, Binding::bits);
        case Operation::bit_or: return infix(a, "|", b, Binding::bits);
        case Operation::shift: return infix(a, ">>", b, Binding::bits);
        default: return call("gcd");
    }
}

}  // namespace

std::span<const Operation> all_operations() {
    static const std::vector<Operation> all = [] {
        std::vector<Operation> list(static_cast<std::size_t>(Operation::first_digest) +
                                    digest_count);
        std::ranges::generate(list,
                              [next = 0]() mutable { return static_cast<Operation>(next++); });
        std::ranges::stable_partition(
            list, [](Operation one) { return is_unary(one) && !is_logical(one); });
        return list;
    }();
    return all;
}

bool is_symmetric(Operation operation) {
    switch (operation) {
        case Operation::less:
        case Operation::at_least:
        case Operation::subtract:
        case Operation::modulo:
        case Operation::divide:
        case Operation::shift: return false;
        default: return true;
    }
}

int cost_of(Operation operation) {
    if (operation >= Operation::first_digest) {
        return readings[digest_index(operation) % readings.size()].cost;
    }
    if (operation <= Operation::multiply || operation == Operation::parity) {
        return 1;
    }
    return operation == Operation::gcd || operation >= Operation::odd_part ? 3 : 2;
}

void apply(Operation operation, Cells a, Cells b, std::span<Number> out) {
    const auto each = [&](auto function) {
        for (std::size_t i = 0; i < out.size(); ++i) {
            out[i] = static_cast<Number>(function(a[i], b[i]));
        }
    };
    switch (operation) {
        case Operation::is_zero: b = a; return each([](Number x, Number) { return x == 0; });
        case Operation::parity: b = a; return each([](Number x, Number) { return x & 1; });
        case Operation::square: b = a; return each(product_of);
        case Operation::equal: return each(std::equal_to());
        case Operation::unequal: return each(std::not_equal_to());
        case Operation::less: return each(std::less());
        case Operation::at_least: return each(std::greater_equal());
        case Operation::add: return each(std::plus());
        case Operation::subtract: return each(std::minus());
        case Operation::modulo:
            return each(
                [](Number x, Number y) { return y <= 0 ? missing : x % y + (x % y < 0 ? y : 0); });
        case Operation::divide:
            return each(
                [](Number x, Number y) { return y <= 0 ? missing : x / y - (x % y < 0 ? 1 : 0); });
        case Operation::multiply: return each([](Number x, Number y) { return product_of(x, y); });
        case Operation::least: return each([](Number x, Number y) { return std::min(x, y); });
        case Operation::greatest: return each([](Number x, Number y) { return std::max(x, y); });
        case Operation::distance: return each([](Number x, Number y) { return std::abs(x - y); });
        case Operation::bit_xor: return each(std::bit_xor());
        case Operation::both:
        case Operation::bit_and: return each(std::bit_and());
        case Operation::either:
        case Operation::bit_or: return each(std::bit_or());
        case Operation::shift:
            return each([](Number x, Number y) { return y < 0 ? missing : x >> std::min(y, 31); });
        case Operation::gcd: return each([](Number x, Number y) { return std::gcd(x, y); });
        default: return apply_unary(operation, a, out);
    }
}

void apply_with_gaps(Operation operation, Cells a, Cells b, std::span<Number> out) {
    b = is_unary(operation) ? a : b;
    apply(operation, a, b, out);
    for (std::size_t i = 0; i < out.size(); ++i) {
        out[i] = a[i] == missing || b[i] == missing ? missing : out[i];
    }
}

Phrase phrase_of(Operation operation, const Phrase& a, const Phrase& b) {
    return is_unary(operation)
               ? unary_phrase(operation, a).costing(a.cost + cost_of(operation))
               : binary_phrase(operation, a, b).costing(a.cost + b.cost + cost_of(operation));
}

}  // namespace bouton::guessing
