// The instructions of the register machine.
//
// A function's registers are its parameters, its other variables, the cells that it captured, and
// then temporaries. A captured variable's register holds a cell. An operand that is only read may
// also be negative, and then ~operand numbers a constant.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bouton/rules/machine/value.hpp"
#include "bouton/rules/syntax/tree.hpp"

namespace bouton::rules {

enum class Op : std::uint8_t {
    // a = b OP c, in the order of Operator; `flag` makes it in place
    add,
    subtract,
    multiply,
    divide,
    true_divide,
    modulo,
    power,
    shift_left,
    shift_right,
    bit_and,
    bit_or,
    bit_xor,
    compare,        // a = b `op` c
    unary,          // a = `op` b
    move,           // a = b
    check,          // fault unless a has a value
    get_global,     // a = global b
    set_global,     // global a = b
    make_cell,      // a = a cell that holds b
    get_cell,       // a = what the cell b holds
    set_cell,       // the cell a holds b
    jump,           // to c
    loop,           // to c, backwards
    jump_if,        // to c if the truth of a is `flag`
    jump_compare,   // to c if the truth of a `op` b is `flag`
    iterate,        // a = iter(b)
    next,           // a = next(b), or else jump to c
    build,          // a = a `type` of the c registers from b
    add_item,       // adds b to the list or set a; or with `flag`, all its items
    unpack,         // the c registers from a = the items of b
    unpack_star,    // the same, where register a + extra takes the rest
    get_item,       // a = b[c]
    set_item,       // a[b] = c, and an unbound c deletes
    get_slice,      // a = b[c : c + 1 : c + 2]
    set_slice,      // a[b : b + 1 : b + 2] = c
    call,           // a = b(the c registers after b); `extra` numbers a list of keywords
    call_spread,    // a = b(*(b + 1), **(b + 2))
    call_method,    // a = (b + 1).method(the rest of the c registers after b), where b holds its
                    // number
    get_attribute,  // a = b.name, where c is the number of the name
    make_function,  // a = inner function c, of the defaults and then the cells from b on
    give_back,      // return a
    yield,          // yield a
    fail,           // an assertion failed, with the message a
    raise,          // raise a
    jump_unless_caught,  // to c unless the exception a is of the type b
    jump_to,             // to the instruction whose number a holds
};

struct Instruction {
    Op code;
    bool flag = false;
    Operator op{};
    Type type{};
    std::uint32_t extra = 0;
    std::int32_t a = 0;
    std::int32_t b = 0;
    std::int32_t c = 0;
};

/// A fault in the instructions [begin, end) goes on at `target`, with its exception in a register.
struct Handler {
    std::size_t begin;
    std::size_t end;
    std::size_t target;
    std::int32_t exception;
};

struct Code {
    const Node* function;
    /// Empty until the function is first called.
    std::vector<Instruction> instructions;
    std::vector<const Node*> origins;  ///< Of each instruction.
    std::vector<Value> constants;
    std::vector<std::vector<std::string>> keywords;
    std::vector<Code*> inner;
    std::vector<Handler> handlers;  ///< The inner ones first.
    std::size_t registers = 0;
    std::size_t plain_parameters = 0;  ///< Those before any *rest.
};

class Machine;

/// Fills in the instructions.
void compile(Code& code, Machine& machine);

}  // namespace bouton::rules
