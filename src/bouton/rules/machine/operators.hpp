// Python's arithmetic, comparison and membership operators, on values of any type.
#pragma once

#include <cstdint>

#include "bouton/rules/machine/machine.hpp"

namespace bouton::rules {

/// The arithmetic of two machine words. Returns false if the result is not one, or is an error.
[[gnu::always_inline]] inline bool word_arithmetic(Operator op, std::int64_t a, std::int64_t b,
                                                   std::int64_t& result) {
    switch (op) {
        case Operator::add: return !__builtin_add_overflow(a, b, &result);
        case Operator::subtract: return !__builtin_sub_overflow(a, b, &result);
        case Operator::multiply: return !__builtin_mul_overflow(a, b, &result);
        case Operator::divide: result = b > 0 ? a / b - (a % b < 0 ? 1 : 0) : 0; return b > 0;
        case Operator::modulo: result = b > 0 ? a % b + (a % b < 0 ? b : 0) : 0; return b > 0;
        case Operator::shift_left:
            return b >= 0 && b < 63 && !__builtin_mul_overflow(a, std::int64_t{1} << b, &result);
        case Operator::shift_right: result = a >> (b & 63); return b >= 0 && b < 64;
        case Operator::bit_and: result = a & b; return true;
        case Operator::bit_or: result = a | b; return true;
        case Operator::bit_xor: result = a ^ b; return true;
        default: return false;
    }
}

[[gnu::always_inline]] inline bool word_comparison(Operator op, std::int64_t a, std::int64_t b) {
    // For each operator from == to >=, whether it holds for less, equal and greater.
    constexpr unsigned truths = 0b110'100'011'001'101'010;
    const int order = static_cast<int>(a >= b) + static_cast<int>(a > b);
    return (truths >> (3 * (static_cast<int>(op) - static_cast<int>(Operator::equal)) + order) &
            1) != 0;
}

/// `a op b`, or with `in_place` what `a op= b` assigns.
Value arithmetic(Machine& machine, Operator op, const Value& a, const Value& b,
                 bool in_place = false);

Value unary(Machine& machine, Operator op, const Value& operand);

/// For the operators from == to `is not`.
bool compare(Machine& machine, Operator op, const Value& a, const Value& b);

/// compare(), with a short cut for words.
[[gnu::always_inline]] inline bool holds(Machine& machine, Operator op, const Value& a,
                                         const Value& b) {
    if (!a.is_word() || !b.is_word() || op > Operator::at_least) {
        return compare(machine, op, a, b);
    }
    return word_comparison(op, a.word(), b.word());
}

}  // namespace bouton::rules
