// A compiler from the translator's C to WebAssembly, for where there is no other.
//
// It reads the words once, and knows only the C that translator/ and native/abi.cpp write. Each
// function but the entries is inlined, by reading its words again. The browser does the optimising.
#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <unordered_map>

#include "bouton/rules/webassembly/jumps.hpp"
#include "bouton/rules/webassembly/values.hpp"

namespace bouton::rules::wasm {

/// What the code shares with its host, as addresses.
struct Surroundings {
    std::int64_t statics = 0;    ///< Room for the C's one static array.
    std::int64_t get_stack = 0;  ///< The functions that read and set the stack pointer.
    std::int64_t set_stack = 0;
};

class Compiler {
public:
    Compiler(std::string_view c, const Surroundings& surroundings)
        : words_(words_of(c, pasted_)), surroundings_(surroundings) {}

    /// Throws Unsupported.
    Bytes module() &&;

private:
    struct Declared {
        Word name;
        const Type* type;
    };

    struct Inlined {
        const Type* result;
        std::vector<Declared> parameters;
        std::size_t begin;  ///< Of its body, among the words.
        std::size_t end;
    };

    /// The function that is being read.
    struct Body {
        Jumps jumps;
        std::unordered_map<Word, Jumps::Label> labels;
        std::unordered_map<Word, Value> names;
        std::size_t result = 0;  ///< A local.
        Jumps::Label exit = jumps.new_label();
    };

    /// The locals that every entry has, after its parameters.
    enum Fixed : std::uint8_t { frame = 3, note, spare, first_free };

    Word peek(std::size_t ahead = 0) const {
        return words_[std::min(at_ + ahead, words_.size() - 1)];
    }
    Word take() { return words_.at(at_++); }
    bool accept(Word word) { return peek() == word && !take().empty(); }
    void expect(Word word);
    void skip_brackets();
    std::size_t new_local();

    // declarations.cpp
    const Type* pointer_to(const Type* target);
    bool is_at_type(std::size_t ahead = 0) const;
    const Type* base_type();
    const Type* record();
    Declared declarator(const Type* base);
    void enumeration();
    void function(const Declared& head);
    void entry(Word name, const Inlined& own);

    // statements.cpp
    Value inlined(const Inlined& own, const std::vector<Value>& arguments);
    bool changes(const Inlined& own, Word name) const;
    void statement();
    void variables();
    void conditional();
    void loop(bool is_for);
    Jumps::Label label_named(Word name);
    void discard(const Value& value) { body_->jumps.run(loaded(value) + code(Op::drop)); }

    // expressions.cpp
    Value expression();
    Value assigned();
    Value operation(int least_rank);
    Value prefixed();
    Value postfixed(Value value);
    Value primary();
    std::vector<Value> arguments();
    Value called(Word name);
    /// For += and its kin. `operand` reads the right side.
    Value updated(Value variable, Word sign, const std::function<Value()>& operand);

    std::deque<std::string> pasted_;
    std::vector<Word> words_;
    Surroundings surroundings_;
    std::size_t at_ = 0;
    std::deque<Type> types_;
    std::unordered_map<Word, const Type*> type_names_;
    std::unordered_map<Word, Type*> records_;
    std::unordered_map<Word, Value> globals_;
    std::unordered_map<Word, Inlined> inlined_;
    std::vector<Function> entries_;
    Body* body_ = nullptr;
    // Of the entry. A local is free again after the statement or the block that took it.
    std::size_t next_local_ = 0;
    std::size_t most_locals_ = 0;
    std::uint64_t frame_bytes_ = 0;
};

}  // namespace bouton::rules::wasm
