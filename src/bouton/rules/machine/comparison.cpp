#include "bouton/rules/machine/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <compare>

#include "bouton/rules/machine/objects.hpp"

namespace bouton::rules {

namespace {

std::uint64_t mixed(std::uint64_t word) {
    word = (word ^ word >> 31) * 0x9e3779b97f4a7c15;
    return word ^ word >> 29;
}

void tick_for(const Value& container, std::size_t size) {
    container.object()->heap().budget().tick(1 + static_cast<std::int64_t>(size / 4));
}

bool holds(Operator op, std::strong_ordering order) {
    switch (op) {
        case Operator::less: return std::is_lt(order);
        case Operator::at_most: return std::is_lteq(order);
        case Operator::greater: return std::is_gt(order);
        default: return std::is_gteq(order);
    }
}

/// Whether `b` has every key of `a`, and for dicts the same values. Counters treat absence as 0.
bool is_within(const Value& a, const Value& b, int depth) {
    const bool counts = a.is(Type::counter) && b.is(Type::counter);
    tick_for(a, a.as<Table>().size());
    return std::ranges::all_of(a.as<Table>().entries(), [&](const Table::Entry& entry) {
        if (entry.key.is(Type::unbound)) {
            return true;
        }
        const Value* const other = b.as<Table>().find(entry.key);
        if (other == nullptr) {
            return counts && equal(entry.value, Value::integer(0));
        }
        return a.is_set() || equal(entry.value, *other, depth);
    });
}

/// A total order on the types that sort, and a tie among all others.
std::strong_ordering order_of_elements(const Value& a, const Value& b) {
    const auto rank = [](const Value& value) {
        return value.is_number() ? Type::integer : value.type();
    };
    if (rank(a) != rank(b)) {
        return rank(a) <=> rank(b);
    }
    if (a.is_number()) {
        return a.is_word() && b.is_word() ? a.word() <=> b.word() : integer_of(a) <=> integer_of(b);
    }
    if (a.is(Type::tuple)) {
        const Values& x = items_of(a);
        const Values& y = items_of(b);
        return std::lexicographical_compare_three_way(x.begin(), x.end(), y.begin(), y.end(),
                                                      order_of_elements);
    }
    return a.is(Type::text) ? text_of(a) <=> text_of(b) : std::strong_ordering::equal;
}

}  // namespace

int deeper(int depth) {
    if (depth >= deepest_value) {
        fault(fmt::format("a value is nested more than {} deep. Does it contain itself?",
                          deepest_value));
    }
    return depth + 1;
}

bool is_true_object(const Value& value) {
    if (value.is_sequence()) {
        return !items_of(value).empty();
    }
    if (value.is_set() || value.is_dict()) {
        return value.as<Table>().size() > 0;
    }
    switch (value.type()) {
        case Type::none: return false;
        case Type::text: return !text_of(value).empty();
        case Type::range: return value.as<Range>().length > 0;
        case Type::view: return is_true(items_of(value)[0]);
        default: return true;
    }
}

bool equal(const Value& a, const Value& b, int depth) {
    if (a.is_word() && b.is_word()) {
        return a.word() == b.word();
    }
    if (a.is_same(b)) {
        return true;
    }
    if ((a.is_set() && b.is_set()) || (a.is_dict() && b.is_dict())) {
        const bool same_size = a.as<Table>().size() == b.as<Table>().size();
        return a.is(Type::counter) && b.is(Type::counter)
                   ? is_within(a, b, deeper(depth)) && is_within(b, a, deeper(depth))
                   : same_size && is_within(a, b, deeper(depth));
    }
    if (a.type() != b.type()) {
        return false;
    }
    if (a.is_sequence() || a.is_between(Type::split, Type::again)) {
        tick_for(a, items_of(a).size());
        return std::ranges::equal(
            items_of(a), items_of(b),
            [inner = deeper(depth)](const Value& x, const Value& y) { return equal(x, y, inner); });
    }
    if (a.is(Type::range)) {
        const Range& x = a.as<Range>();
        const Range& y = b.as<Range>();
        return x.length == y.length &&
               (x.length == 0 || (x.start == y.start && (x.length == 1 || x.step == y.step)));
    }
    if (a.is(Type::text)) {
        tick_for(a, text_of(a).size() / 16);
        return text_of(a) == text_of(b);
    }
    return a.is(Type::big) && integer_of(a) == integer_of(b);
}

bool is_ordered(Operator op, const Value& a, const Value& b, int depth) {
    if ((a.is_number() && b.is_number()) || (a.is(Type::text) && b.is(Type::text))) {
        return holds(op, order_of_elements(a, b));
    }
    if (a.is_sequence() && a.type() == b.type()) {
        const Values& x = items_of(a);
        const Values& y = items_of(b);
        const int inner = deeper(depth);
        const auto [in_x, in_y] = std::ranges::mismatch(
            x, y, [&](const Value& p, const Value& q) { return equal(p, q, inner); });
        tick_for(a, static_cast<std::size_t>(in_x - x.begin()));
        return in_x != x.end() && in_y != y.end() ? is_ordered(op, *in_x, *in_y, inner)
                                                  : holds(op, x.size() <=> y.size());
    }
    if (a.is_set() && b.is_set()) {
        const bool rising = op == Operator::less || op == Operator::at_most;
        return holds(op, a.as<Table>().size() <=> b.as<Table>().size()) &&
               (rising ? is_within(a, b, depth) : is_within(b, a, depth));
    }
    fault(fmt::format("'{}' cannot compare {} with {}.", spelling(op), describe_type(a),
                      describe_type(b)));
}

std::uint64_t hash_of(const Value& value, int depth) {
    std::uint64_t hash = 1;
    switch (value.type()) {
        case Type::big:
            return std::hash<std::string>()(
                (integer_of(value) % 0x1fff'ffff'ffff'ffff).to_string());
        case Type::text:
            tick_for(value, text_of(value).size() / 16);
            return std::hash<std::u32string_view>()(text_of(value));
        case Type::range: return hash;
        case Type::tuple:
        case Type::split:
        case Type::score:
        case Type::again:
            tick_for(value, items_of(value).size());
            for (const Value& item : items_of(value)) {
                hash = mixed(hash + hash_of(item, deeper(depth)));
            }
            return hash;
        case Type::frozenset:
            tick_for(value, value.as<Table>().size());
            for (const Table::Entry& entry : value.as<Table>().entries()) {
                hash += mixed(entry.hash);
            }
            return hash;
        default: break;
    }
    if (value.is_sequence() || value.is_set() || value.is_dict() || value.is(Type::view)) {
        fault(fmt::format("{} can change, so it cannot be in a set or be a key. Make it a {}.",
                          describe_type(value), value.is_set() ? "frozenset" : "tuple"));
    }
    return mixed(static_cast<std::uint64_t>(value.word()));
}

Value elements_in_order(const Value& set) {
    Value list = make_sequence(set.object()->heap(), Type::list);
    Values& items = items_of(list);
    items.reserve(set.as<Table>().size());
    for (const Table::Entry& entry : set.as<Table>().entries()) {
        if (!entry.key.is(Type::unbound)) {
            items.push_back(entry.key);
        }
    }
    tick_for(set, 16 * items.size());
    std::ranges::sort(
        items, [](const Value& a, const Value& b) { return std::is_lt(order_of_elements(a, b)); });
    return list;
}

}  // namespace bouton::rules
