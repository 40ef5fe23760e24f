// The operations that make a number or a truth out of one or two numbers: their values, their costs
// and their Python.
#pragma once

#include "bouton/patterns/guess/grammar/column.hpp"
#include "bouton/patterns/guess/grammar/phrase.hpp"

namespace bouton::guessing {

/// In the order in which they are tried: where two give the same values, the earlier is kept.
enum class Operation : std::uint8_t {
    is_zero,
    equal,
    unequal,
    less,
    at_least,
    both,
    either,
    add,
    subtract,
    modulo,
    divide,
    multiply,
    least,
    greatest,
    distance,
    bit_xor,
    bit_and,
    bit_or,
    shift,
    gcd,
    parity,
    square,
    popcount,
    valuation,
    bit_length,
    root,
    odd_part,
    low_bit,
    power_of_two,
    triangle,
    golden,
    is_prime,
    /// From here on come the *digests*: each fold of each list that a number gives, such as
    /// len(factors(n)) and sum(digits(n)).
    first_digest,
    atom = 255,
};

constexpr bool is_unary(Operation operation) {
    return operation == Operation::is_zero || operation >= Operation::parity;
}
constexpr bool is_logical(Operation operation) { return operation <= Operation::either; }
constexpr bool gives_truth(Operation operation) {
    return is_logical(operation) || operation == Operation::is_prime;
}
/// These are slow, and are tried only on short operands.
constexpr bool is_number_theory(Operation operation) { return operation >= Operation::is_prime; }

/// All but `atom`. The unary ones of arithmetic come first, since they make few terms.
std::span<const Operation> all_operations();
bool is_symmetric(Operation operation);
int cost_of(Operation operation);

/// Fills `out`, which has the size of the operands. A unary operation ignores `b`. The result is
/// missing where Python would fault or the operation is not used, but may be anything where an
/// operand is missing.
void apply(Operation operation, Cells a, Cells b, std::span<Number> out);
/// The same, and missing where an operand is.
void apply_with_gaps(Operation operation, Cells a, Cells b, std::span<Number> out);

Phrase phrase_of(Operation operation, const Phrase& a, const Phrase& b);

}  // namespace bouton::guessing
