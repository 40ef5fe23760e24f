#include "bouton/rules/machine/frozen.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/game/position.hpp"
#include "bouton/rules/machine/classes.hpp"
#include "bouton/rules/machine/comparison.hpp"

namespace bouton::rules {

namespace {

constexpr std::size_t most_items = 1 << 24;

std::string_view mend_for(const Value& value) {
    if (value.is(Type::iterator) || value.is(Type::range)) {
        return tr("Write 'yield from' if its items are moves, or put tuple() around it.");
    }
    if (value.is(Type::real)) {
        return tr("Write '//' for '/', or put int() around it.");
    }
    if (value.is_dict()) {
        return tr("Use tuple(sorted(d.items())).");
    }
    if (value.is(Type::end) || value.is_between(Type::split, Type::again)) {
        return tr("It has to be the whole of what is yielded.");
    }
    return tr("A position is made of integers, booleans, None, strings, tuples, lists and sets.");
}

/// `items` counts a shared part each time that it is met, as a key will.
Value freeze_within(const Value& value, int depth, std::size_t& items) {
    if (value.is_number() || value.is(Type::none) || value.is(Type::text)) {
        return value;
    }
    if (!value.is_set() && !value.is_between(Type::tuple, Type::list)) {
        fault(tr("{} cannot be in a position. {}", describe_type(value), mend_for(value)));
    }
    Heap& heap = value.object()->heap();
    const Value row = value.is_set() ? elements_in_order(value) : value;
    items += items_of(row).size();
    require_position_size(items);
    heap.budget().tick(std::ssize(items_of(row)) / 8);
    Value frozen = value.is(Type::tuple) && tuple_class_of(value) == nullptr
                       ? value
                       : make_sequence(heap, Type::tuple, items_of(row).span());
    for (std::size_t i = 0; i < items_of(row).size(); ++i) {
        if (items_of(row)[i].is_word()) {
            continue;
        }
        if (Value item = freeze_within(items_of(row)[i], deeper(depth), items);
            !item.is_same(items_of(row)[i])) {
            frozen = frozen.is_same(value) ? make_sequence(heap, Type::tuple, items_of(row).span())
                                           : frozen;
            items_of(frozen)[i] = std::move(item);
        }
    }
    if (!value.is(Type::set)) {
        return value.is_set() ? value : frozen;
    }
    Value set = make_table(heap, Type::frozenset);
    for (const Value& item : items_of(frozen)) {
        set.as<Table>().set(item, Value());
    }
    return set;
}

}  // namespace

void require_position_size(std::size_t items) {
    if (items > most_items) {
        throw LimitError(
            tr("the rules make a position of more than {} items, the most that they may.",
               most_items));
    }
}

Value freeze(const Value& value) {
    std::size_t items = 0;
    return freeze_within(value, 1, items);  // printing counts the innermost container too
}

void append_frozen(std::string& bytes, const Value& value) {
    bytes += static_cast<char>(value.type());
    if (value.is(Type::big)) {
        const std::string digits = integer_of(value).to_string(16);
        append_varint(bytes, digits.size());
        bytes += digits;
    } else if (value.is(Type::text)) {
        append_varint(bytes, text_of(value).size());
        for (const char32_t letter : text_of(value)) {
            append_varint(bytes, letter);
        }
    } else if (value.is(Type::tuple)) {
        append_varint(bytes, items_of(value).size());
        for (const Value& item : items_of(value)) {
            append_frozen(bytes, item);
        }
    } else if (value.is_set()) {
        std::vector<std::string> elements;
        for (const Value row = elements_in_order(value); const Value& element : items_of(row)) {
            append_frozen(elements.emplace_back(), element);
        }
        std::ranges::sort(elements);
        append_varint(bytes, elements.size());
        for (const std::string& element : elements) {
            bytes += element;
        }
    } else {
        append_varint(bytes, zigzag(value.word()));
    }
}

Value take_frozen(Heap& heap, std::string_view& bytes) {
    const auto type = static_cast<Type>(take_varint(bytes));
    const std::uint64_t size = take_varint(bytes);
    Value value;
    if (type == Type::big) {
        value = make_integer(heap, Integer::parse(bytes.substr(0, size), 16).value_or(0));
        bytes.remove_prefix(size);
    } else if (type == Type::text) {
        value = make_text(heap, U"");
        for (std::uint64_t i = 0; i < size; ++i) {
            value.as<Text>().characters += static_cast<char32_t>(take_varint(bytes));
        }
    } else if (type == Type::tuple) {
        value = Value(type, heap.create<Sequence>(size));
        std::ranges::generate(items_of(value), [&] { return take_frozen(heap, bytes); });
    } else if (type == Type::frozenset) {
        value = make_table(heap, type);
        for (std::uint64_t i = 0; i < size; ++i) {
            value.as<Table>().set(take_frozen(heap, bytes), Value());
        }
    } else {
        value.assign(type, unzigzag(size));
    }
    return value;
}

}  // namespace bouton::rules
