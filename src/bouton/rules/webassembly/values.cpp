#include "bouton/rules/webassembly/values.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

namespace bouton::rules::wasm {

const Type signed_type;
const Type unsigned_type{.is_unsigned = true};
const Type real_type{.kind = Type::Kind::real};

namespace {

using Form = Value::Form;

struct Operator {
    Word sign;
    Op on_numbers;
    std::optional<Op> on_floats{};
    bool minds_sign = false;

    bool compares() const { return on_numbers <= Op::at_least; }
};

constexpr std::array<Operator, 16> operators{{{"==", Op::equal, Op::real_equal},
                                              {"!=", Op::unequal, Op::real_unequal},
                                              {"<", Op::less, Op::real_less, true},
                                              {">", Op::greater, Op::real_greater, true},
                                              {"<=", Op::at_most, Op::real_at_most, true},
                                              {">=", Op::at_least, Op::real_at_least, true},
                                              {"+", Op::add, Op::real_add},
                                              {"-", Op::subtract, Op::real_subtract},
                                              {"*", Op::multiply, Op::real_multiply},
                                              {"/", Op::divide, Op::real_divide, true},
                                              {"%", Op::remainder, {}, true},
                                              {"&", Op::bit_and},
                                              {"|", Op::bit_or},
                                              {"^", Op::bit_xor},
                                              {"<<", Op::shift_left},
                                              {">>", Op::shift_right, {}, true}}};

bool is_real(const Value& value) { return value.type->kind == Type::Kind::real; }

/// A narrower one fits a number with a sign, as in C.
bool lacks_sign(const Value& value) {
    return value.type->target != nullptr || (value.type->is_unsigned && value.type->size == 8);
}

Bytes branches(const Value& test, Result result, const Bytes& first, const Bytes& second) {
    return tested(test) + code(Op::when, static_cast<std::uint64_t>(result)) + first +
           code(Op::otherwise) + second + code(Op::end);
}

Op for_size(const Type& type, const std::array<Op, 4>& ops) {
    if (type.size < 8 && type.size > 1 && !type.is_unsigned) {
        throw Unsupported("int");
    }
    return ops.at(static_cast<std::size_t>(std::countr_zero(type.size)));
}

Value size_of_target(const Value& pointer) {
    return known_value(static_cast<std::int64_t>(pointer.type->target->size));
}

Value moved_pointer(Word sign, const Value& pointer, const Value& other) {
    const Value address{.code = loaded(pointer)};
    if (other.type->target != nullptr) {
        const int shift = std::countr_zero(pointer.type->target->size);
        return binary(">>", binary("-", address, {.code = loaded(other)}), known_value(shift));
    }
    return {.type = pointer.type,
            .code = loaded(binary(sign, address, binary("*", other, size_of_target(pointer))))};
}

}  // namespace

Value known_value(std::int64_t number, const Type* type) {
    return {.type = type, .code = constant(number), .known = number};
}

Value literal(Word word) {
    const std::string text(word);
    char* end = nullptr;
    const std::uint64_t number = std::strtoull(text.c_str(), &end, 0);
    const std::string_view suffix = end;
    if (suffix.starts_with('e')) {
        const auto bits = std::bit_cast<std::int64_t>(std::strtod(text.c_str(), nullptr));
        return {.type = &real_type, .code = constant(bits) + code(Op::real_of_bits)};
    }
    if (end == text.c_str() || suffix.find_first_not_of("uUL") != std::string_view::npos) {
        throw Unsupported(word);
    }
    const bool is_unsigned = number > INT64_MAX || (suffix.find_first_of("uU") != suffix.npos &&
                                                    (number > UINT32_MAX || suffix.size() > 1));
    return known_value(static_cast<std::int64_t>(number),
                       is_unsigned ? &unsigned_type : &signed_type);
}

Bytes loaded(const Value& value) {
    switch (value.form) {
        case Form::computed: return value.code;
        case Form::test: return value.code + code(Op::widen);
        case Form::local: return code(Op::get, value.index);
        case Form::reference: throw Unsupported("&");
        case Form::memory: break;
    }
    if (value.type->kind == Type::Kind::array) {
        return value.code + constant(static_cast<std::int64_t>(value.index)) + code(Op::add);
    }
    return value.code + code(Op::narrow) +
           access(for_size(*value.type, {Op::load8, Op::load16, Op::load32, Op::load}),
                  value.index);
}

Bytes tested(const Value& value) {
    return value.form == Form::test ? value.code : binary("!=", value, known_value(0)).code;
}

Value converted(const Value& value, const Type* type) {
    Value result{.type = type, .code = loaded(value), .known = value.known};
    if (is_real(value) != is_real(result)) {
        result.code += code(is_real(value) ? Op::truncate : Op::to_real);
        result.known.reset();
    }
    if (type->is_unsigned && type->size < 8) {
        result.code += constant((std::int64_t{1} << 8 * type->size) - 1) + code(Op::bit_and);
        result.known.reset();
    }
    return result;
}

Value pointed_to(const Value& pointer) {
    if (pointer.type->target == nullptr) {
        throw Unsupported("*");
    }
    if (pointer.form == Form::reference) {
        return {.type = pointer.type->target, .form = Form::local, .index = pointer.index};
    }
    return {.type = pointer.type->target, .form = Form::memory, .code = loaded(pointer)};
}

Value element(const Value& pointer, const Value& index) {
    if (index.known >= 0 && index.known < 1 << 24) {
        Value first = pointed_to(pointer);
        first.index += static_cast<std::uint64_t>(index.known.value_or(0)) * first.type->size;
        return first;
    }
    return pointed_to(binary("+", pointer, index));
}

Value member(const Value& record, Word name) {
    const auto found = record.type->members.find(name);
    if (found == record.type->members.end()) {
        throw Unsupported(name);
    }
    return {found->second.type, Form::memory, record.code, record.index + found->second.offset};
}

Value unary(Word sign, const Value& value) {
    if (sign == "!") {
        return {.form = Form::test, .code = tested(value) + code(Op::is_zero32)};
    }
    if (is_real(value)) {
        return {.type = &real_type, .code = value.code + code(Op::real_negate)};
    }
    return sign == "-" ? binary("-", known_value(0), value) : binary("^", value, known_value(-1));
}

Value binary(Word sign, const Value& left, const Value& right) {
    if (sign == "&&" || sign == "||") {
        return {.form = Form::test,
                .code = sign == "&&"
                            ? branches(left, Result::test, tested(right), code(Op::constant32, 0))
                            : branches(left, Result::test, code(Op::constant32, 1), tested(right))};
    }
    const auto one = std::ranges::find(operators, sign, &Operator::sign);
    if (one == operators.end()) {
        throw Unsupported(sign);
    }
    const Form form = one->compares() ? Form::test : Form::computed;
    if (is_real(left) || is_real(right)) {
        return {.type = one->compares() ? &signed_type : &real_type,
                .form = form,
                .code = converted(left, &real_type).code + converted(right, &real_type).code +
                        code(one->on_floats.value())};
    }
    if (left.type->target != nullptr && !one->compares()) {
        return moved_pointer(sign, left, right);
    }
    if (left.form == Form::test && sign == "!=" && right.known == 0) {
        return left;
    }
    const bool is_unsigned =
        lacks_sign(left) || (lacks_sign(right) && one->on_numbers < Op::shift_left);
    const Type* const type = is_unsigned && !one->compares() ? &unsigned_type : &signed_type;
    if (left.known && right.known && (sign == "+" || sign == "-" || sign == "*")) {
        const auto a = static_cast<std::uint64_t>(*left.known);
        const auto b = static_cast<std::uint64_t>(*right.known);
        return known_value(static_cast<std::int64_t>(sign == "+"   ? a + b
                                                     : sign == "-" ? a - b
                                                                   : a * b),
                           type);
    }
    const int op = static_cast<int>(one->on_numbers) + (is_unsigned && one->minds_sign ? 1 : 0);
    return {.type = type,
            .form = form,
            .code = loaded(left) + loaded(right) + code(static_cast<Op>(op))};
}

Value choice(const Value& test, const Value& first, const Value& second) {
    if (is_real(first) || is_real(second)) {
        throw Unsupported("?");
    }
    return {.type = lacks_sign(first)    ? first.type
                    : lacks_sign(second) ? second.type
                                         : &signed_type,
            .code = branches(test, Result::number, loaded(first), loaded(second))};
}

Value assignment(const Value& variable, const Value& value, std::size_t spare) {
    const Bytes number = converted(value, variable.type).code;
    if (variable.form == Form::local) {
        return {.type = variable.type, .code = number + code(Op::tee, variable.index)};
    }
    if (variable.form != Form::memory) {
        throw Unsupported("=");
    }
    const Op store = for_size(*variable.type, {Op::store8, Op::store16, Op::store32, Op::store});
    return {.type = variable.type,
            .code = variable.code + code(Op::narrow) + number + code(Op::tee, spare) +
                    access(store, variable.index) + code(Op::get, spare)};
}

}  // namespace bouton::rules::wasm
