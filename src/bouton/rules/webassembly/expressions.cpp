// Expressions, by C's grammar.
#include <array>
#include <utility>

#include "bouton/rules/webassembly/compiler.hpp"

namespace bouton::rules::wasm {

namespace {

/// A higher one binds more tightly. 0 if the word is no binary operator.
int rank_of(Word sign) {
    static const std::unordered_map<Word, int> ranks{
        {"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4},  {"&", 5},  {"==", 6},
        {"!=", 6}, {"<", 7},  {">", 7}, {"<=", 7}, {">=", 7}, {"<<", 8},
        {">>", 8}, {"+", 9},  {"-", 9}, {"*", 10}, {"/", 10}, {"%", 10}};
    const auto found = ranks.find(sign);
    return found != ranks.end() ? found->second : 0;
}

Value one() { return known_value(1); }

}  // namespace

Value Compiler::expression() {
    Value value = assigned();
    while (accept(",")) {
        const Value next = assigned();
        value = {.type = next.type, .code = loaded(value) + code(Op::drop) + loaded(next)};
    }
    return value;
}

/// The address is computed once.
Value Compiler::updated(Value variable, Word sign, const std::function<Value()>& operand) {
    Bytes before;
    if (variable.form == Value::Form::memory) {
        const std::size_t address = new_local();
        before = std::exchange(variable.code, code(Op::get, address)) + code(Op::set, address);
    }
    Value result = assignment(variable, binary(sign, variable, operand()), spare);
    result.code.insert(0, before);
    return result;
}

Value Compiler::assigned() {
    Value left = operation(1);
    if (accept("?")) {
        const Value first = expression();
        expect(":");
        return choice(left, first, assigned());
    }
    if (accept("=")) {
        return assignment(left, assigned(), spare);
    }
    if (const Word sign = peek(); sign.ends_with('=')) {
        take();
        return updated(left, sign.substr(0, sign.size() - 1), [&] { return assigned(); });
    }
    return left;
}

Value Compiler::operation(int least_rank) {
    Value value = prefixed();
    while (rank_of(peek()) >= least_rank) {
        const Word sign = take();
        value = binary(sign, value, operation(rank_of(sign) + 1));
    }
    return value;
}

Value Compiler::prefixed() {
    const Word sign = peek();
    if (sign == "(" && is_at_type(1)) {
        take();
        const Type* const type = declarator(base_type()).type;
        expect(")");
        return converted(prefixed(), type);
    }
    if (accept("+")) {
        return prefixed();
    }
    if (accept("-") || accept("!") || accept("~")) {
        return unary(sign, prefixed());
    }
    if (accept("++") || accept("--")) {
        return updated(prefixed(), sign.substr(1), one);
    }
    if (accept("*")) {
        return pointed_to(prefixed());
    }
    if (accept("&")) {
        const Value variable = prefixed();
        if (variable.form != Value::Form::local) {
            throw Unsupported(sign);
        }
        return {pointer_to(variable.type), Value::Form::reference, "", variable.index};
    }
    return postfixed(primary());
}

Value Compiler::postfixed(Value value) {
    while (true) {
        const Word sign = peek();
        if (accept("[")) {
            value = element(value, expression());
            expect("]");
        } else if (accept(".") || accept("->")) {
            value = member(sign == "." ? value : pointed_to(value), take());
        } else if (accept("++") || accept("--")) {
            value = binary(sign == "++" ? "-" : "+", updated(value, sign.substr(1), one), one());
        } else if (sign == "(" && value.type->kind == Type::Kind::service) {
            Bytes bytes;
            for (const Value& argument : arguments()) {
                bytes += loaded(argument);
            }
            value = {.code = bytes + loaded(value) + call(Signature::service)};
        } else {
            return value;
        }
    }
}

Value Compiler::primary() {
    if (accept("(")) {
        Value value = expression();
        expect(")");
        return value;
    }
    const Word word = take();
    if (!is_name(word)) {
        return literal(word);
    }
    if (peek() == "(") {
        return called(word);
    }
    for (const auto* const names : {body_ != nullptr ? &body_->names : &globals_, &globals_}) {
        if (const auto found = names->find(word); found != names->end()) {
            return found->second;
        }
    }
    throw Unsupported(word);
}

std::vector<Value> Compiler::arguments() {
    expect("(");
    std::vector<Value> values;
    do {
        values.push_back(assigned());
    } while (accept(","));
    expect(")");
    return values;
}

Value Compiler::called(Word name) {
    const std::vector<Value> values = arguments();
    if (const auto found = inlined_.find(name); found != inlined_.end()) {
        return inlined(found->second, values);
    }
    struct Instruction {
        Word name;
        Op op;
        const Type* from = &signed_type;
        const Type* to = &signed_type;
    };
    for (const Instruction& one : {Instruction{"__builtin_clzll", Op::leading_zeros},
                                   Instruction{"__builtin_ctzll", Op::trailing_zeros},
                                   Instruction{"__builtin_popcountll", Op::popcount},
                                   Instruction{"real", Op::real_of_bits, &signed_type, &real_type},
                                   Instruction{"bits", Op::bits_of_real, &real_type}}) {
        if (one.name == name) {
            return {.type = one.to, .code = converted(values[0], one.from).code + code(one.op)};
        }
    }
    throw Unsupported(name);
}

}  // namespace bouton::rules::wasm
