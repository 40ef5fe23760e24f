// Types, and all that stands outside a function.
#include "bouton/rules/webassembly/compiler.hpp"

namespace bouton::rules::wasm {

namespace {

bool is_basic_type(Word word) {
    return word == "long" || word == "unsigned" || word == "int" || word == "short" ||
           word == "char" || word == "void";
}

}  // namespace

void Compiler::expect(Word word) {
    if (!accept(word)) {
        throw Unsupported(peek());
    }
}

void Compiler::skip_brackets() {
    int depth = 0;
    do {
        const Word word = take();
        depth += word == "(" || word == "{" ? 1 : word == ")" || word == "}" ? -1 : 0;
    } while (depth > 0);
}

std::size_t Compiler::new_local() {
    most_locals_ = std::max(most_locals_, next_local_ + 1);
    return next_local_++;
}

const Type* Compiler::pointer_to(const Type* target) {
    return &types_.emplace_back(Type{.kind = Type::Kind::pointer, .target = target});
}

bool Compiler::is_at_type(std::size_t ahead) const {
    return is_basic_type(peek(ahead)) || type_names_.contains(peek(ahead));
}

const Type* Compiler::base_type() {
    if (accept("struct")) {
        return record();
    }
    if (const auto found = type_names_.find(peek()); found != type_names_.end()) {
        take();
        return found->second;
    }
    if (!is_basic_type(peek())) {
        throw Unsupported(peek());
    }
    Type type{.size = 4};
    while (is_basic_type(peek())) {
        const Word word = take();
        type.is_unsigned = type.is_unsigned || word == "unsigned";
        type.size = word == "long" ? 8 : word == "short" ? 2 : word == "char" ? 1 : type.size;
    }
    return &types_.emplace_back(type);
}

/// Requires members of whole words, and so needs no padding.
const Type* Compiler::record() {
    Type*& type = records_[is_name(peek()) ? take() : ""];
    if (type == nullptr || !type->members.empty()) {
        type = &types_.emplace_back(Type{.kind = Type::Kind::record, .size = 0});
    }
    for (bool is_open = accept("{"); is_open && !accept("}"); expect(";")) {
        const Type* const base = base_type();
        do {
            const Declared one = declarator(base);
            type->members[one.name] = {one.type, type->size};
            type->size += one.type->size;
        } while (accept(","));
    }
    return type;
}

Compiler::Declared Compiler::declarator(const Type* base) {
    while (accept("*")) {
        base = pointer_to(base);
    }
    if (accept("(")) {  // the only pointers to functions are the services
        expect("*");
        const Declared services =
            declarator(&types_.emplace_back(Type{.kind = Type::Kind::service}));
        expect(")");
        skip_brackets();
        return services;
    }
    const Word name = is_name(peek()) ? take() : "";
    if (accept("[")) {
        const auto count = static_cast<std::uint64_t>(expression().known.value());
        base = &types_.emplace_back(
            Type{.kind = Type::Kind::array, .size = count * base->size, .target = base});
        expect("]");
    }
    return {name, base};
}

void Compiler::enumeration() {
    expect("{");
    std::int64_t next = 0;
    do {
        const Word name = take();
        next = accept("=") ? assigned().known.value() : next;
        globals_[name] = known_value(next++);
    } while (accept(","));
    expect("}");
}

void Compiler::function(const Declared& head) {
    Inlined own{.result = head.type};
    do {
        own.parameters.push_back(declarator(base_type()));
    } while (accept(","));
    expect(")");
    own.begin = at_;
    skip_brackets();
    own.end = at_;
    if (head.name.starts_with("bouton_")) {
        entry(head.name, own);
    } else {
        inlined_.emplace(head.name, std::move(own));
    }
}

/// Its arrays are on the host's stack. If an exception passes, whoever catches it resets that.
void Compiler::entry(Word name, const Inlined& own) {
    next_local_ = most_locals_ = first_free;
    frame_bytes_ = 0;
    std::vector<Value> parameters;
    parameters.reserve(frame);
    for (std::uint64_t i = 0; i < frame; ++i) {
        parameters.push_back({.form = Value::Form::local, .index = i});
    }
    Bytes bytes = loaded(inlined(own, parameters)) + code(Op::narrow);
    if (const auto size = static_cast<std::int64_t>((frame_bytes_ + 15) / 16 * 16); size != 0) {
        const Bytes set_stack = constant(surroundings_.set_stack) + call(Signature::setter);
        bytes = constant(surroundings_.get_stack) + call(Signature::getter) + constant(size) +
                code(Op::subtract) + code(Op::tee, frame) + set_stack + bytes +
                code(Op::get, frame) + constant(size) + code(Op::add) + set_stack;
    }
    entries_.push_back({std::string(name), most_locals_ - frame, std::move(bytes)});
}

Bytes Compiler::module() && {
    while (!peek().empty()) {
        if (accept("enum")) {
            enumeration();
        } else if (accept("typedef")) {
            const Declared one = declarator(base_type());
            type_names_[one.name] = one.type;
        } else if (const Declared one = declarator(base_type()); accept("(")) {
            function(one);
            continue;
        } else if (!one.name.empty()) {
            globals_[one.name] = {one.type, Value::Form::memory, constant(surroundings_.statics)};
        }
        expect(";");
    }
    return module_of(entries_);
}

}  // namespace bouton::rules::wasm
