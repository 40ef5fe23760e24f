#include "bouton/rules/webassembly/encoding.hpp"

namespace bouton::rules::wasm {

namespace {

using namespace std::string_literals;

/// LEB128: seven bits to a byte, from the lowest.
Bytes natural(std::uint64_t number) {
    Bytes bytes;
    for (; number >= 0x80; number >>= 7) {
        bytes += static_cast<char>(number | 0x80);
    }
    return bytes + static_cast<char>(number);
}

Bytes sized(const Bytes& bytes) { return natural(bytes.size()) + bytes; }

Bytes section(char id, std::size_t count, const Bytes& items) {
    return id + sized(natural(count) + items);
}

Bytes signature(std::size_t numbers, const Bytes& result) {
    return "\x60" + sized(Bytes(numbers, static_cast<char>(Result::number))) + sized(result);
}

}  // namespace

Bytes code(Op op) { return {static_cast<char>(op)}; }

Bytes code(Op op, std::uint64_t operand) { return code(op) + natural(operand); }

Bytes constant(std::int64_t number) {
    Bytes bytes = code(Op::constant);
    for (; number < -0x40 || number >= 0x40; number >>= 7) {
        bytes += static_cast<char>(number | 0x80);
    }
    return bytes + static_cast<char>(number & 0x7f);
}

Bytes access(Op op, std::uint64_t offset) { return code(op, 0) + natural(offset); }

Bytes call(Signature signature) {
    return code(Op::narrow) + code(Op::call_indirect, static_cast<std::uint64_t>(signature)) + '\0';
}

Bytes module_of(const std::vector<Function>& functions) {
    const Bytes number(1, static_cast<char>(Result::number));
    const Bytes types = signature(3, Bytes(1, static_cast<char>(Result::test))) +
                        signature(5, number) + signature(0, number) + signature(1, "");
    const Bytes imports = sized("e") + sized("m") + "\x02\0\0"s +     // a memory of any size
                          sized("e") + sized("t") + "\x01\x70\0\0"s;  // a table of functions
    Bytes exports;
    Bytes bodies;
    for (std::size_t i = 0; i < functions.size(); ++i) {
        exports += sized(functions[i].name) + '\0' + natural(i);
        bodies += sized(natural(1) + natural(functions[i].locals) + number + functions[i].body +
                        code(Op::end));
    }
    const std::size_t count = functions.size();
    return "\0asm\1\0\0\0"s + section(1, 4, types) + section(2, 2, imports) +
           section(3, count, Bytes(count, static_cast<char>(Signature::entry))) +
           section(7, count, exports) + section(10, count, bodies);
}

}  // namespace bouton::rules::wasm
