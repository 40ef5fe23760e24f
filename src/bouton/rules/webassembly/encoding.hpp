// WebAssembly's binary format, as far as the compiler uses it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bouton::rules::wasm {

using Bytes = std::string;

/// Those on numbers are for 64 bits, unless the name says otherwise. Each comparison and division
/// with a sign is followed by the one without.
// clang-format off
enum class Op : std::uint8_t {
    block = 0x02, loop = 0x03, when = 0x04, otherwise = 0x05, end = 0x0b, branch = 0x0c,
    branch_if = 0x0d, call_indirect = 0x11, drop = 0x1a, get = 0x20, set = 0x21, tee = 0x22,
    load = 0x29, load8 = 0x31, load16 = 0x33, load32 = 0x35,
    store = 0x37, store8 = 0x3c, store16 = 0x3d, store32 = 0x3e,
    constant32 = 0x41, constant = 0x42, is_zero32 = 0x45, is_zero = 0x50,
    equal = 0x51, unequal = 0x52, less = 0x53, greater = 0x55, at_most = 0x57, at_least = 0x59,
    real_equal = 0x61, real_unequal = 0x62, real_less = 0x63, real_greater = 0x64,
    real_at_most = 0x65, real_at_least = 0x66,
    leading_zeros = 0x79, trailing_zeros = 0x7a, popcount = 0x7b,
    add = 0x7c, subtract = 0x7d, multiply = 0x7e, divide = 0x7f, remainder = 0x81,
    bit_and = 0x83, bit_or = 0x84, bit_xor = 0x85, shift_left = 0x86, shift_right = 0x87,
    real_negate = 0x9a, real_add = 0xa0, real_subtract = 0xa1, real_multiply = 0xa2,
    real_divide = 0xa3, narrow = 0xa7, widen = 0xad, truncate = 0xb0, to_real = 0xb9,
    bits_of_real = 0xbd, real_of_bits = 0xbf,
};
// clang-format on

/// What a block leaves.
enum class Result : std::uint8_t { nothing = 0x40, test = 0x7f, number = 0x7e };

/// The signatures, by their places in the module.
enum class Signature : std::uint8_t {
    entry,    ///< Three numbers to a status.
    service,  ///< Five numbers to one.
    getter,   ///< Nothing to a number.
    setter,   ///< A number to nothing.
};

Bytes code(Op op);
/// With an index, a depth or a Result.
Bytes code(Op op, std::uint64_t operand);
Bytes constant(std::int64_t number);
/// A load or a store, at an address of 32 bits and this offset.
Bytes access(Op op, std::uint64_t offset);
/// Of the function whose pointer is the last number on the stack.
Bytes call(Signature signature);

struct Function {
    std::string name;
    std::size_t locals = 0;  ///< Of 64 bits, after its three parameters.
    Bytes body;
};

/// It imports the host's memory and table as e.m and e.t, and exports each function as an entry.
Bytes module_of(const std::vector<Function>& functions);

}  // namespace bouton::rules::wasm
