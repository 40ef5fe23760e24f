// The bodies of functions.
#include <utility>

#include "bouton/rules/webassembly/compiler.hpp"

namespace bouton::rules::wasm {

bool Compiler::changes(const Inlined& own, Word name) const {
    const auto is_change = [](Word sign) {
        return sign == "++" || sign == "--" ||
               (sign.ends_with('=') && sign != "==" && sign != "!=" && sign != "<=" &&
                sign != ">=");
    };
    for (std::size_t i = own.begin; i < own.end; ++i) {
        const Word before = words_[i - 1];
        if (words_[i] == name && before != "->" &&
            (is_change(words_[i + 1]) || before == "&" || before == "++" || before == "--")) {
            return true;
        }
    }
    return false;
}

/// All arguments are computed before any is stored, since they may use the locals of the
/// parameters.
Value Compiler::inlined(const Inlined& own, const std::vector<Value>& arguments) {
    const std::size_t first_local = next_local_;
    Body body{.result = new_local()};
    Bytes computing;
    Bytes storing;
    for (std::size_t i = 0; i < own.parameters.size(); ++i) {
        const auto& [name, type] = own.parameters[i];
        const Value& argument = arguments.at(i);
        if (argument.form == Value::Form::reference) {
            body.names[name] = argument;
        } else if (argument.known && !changes(own, name)) {
            body.names[name] = converted(argument, type);
        } else {
            const std::size_t local = new_local();
            body.names[name] = {.type = type, .form = Value::Form::local, .index = local};
            computing += converted(argument, type).code;
            storing.insert(0, code(Op::set, local));
        }
    }
    Body* const outer = std::exchange(body_, &body);
    const std::size_t back = std::exchange(at_, own.begin);
    statement();
    at_ = back;
    body_ = outer;
    next_local_ = first_local;
    body.jumps.place(body.exit);
    return {.type = own.result,
            .code = computing + storing + std::move(body.jumps).nested(note) +
                    code(Op::get, body.result)};
}

Jumps::Label Compiler::label_named(Word name) {
    const auto [place, is_new] = body_->labels.try_emplace(name);
    return is_new ? place->second = body_->jumps.new_label() : place->second;
}

/// A name stays known past its block. The C never hides one that it uses afterwards.
void Compiler::variables() {
    const Type* const base = base_type();
    do {
        const auto [name, type] = declarator(base);
        Value& variable = body_->names[name];
        if (type->kind == Type::Kind::array) {
            variable = {type, Value::Form::memory, code(Op::get, frame), frame_bytes_};
            frame_bytes_ += type->size;
        } else {
            variable = {.type = type, .form = Value::Form::local, .index = new_local()};
        }
        if (accept("=")) {
            discard(assignment(variable, assigned(), spare));
        }
    } while (accept(","));
    expect(";");
}

void Compiler::conditional() {
    Jumps& jumps = body_->jumps;
    expect("(");
    const Value test = expression();
    expect(")");
    if (peek() == "goto" && peek(3) != "else") {
        jumps.jump_if(tested(test), label_named(peek(1)));
        at_ += 3;
        return;
    }
    Jumps::Label past = jumps.new_label();
    jumps.jump_if(unary("!", test).code, past);
    statement();
    if (accept("else")) {
        const Jumps::Label other = std::exchange(past, jumps.new_label());
        jumps.jump(past);
        jumps.place(other);
        statement();
    }
    jumps.place(past);
}

void Compiler::loop(bool is_for) {
    Jumps& jumps = body_->jumps;
    const Jumps::Label again = jumps.new_label();
    const Jumps::Label past = jumps.new_label();
    expect("(");
    if (is_for) {
        is_at_type() ? variables() : statement();
    }
    jumps.place(again);
    jumps.jump_if(unary("!", expression()).code, past);
    const Value step = accept(";") ? expression() : known_value(0);
    expect(")");
    statement();
    discard(step);
    jumps.jump(again);
    jumps.place(past);
}

void Compiler::statement() {
    if (is_at_type()) {
        return variables();
    }
    const std::size_t first_local = next_local_;
    if (accept("{")) {
        while (!accept("}")) {
            statement();
        }
    } else if (accept("if")) {
        conditional();
    } else if (peek() == "for" || peek() == "while") {
        loop(take() == "for");
    } else if (peek(1) == ":" && is_name(peek())) {
        body_->jumps.place(label_named(take()));
        take();
        statement();
    } else {
        if (accept("goto")) {
            body_->jumps.jump(label_named(take()));
        } else if (accept("return")) {
            body_->jumps.run(loaded(expression()) + code(Op::set, body_->result));
            body_->jumps.jump(body_->exit);
        } else if (peek() != ";") {
            discard(expression());
        }
        expect(";");
    }
    next_local_ = first_local;
}

}  // namespace bouton::rules::wasm
