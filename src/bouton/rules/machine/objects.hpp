// The kinds of Object, and the ways to make them.
#pragma once

#include <algorithm>
#include <string_view>

#include "bouton/rules/machine/value.hpp"

namespace bouton::rules {

class Machine;
struct Code;

/// No integer may grow past this, so that no single operation takes long.
constexpr std::uint64_t most_integer_bits = 1 << 20;

struct BigInteger final : Object {
    BigInteger(Heap& heap, Integer big);
    ~BigInteger() override;
    Integer value;
};

struct Text final : Object {
    explicit Text(Heap& heap, std::u32string_view text = {})
        : Object(heap), characters(text, &heap) {}
    std::pmr::u32string characters;
};

/// A tuple, a list or a deque. It also holds the fields of some other types:
///
///     view: dict, which (0 keys, 1 values, 2 items)      cell: value
///     method: object, the number of the method           cached: function, dict
///     tuple_class: name, fields, defaults                ranked: function, item
///     split: the parts                                   score, again: points, position
struct Sequence : Object {
    explicit Sequence(Heap& heap, std::size_t size = 0) : Object(heap), items(heap, size) {}
    void trace(const ValueVisitor& visit) override { std::ranges::for_each(items, visit); }
    /// What namedtuple() gave, if that made this tuple.
    virtual const Value* tuple_class() const { return nullptr; }
    Values items;
    std::int64_t longest = -1;  ///< A deque's maxlen.
};

struct Range final : Object {
    Range(Heap& heap, Integer first, const Integer& stop, Integer stride);
    Integer start;
    Integer step;
    Integer length;
};

/// A set or a dict, in order of insertion.
class Table final : public Object {
public:
    struct Entry {
        std::uint64_t hash;
        Value key;  ///< Unbound once it is erased.
        Value value;
    };

    explicit Table(Heap& heap) : Object(heap), entries_(&heap), slots_(&heap) {}
    void trace(const ValueVisitor& visit) override;

    std::size_t size() const {
        note_look();
        return size_;
    }
    /// The last one is never an erased one.
    std::span<const Entry> entries() const {
        note_look();
        return entries_;
    }

    /// These fault if the key cannot be hashed. A pointer lasts until the next insertion.
    const Value* find(const Value& key) const {
        note_look();
        const Entry* const entry = entry_of(key);
        return entry != nullptr ? &entry->value : nullptr;
    }
    void set(const Value& key, Value value);
    bool erase(const Value& key);
    void clear();
    /// Takes the entries of another, and notes no change.
    void assign(const Table& other);
    /// Of a set that is not empty: the element that elements_in_order() has first. O(log n)
    /// amortised.
    Value pop_least();

    Value factory;  ///< Of a defaultdict.

    // What a lasting defaultdict makes for a missing key cannot be told from what it would make
    // next time. So that counts as a change only once the dict is looked at other than by d[key].

    /// For d[key].
    const Entry* entry_of(const Value& key) const;
    void add_default(const Value& key, const Value& value);
    /// Those that were there before any such default.
    std::span<const Entry> own_entries() const;

private:
    static constexpr std::size_t absent = ~std::size_t{0};
    std::size_t index_of(const Value& key, std::uint64_t hash) const;
    void enter(std::size_t index);
    void add(const Value& key, std::uint64_t hash, Value value);
    void note_look() const {
        if (defaults_ > 0) [[unlikely]] {
            note_change();
        }
    }

    std::pmr::vector<Entry> entries_;
    std::pmr::vector<std::size_t> slots_;  // index + 1, or 0; empty while there are few entries
    std::size_t size_ = 0;
    std::size_t used_slots_ = 0;
    std::size_t defaults_ = 0;
    Value queue_;  // for pop_least(): a binary heap of the elements, and of some that are gone
};

/// Anything that next() can be called on.
struct Iterator : Object {
    explicit Iterator(Heap& heap, std::size_t held_values = 0)
        : Object(heap), held(heap, held_values) {}
    void trace(const ValueVisitor& visit) override { std::ranges::for_each(held, visit); }
    /// Returns false at the end, and from then on.
    virtual bool next(Machine& machine, Value& item) = 0;
    Values held;
};

struct Function final : Object {
    Function(Heap& heap, Code& its_code)
        : Object(heap), code(its_code), defaults(heap), cells(heap) {}
    void trace(const ValueVisitor& visit) override {
        std::ranges::for_each(defaults, visit);
        std::ranges::for_each(cells, visit);
    }
    Code& code;
    Values defaults;  ///< One for each parameter, unbound where it has none.
    Values cells;     ///< One for each of its scope's captures.
};

inline Values& items_of(const Value& sequence) { return sequence.as<Sequence>().items; }
/// items_of(), for a change.
inline Values& changing(const Value& sequence) {
    sequence.object()->note_change();
    return items_of(sequence);
}
inline std::u32string_view text_of(const Value& text) { return text.as<Text>().characters; }

/// Requires is_number().
Integer integer_of(const Value& number);
/// Throws LimitError past most_integer_bits.
Value make_integer(Heap& heap, Integer number);
void require_integer_bits(const Integer& bits);

/// Where `part` first stands in `whole`, from an index on, or npos.
std::size_t find_text(Budget& budget, std::u32string_view whole, std::u32string_view part,
                      std::size_t from = 0);

/// Makes a deque no longer than its maxlen, by dropping items at one end.
void trim(const Value& sequence, bool at_front);

Value make_text(Heap& heap, std::u32string_view text);
Value make_text(Heap& heap, std::string_view utf8);
Value make_sequence(Heap& heap, Type type, std::span<const Value> items = {});
Value make_sequence(Heap& heap, Type type, std::initializer_list<Value> items);
Value make_table(Heap& heap, Type type);
Value make_range(Heap& heap, Integer start, const Integer& stop, Integer step);

}  // namespace bouton::rules
