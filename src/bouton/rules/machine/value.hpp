// A Python value: a machine word and its type, or a counted reference to an Object.
//
// Invariant: an integer that fits 64 bits is always of Type::integer, and never Type::big.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "bouton/game/outcome.hpp"
#include "bouton/rules/machine/heap.hpp"
#include "bouton/rules/syntax/source.hpp"

namespace bouton::rules {

enum class Type : std::uint8_t {
    unbound,
    none,
    boolean,
    integer,
    real,  ///< A float
    end,   ///< WIN, LOSS or DRAW
    builtin,
    big,  ///< This and all that follow are objects.
    text,
    tuple,
    list,
    deque,
    range,
    set,
    frozenset,
    dict,
    defaultdict,
    ordered_dict,
    counter,
    view,  ///< Of a dict: keys(), values() or items().
    iterator,
    function,
    cached,
    method,
    tuple_class,  ///< What namedtuple() gives.
    cell,
    ranked,  ///< A key that cmp_to_key() made.
    raised,  ///< An exception.
    split,
    score,
    again,
};

struct Builtin;

class Value {
public:
    Value() = default;
    /// Takes a new reference.
    Value(Type type, Object* object) : word_(reinterpret_cast<std::intptr_t>(object)), type_(type) {
        object->retain();
    }
    Value(const Value& other) : word_(other.word_), type_(other.type_) {
        if (is_object()) {
            object()->retain();
        }
    }
    Value(Value&& other) noexcept
        : word_(other.word_), type_(std::exchange(other.type_, Type::unbound)) {}
    Value& operator=(const Value& other) { return *this = Value(other); }
    Value& operator=(Value&& other) noexcept {
        const std::int64_t word = other.word_;
        assign(std::exchange(other.type_, Type::unbound), word);
        return *this;
    }
    ~Value() {
        if (is_object()) {
            object()->release();
        }
    }

    static Value none() { return {Type::none, std::int64_t{0}}; }
    static Value boolean(bool truth) { return {Type::boolean, std::int64_t{truth}}; }
    static Value integer(std::int64_t number) { return {Type::integer, number}; }
    static Value real(double number) { return {Type::real, std::bit_cast<std::int64_t>(number)}; }
    static Value size(std::size_t size) { return integer(static_cast<std::int64_t>(size)); }
    static Value end(Outcome result) { return {Type::end, static_cast<std::int64_t>(result)}; }
    static Value builtin(const Builtin& builtin) {
        return {Type::builtin, std::int64_t{reinterpret_cast<std::intptr_t>(&builtin)}};
    }

    Type type() const { return type_; }
    bool is(Type type) const { return type_ == type; }
    bool is_between(Type first, Type last) const { return type_ >= first && type_ <= last; }
    bool is_object() const { return type_ >= Type::big; }
    /// A bool or a small int. Its value is word().
    bool is_word() const { return is_between(Type::boolean, Type::integer); }
    /// A bool or an int.
    bool is_number() const { return is_word() || is(Type::big); }
    bool is_number_or_real() const { return is_number() || is(Type::real); }
    bool is_callable() const {
        return is(Type::builtin) || is_between(Type::function, Type::tuple_class);
    }
    /// These three say which class as() may be asked for.
    bool is_sequence() const { return is_between(Type::tuple, Type::deque); }
    bool is_set() const { return is_between(Type::set, Type::frozenset); }
    bool is_dict() const { return is_between(Type::dict, Type::counter); }

    std::int64_t word() const { return word_; }
    double real() const { return std::bit_cast<double>(word_); }
    // NOLINTBEGIN(performance-no-int-to-ptr)
    Object* object() const { return reinterpret_cast<Object*>(word_); }
    const Builtin& builtin() const { return *reinterpret_cast<const Builtin*>(word_); }
    // NOLINTEND(performance-no-int-to-ptr)
    template <class T>
    T& as() const {
        return *static_cast<T*>(object());
    }

    /// Python's `is`.
    bool is_same(const Value& other) const { return type_ == other.type_ && word_ == other.word_; }

    /// Takes over a reference, if the type is an object's.
    void assign(Type type, std::int64_t word) noexcept {
        Object* const old = is_object() ? object() : nullptr;
        word_ = word;
        type_ = type;
        if (old != nullptr) {
            old->release();
        }
    }

private:
    Value(Type type, std::int64_t word) : word_(word), type_(type) {}

    std::int64_t word_ = 0;
    Type type_ = Type::unbound;
};

/// Python's classes of exception. errors.cpp has their names and their family tree.
enum class Exception : std::uint8_t {
    refusal,  ///< What rule files lack. CPython might have gone on, so nothing catches it.
    base,
    ordinary,
    arithmetic,
    zero_division,
    overflow,
    lookup,
    index,
    key,
    value,
    type,
    attribute,
    name,
    assertion,
    stop_iteration,
    runtime,
    not_implemented,
    recursion,
    memory,
    import,
    end_of_file,
    keyboard,
};

/// An error at run time. The machine adds the place.
struct Fault {
    std::string cause;
    Place place;
    Exception kind = Exception::refusal;
    Value raised;  ///< The exception as a value, once it has one.
};

/// Where CPython would raise.
[[noreturn]] void fault(Exception kind, std::string cause);
/// A refusal.
[[noreturn]] void fault(std::string cause);

/// Makes an object lasting, and all that it holds.
void make_lasting(const Value& value);

/// Python's name for the type, with its article: "a list", "an int".
std::string describe_type(const Value& value);
std::string_view name_of(Type type);

/// A list of Values in a Heap, with O(1) amortised changes at both ends.
class Values {
public:
    explicit Values(Heap& heap, std::size_t size = 0);
    Values(Values&& other) noexcept : heap_(other.heap_) { swap(other); }
    Values& operator=(Values&&) = delete;
    ~Values();

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    Value* begin() const { return data_; }
    Value* end() const { return data_ + size_; }
    Value& operator[](std::size_t index) const { return data_[index]; }
    std::span<Value> span() const { return {data_, size_}; }

    void reserve(std::size_t size);
    void push_back(Value value) {
        if (size_ == capacity_) {
            reallocate(0, 2 * size_ + 4);
        }
        new (data_ + size_++) Value(std::move(value));
    }
    /// Puts copies of `fresh` in the place of [first, last). `fresh` must lie elsewhere.
    void replace(std::size_t first, std::size_t last, std::span<const Value> fresh = {});
    void swap(Values& other) noexcept;

private:
    void reallocate(std::size_t slack, std::size_t capacity);

    Heap* heap_;
    Value* data_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;  // from data_ on
    std::size_t slack_ = 0;     // before data_
};

}  // namespace bouton::rules
