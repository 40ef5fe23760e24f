#include "bouton/rules/machine/iteration.hpp"

#include <limits>

#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/comparison.hpp"

namespace bouton::rules {

namespace {

[[noreturn]] void refuse_resizing(const Value& container) {
    fault(Exception::runtime, tr("{} changed its size during a loop over it. Loop over a copy.",
                                 describe_type(container)));
}

/// By index, so that it sees the changes made to a list on the way.
struct IndexIterator final : Iterator {
    IndexIterator(Heap& heap, const Value& sequence, std::size_t first, int direction)
        : Iterator(heap, 1), index(first), step(static_cast<std::size_t>(direction)) {
        held[0] = sequence;
        size = sequence.is(Type::deque) ? items_of(sequence).size() : 0;
    }

    bool next(Machine& /*machine*/, Value& item) override {
        const Value& source = held[0];
        if (source.is(Type::deque) && items_of(source).size() != size) {
            refuse_resizing(source);
        }
        if (source.is_sequence() && index < items_of(source).size()) {
            item = items_of(source)[index];
        } else if (source.is(Type::text) && index < text_of(source).size()) {
            item = make_text(heap(), text_of(source).substr(index, 1));
        } else {
            held[0] = Value();
            return false;
        }
        index += step;
        return true;
    }

    std::size_t index;
    std::size_t step;
    std::size_t size;  // of a deque
};

struct WordRangeIterator final : Iterator {
    WordRangeIterator(Heap& heap, std::int64_t start, std::int64_t stride, std::int64_t length)
        : Iterator(heap), current(start), step(stride), left(length) {}

    bool next(Machine& /*machine*/, Value& item) override {
        if (left == 0) {
            return false;
        }
        item.assign(Type::integer, current);
        current += --left > 0 ? step : 0;
        return true;
    }

    std::int64_t current;
    std::int64_t step;
    std::int64_t left;
};

struct RangeIterator final : Iterator {
    RangeIterator(Heap& heap, const Range& range)
        : Iterator(heap), current(range.start), step(range.step), left(range.length) {}

    bool next(Machine& /*machine*/, Value& item) override {
        if (left == 0) {
            return false;
        }
        item = make_integer(heap(), current);
        current += step;
        left -= 1;
        return true;
    }

    Integer current;
    Integer step;
    Integer left;
};

/// Holds the table and, for a set, its elements in order.
struct TableIterator final : Iterator {
    TableIterator(Heap& heap, const Value& table, std::int64_t part)
        : Iterator(heap, 2), which(part), size(table.as<Table>().size()) {
        held[0] = table;
        held[1] = table.is_set() ? iterator_of(heap, elements_in_order(table)) : Value();
    }

    bool next(Machine& machine, Value& item) override {
        if (held[0].is(Type::unbound)) {
            return false;
        }
        if (held[0].as<Table>().size() != size) {
            refuse_resizing(held[0]);
        }
        if (held[0].is_set() ? held[1].as<Iterator>().next(machine, item) : next_entry(item)) {
            return true;
        }
        held[0] = Value();
        return false;
    }

    bool next_entry(Value& item) {
        for (const auto entries = held[0].as<Table>().entries(); index < entries.size();) {
            if (const Table::Entry& entry = entries[index++]; !entry.key.is(Type::unbound)) {
                const Value& one = which == 0 ? entry.key : entry.value;
                item =
                    which == 2 ? make_sequence(heap(), Type::tuple, {entry.key, entry.value}) : one;
                return true;
            }
        }
        return false;
    }

    std::int64_t which;
    std::size_t size;
    std::size_t index = 0;
};

template <class T, class... Arguments>
Value make_iterator(Heap& heap, const Arguments&... arguments) {
    return {Type::iterator, heap.create<T>(arguments...)};
}

}  // namespace

bool is_iterable(const Value& value) { return value.is_between(Type::text, Type::iterator); }

Value iterator_of(Heap& heap, const Value& iterable) {
    if (iterable.is_sequence() || iterable.is(Type::text)) {
        return make_iterator<IndexIterator>(heap, iterable, std::size_t{0}, 1);
    }
    if (iterable.is(Type::range)) {
        const Range& range = iterable.as<Range>();
        const bool in_words =
            range.start.is_small() && range.step.is_small() && range.length.is_small();
        const Int128 last =
            in_words ? range.start.small() + Int128{range.step.small()} * range.length.small() : 0;
        return in_words && last == static_cast<std::int64_t>(last)
                   ? make_iterator<WordRangeIterator>(heap, range.start.small(), range.step.small(),
                                                      range.length.small())
                   : Value(Type::iterator, heap.create<RangeIterator>(range));
    }
    if (iterable.is_set() || iterable.is_dict()) {
        return make_iterator<TableIterator>(heap, iterable, 0);
    }
    if (iterable.is(Type::view)) {
        return make_iterator<TableIterator>(heap, items_of(iterable)[0],
                                            items_of(iterable)[1].word());
    }
    if (!iterable.is(Type::iterator)) {
        fault(Exception::type,
              tr("{} has no items to loop over or unpack.{}", describe_type(iterable),
                 iterable.is_number() ? tr(" Is range() or a comma missing?") : ""));
    }
    iterable.object()->note_change();  // every use of an iterator starts here
    return iterable;
}

Value reverse_iterator_of(Heap& heap, const Value& sequence) {
    if (sequence.is(Type::range)) {
        const Range& range = sequence.as<Range>();
        return iterator_of(heap, make_range(heap, range.start + range.step * (range.length - 1),
                                            range.start - range.step, -range.step));
    }
    if (!sequence.is_sequence() && !sequence.is(Type::text)) {
        fault(Exception::type,
              tr("reversed() cannot take {}. Make it a list first.", describe_type(sequence)));
    }
    const std::size_t size =
        sequence.is_sequence() ? items_of(sequence).size() : text_of(sequence).size();
    return make_iterator<IndexIterator>(heap, sequence, size - 1, -1);
}

void extend(Machine& machine, Values& items, const Value& iterable) {
    if (iterable.is_sequence()) {
        const Value source = &items_of(iterable) == &items
                                 ? make_sequence(machine.heap(), Type::list, items.span())
                                 : iterable;
        items.replace(items.size(), items.size(), items_of(source).span());
        return;
    }
    if (iterable.is(Type::range) && items.empty()) {
        const Integer length = std::min(iterable.as<Range>().length,
                                        Integer(std::numeric_limits<std::int64_t>::max()));
        items.reserve(static_cast<std::size_t>(length.small()));
    }
    for_each_item(machine, iterable, [&](Value& item) {
        items.push_back(std::move(item));
        return true;
    });
}

Value collect(Machine& machine, Type type, const Value& iterable) {
    if (type != Type::set && type != Type::frozenset) {
        Value sequence = make_sequence(machine.heap(), type);
        extend(machine, items_of(sequence), iterable);
        return sequence;
    }
    Value set = make_table(machine.heap(), type);
    for_each_item(machine, iterable, [&](const Value& item) {
        set.as<Table>().set(item, Value());
        return true;
    });
    return set;
}

}  // namespace bouton::rules
