// The types and the values of C, each value as the code that computes it.
//
// Every integer and every pointer is computed in 64 bits. The translator's C never counts on a
// narrower one to wrap. A float is only ever on the stack, between real() and bits().
#pragma once

#include <map>
#include <optional>

#include "bouton/rules/webassembly/encoding.hpp"
#include "bouton/rules/webassembly/tokens.hpp"

namespace bouton::rules::wasm {

struct Type {
    enum class Kind : std::uint8_t { integer, real, pointer, array, record, service };

    struct Member {
        const Type* type;
        std::uint64_t offset;
    };

    Kind kind = Kind::integer;
    std::uint64_t size = 8;
    bool is_unsigned = false;
    const Type* target = nullptr;  ///< Of a pointer or an array.
    std::map<Word, Member> members{};
};

extern const Type signed_type;
extern const Type unsigned_type;
extern const Type real_type;

struct Value {
    enum class Form : std::uint8_t {
        computed,
        test,      ///< The code leaves 0 or 1, in 32 bits.
        local,     ///< The variable in local `index`.
        memory,    ///< The variable at `index` bytes past the address that the code leaves.
        reference  ///< The address of local `index`, which has none. Only * may be applied.
    };

    const Type* type = &signed_type;
    Form form = Form::computed;
    Bytes code{};
    std::uint64_t index = 0;
    std::optional<std::int64_t> known{};
};

Value known_value(std::int64_t number, const Type* type = &signed_type);
/// As C writes one.
Value literal(Word word);

/// The code that leaves it as a number or a float, and as a truth.
Bytes loaded(const Value& value);
Bytes tested(const Value& value);

Value converted(const Value& value, const Type* type);
Value pointed_to(const Value& pointer);
Value element(const Value& pointer, const Value& index);
Value member(const Value& record, Word name);

/// For - ! and ~.
Value unary(Word sign, const Value& value);
Value binary(Word sign, const Value& left, const Value& right);
Value choice(const Value& test, const Value& first, const Value& second);
/// `spare` is a local.
Value assignment(const Value& variable, const Value& value, std::size_t spare);

}  // namespace bouton::rules::wasm
