// The methods that need the inside of an object, or that are too common to leave to bytecode.
// The prefix of a name says which types have it; see Machine::find_method().
#include <algorithm>
#include <numeric>

#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/comparison.hpp"
#include "bouton/rules/machine/iteration.hpp"
#include "bouton/rules/machine/operators.hpp"
#include "bouton/rules/machine/subscripts.hpp"

namespace bouton::rules {

namespace {

Value append(Machine& /*machine*/, const Arguments& a) {
    changing(a[0]).push_back(a[1]);
    trim(a[0], true);
    return Value::none();
}

Value append_all(Machine& machine, const Arguments& a) {
    extend(machine, changing(a[0]), a[1]);
    trim(a[0], true);
    return Value::none();
}

Value prepend(Machine& /*machine*/, const Arguments& a) {
    changing(a[0]).replace(0, 0, a.values.subspan(1));
    trim(a[0], false);
    return Value::none();
}

Value insert(Machine& /*machine*/, const Arguments& a) {
    const std::size_t at =
        SliceIndices::of(std::ssize(items_of(a[0])), index_of(a[1]), std::nullopt, 1)[0];
    if (std::ssize(items_of(a[0])) == a[0].as<Sequence>().longest) {
        fault(Exception::index, tr("this deque is full, so nothing can be inserted."));
    }
    changing(a[0]).replace(at, at, a.values.subspan(2));
    return Value::none();
}

template <std::int64_t Usual>
Value pop(Machine& machine, const Arguments& a) {
    if (items_of(a[0]).empty()) {
        fault(Exception::index, tr("{} that is empty has nothing to pop.", describe_type(a[0])));
    }
    const Value index = a.size() > 1 ? a[1] : Value::integer(Usual);
    Value item = get_item(machine, a[0], index);
    set_item(a[0], index, Value());
    return item;
}

Value clear(Machine& /*machine*/, const Arguments& a) {
    const Value& container = a[0].is(Type::cached) ? items_of(a[0])[1] : a[0];
    if (container.is_sequence()) {
        changing(container).replace(0, items_of(container).size());
    } else {
        container.as<Table>().clear();
    }
    return Value::none();
}

Value copy(Machine& machine, const Arguments& a) {
    if (a[0].is_dict()) {
        Value dict = make_table(machine.heap(), a[0].type());
        dict.as<Table>().factory = a[0].as<Table>().factory;
        update_dict(machine, dict, a[0]);
        return dict;
    }
    Value other = collect(machine, a[0].type(), a[0]);
    if (other.is_sequence()) {
        other.as<Sequence>().longest = a[0].as<Sequence>().longest;
    }
    return other;
}

Value count(Machine& machine, const Arguments& a) {
    std::size_t count = 0;
    for_each_item(machine, a[0], [&](const Value& item) {
        count += equal(item, a[1]) ? 1U : 0U;
        return true;
    });
    return Value::size(count);
}

/// A dict gives its last entry. A set gives its least element, which is the first in a loop.
Value pop_entry(Machine& machine, const Arguments& a) {
    Table& table = a[0].as<Table>();
    if (table.size() == 0) {
        fault(Exception::key, tr("{} that is empty has nothing to pop.", describe_type(a[0])));
    }
    if (a[0].is_set()) {
        return table.pop_least();
    }
    const Table::Entry last = table.entries().back();
    table.erase(last.key);
    return make_sequence(machine.heap(), Type::tuple, {last.key, last.value});
}

Value get(Machine& /*machine*/, const Arguments& a) {
    if (const Value* const found = a[0].as<Table>().find(a[1])) {
        return *found;
    }
    return a.size() > 2 ? a[2] : Value::none();
}

Value update(Machine& machine, const Arguments& a) {
    if (a.size() > 1) {
        update_dict(machine, a[0], a[1]);
    }
    for (const std::string& name : a.names) {
        a[0].as<Table>().set(make_text(machine.heap(), name), *a.find(name));
    }
    return Value::none();
}

template <std::int64_t Which>
Value view(Machine& machine, const Arguments& a) {
    return make_sequence(machine.heap(), Type::view, {a[0], Value::integer(Which)});
}

std::u32string_view text(const Value& value) {
    if (!value.is(Type::text)) {
        fault(Exception::type,
              tr("expected a str, found {}. Convert it with str().", describe_type(value)));
    }
    return text_of(value);
}

Value join(Machine& machine, const Arguments& a) {
    Value joined = make_text(machine.heap(), U"");
    std::u32string_view separator;
    for_each_item(machine, a[1], [&](const Value& item) {
        joined.as<Text>()
            .characters.append(std::exchange(separator, text_of(a[0])))
            .append(text(item));
        return true;
    });
    return joined;
}

Value find(Machine& machine, const Arguments& a) {
    const std::u32string_view whole = text_of(a[0]);
    const auto bound = [&](std::size_t i) {
        return i < a.size() && !a[i].is(Type::none) ? std::optional(index_of(a[i])) : std::nullopt;
    };
    const SliceIndices within = SliceIndices::of(std::ssize(whole), bound(2), bound(3), 1);
    const SliceIndices before = SliceIndices::of(std::ssize(whole), std::nullopt, bound(3), 1);
    const bool possible = bound(2).value_or(0) <= std::ssize(whole);
    const std::size_t at = find_text(machine.heap().budget(), whole.substr(0, before[before.count]),
                                     text(a[1]), within[0]);
    return possible && at != std::u32string_view::npos ? Value::size(at) : Value::integer(-1);
}

// clang-format off
constexpr std::array methods = std::to_array<Builtin>({
    {"int__bit_length", 1, 1, [](Machine&, const Arguments& a) { return Value::size(integer_of(a[0]).bit_length()); }},
    {"int__bit_count", 1, 1, [](Machine&, const Arguments& a) { return Value::size(integer_of(a[0]).bit_count()); }},
    {"row__count", 2, 2, count},
    {"list__append", 2, 2, append},
    {"list__extend", 2, 2, append_all},
    {"list__insert", 3, 3, insert},
    {"list__pop", 1, 2, pop<-1>},
    {"list__clear", 1, 1, clear},
    {"list__copy", 1, 1, copy},
    {"list__sort", 1, 1, [](Machine& m, const Arguments& a) { sort_list(m, a[0], a); return Value::none(); }, " key reverse "},
    {"deque__appendleft", 2, 2, prepend},
    {"deque__popleft", 1, 1, pop<0>},
    {"set__add", 2, 2, [](Machine&, const Arguments& a) { a[0].as<Table>().set(a[1], Value()); return Value::none(); }},
    {"set__discard", 2, 2, [](Machine&, const Arguments& a) { a[0].as<Table>().erase(a[1]); return Value::none(); }},
    {"set__pop", 1, 1, pop_entry},
    {"set__clear", 1, 1, clear},
    {"sets__copy", 1, 1, copy},
    {"dict__get", 2, 3, get},
    {"dict__keys", 1, 1, view<0>},
    {"dict__values", 1, 1, view<1>},
    {"dict__items", 1, 1, view<2>},
    {"dict__update", 1, 2, update, "*"},
    {"dict__popitem", 1, 1, pop_entry},
    {"ordered___pop_last", 1, 1, pop_entry},
    {"dict__clear", 1, 1, clear},
    {"dict__copy", 1, 1, copy},
    {"str__join", 2, 2, join},
    {"str__find", 2, 4, find},
    {"cached__cache_clear", 1, 1, clear},
});
// clang-format on

constexpr std::size_t longest_piece = 63;

/// Takes the run that the items start with, and inserts each of the rest by halving. CPython sorts
/// a short list so, and then even an order that is only partial comes out as it does there.
template <class Less>
void sort_piece(std::span<std::size_t> order, Less less) {
    if (order.size() < 2) {
        return;
    }
    const bool falls = less(order[1], order[0]);
    auto next = order.begin() + 2;
    while (next != order.end() && less(next[0], next[-1]) == falls) {
        ++next;
    }
    std::reverse(order.begin(), falls ? next : order.begin());
    for (; next != order.end(); ++next) {
        std::rotate(std::upper_bound(order.begin(), next, *next, less), next, next + 1);
    }
}

/// Unlike std::stable_sort(), it is safe with a comparison that contradicts itself.
template <class Less>
void sort_indices(std::span<std::size_t> order, Heap& heap, Less less) {
    if (order.size() <= longest_piece) {
        return sort_piece(order, less);
    }
    const auto first = order.first(order.size() / 2);
    const auto second = order.subspan(first.size());
    sort_indices(first, heap, less);
    sort_indices(second, heap, less);
    std::pmr::vector<std::size_t> merged(order.size(), &heap);
    std::ranges::merge(first, second, merged.begin(), less);
    std::ranges::copy(merged, order.begin());
}

Values sorted_items(Machine& machine, const Values& items, const Value* key, bool falling) {
    Values ranks(machine.heap());
    for (std::size_t i = 0; key != nullptr && i < items.size(); ++i) {
        ranks.push_back(machine.call(*key, {.values = {&items[i], 1}}));
    }
    const Values& compared = key != nullptr ? ranks : items;
    std::pmr::vector<std::size_t> order(items.size(), &machine.heap());
    std::iota(order.begin(), order.end(), 0);
    // Reversing before and after keeps equal items in their order.
    std::reverse(order.begin(), falling ? order.end() : order.begin());
    sort_indices(order, machine.heap(), [&](std::size_t i, std::size_t j) {
        machine.heap().budget().tick();
        return holds(machine, Operator::less, compared[i], compared[j]);
    });
    std::reverse(order.begin(), falling ? order.end() : order.begin());
    Values sorted(machine.heap(), items.size());
    std::ranges::transform(order, sorted.begin(),
                           [&](std::size_t i) { return std::move(items[i]); });
    return sorted;
}

}  // namespace

std::span<const Builtin> builtin_methods() { return methods; }

void sort_list(Machine& machine, const Value& list, const Arguments& arguments) {
    const bool falling =
        arguments.find("reverse") != nullptr && is_true(*arguments.find("reverse"));
    // As in CPython, the list looks empty to a key function.
    Values items(machine.heap());
    items.swap(changing(list));
    try {
        sorted_items(machine, items, arguments.given("key"), falling).swap(items);
    } catch (...) {
        items.swap(items_of(list));
        throw;
    }
    items.swap(items_of(list));
    if (!items.empty()) {
        fault(Exception::value, tr("a list cannot be changed while it is sorted."));
    }
}

}  // namespace bouton::rules
