#include "bouton/rules/machine/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/classes.hpp"
#include "bouton/rules/machine/reals.hpp"

namespace bouton::rules {

namespace {

std::uint64_t mixed(std::uint64_t word) {
    word = (word ^ word >> 31) * 0x9e3779b97f4a7c15;
    return word ^ word >> 29;
}

void tick_for(const Value& container, std::size_t size) {
    container.object()->heap().budget().tick(1 + static_cast<std::int64_t>(size / 4));
}

bool is_so(Operator op, std::partial_ordering order) {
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

/// Within a container CPython takes a NaN to equal itself, and no other. Ours have no identity.
void refuse_nan(const Value& value) {
    if (value.is(Type::real) && std::isnan(value.real())) {
        fault(tr("a rule file cannot look for nan in a container, or keep it in a set."));
    }
}

bool are_in_one_order(const Value& a, const Value& b) {
    const auto keys_of = [](const Value& dict) {
        return dict.as<Table>().entries() | std::views::transform(&Table::Entry::key) |
               std::views::filter([](const Value& key) { return !key.is(Type::unbound); });
    };
    return std::ranges::equal(keys_of(a), keys_of(b),
                              [](const Value& x, const Value& y) { return equal(x, y); });
}

std::uint64_t hash_of_integer(const Integer& number) {
    return number.is_small()
               ? mixed(static_cast<std::uint64_t>(number.small()))
               : std::hash<std::string>()((number % 0x1fff'ffff'ffff'ffff).to_string());
}

}  // namespace

std::strong_ordering order_of_elements(const Value& a, const Value& b) {
    if (a.is_word() && b.is_word()) {
        return a.word() <=> b.word();
    }
    const auto rank = [](const Value& value) {
        return value.is_number_or_real() ? Type::integer : value.type();
    };
    if (rank(a) != rank(b)) {
        return rank(a) <=> rank(b);
    }
    if (a.is_number_or_real()) {
        const std::partial_ordering order = order_of_numbers(a, b);
        return std::is_gt(order) <=> std::is_lt(order);
    }
    if (a.is(Type::tuple)) {
        const Values& x = items_of(a);
        const Values& y = items_of(b);
        return std::lexicographical_compare_three_way(x.begin(), x.end(), y.begin(), y.end(),
                                                      order_of_elements);
    }
    if (a.is(Type::frozenset)) {
        return hash_of(a) <=> hash_of(b);
    }
    return a.is(Type::text) ? text_of(a) <=> text_of(b) : std::strong_ordering::equal;
}

int deeper(int depth) {
    if (depth >= deepest_value) {
        fault(tr("a value is nested more than {} deep. Does it contain itself?", deepest_value));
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
        case Type::real: return value.real() != 0;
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
        refuse_nan(a);
        return true;
    }
    if (a.is_number_or_real() && b.is_number_or_real()) {
        return std::is_eq(order_of_numbers(a, b));
    }
    if ((a.is_set() && b.is_set()) || (a.is_dict() && b.is_dict())) {
        const bool same_size = a.as<Table>().size() == b.as<Table>().size();
        return a.is(Type::counter) && b.is(Type::counter)
                   ? is_within(a, b, deeper(depth)) && is_within(b, a, deeper(depth))
                   : same_size && is_within(a, b, deeper(depth)) &&
                         (!a.is(Type::ordered_dict) || !b.is(Type::ordered_dict) ||
                          are_in_one_order(a, b));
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
    if (a.is(Type::ranked) || (a.is(Type::view) && items_of(a)[1].word() != 1)) {
        fault(tr("a rule file cannot compare {} that is within a container.", describe_type(a)));
    }
    return false;
}

bool have_same_types(const Value& a, const Value& b) {
    if (a.type() != b.type() || a.is_same(b)) {
        return a.type() == b.type();
    }
    if (a.is(Type::tuple)) {
        return (tuple_class_of(a) == nullptr) == (tuple_class_of(b) == nullptr) &&
               std::ranges::equal(items_of(a), items_of(b), have_same_types);
    }
    return !a.is(Type::frozenset) ||
           std::ranges::all_of(a.as<Table>().entries(), [&](const Table::Entry& entry) {
               return entry.key.is(Type::unbound) ||
                      have_same_types(entry.key, b.as<Table>().entry_of(entry.key)->key);
           });
}

bool is_ordered(Operator op, const Value& a, const Value& b, int depth) {
    if (a.is_number_or_real() && b.is_number_or_real()) {
        return is_so(op,
                     a.is_word() && b.is_word() ? a.word() <=> b.word() : order_of_numbers(a, b));
    }
    if (a.is(Type::text) && b.is(Type::text)) {
        tick_for(a, text_of(a).size() / 16);
        return is_so(op, text_of(a) <=> text_of(b));
    }
    if (a.is_sequence() && a.type() == b.type()) {
        const Values& x = items_of(a);
        const Values& y = items_of(b);
        const int inner = deeper(depth);
        const auto [in_x, in_y] = std::ranges::mismatch(
            x, y, [&](const Value& p, const Value& q) { return equal(p, q, inner); });
        tick_for(a, static_cast<std::size_t>(in_x - x.begin()));
        return in_x != x.end() && in_y != y.end() ? is_ordered(op, *in_x, *in_y, inner)
                                                  : is_so(op, x.size() <=> y.size());
    }
    if (a.is_set() && b.is_set()) {
        const bool rising = op == Operator::less || op == Operator::at_most;
        return is_so(op, a.as<Table>().size() <=> b.as<Table>().size()) &&
               (rising ? is_within(a, b, depth) : is_within(b, a, depth));
    }
    fault(a.is(Type::counter) && b.is(Type::counter) ? Exception::refusal : Exception::type,
          tr("'{}' cannot compare {} with {}.", spelling(op), describe_type(a), describe_type(b)));
}

std::uint64_t hash_of(const Value& value, int depth) {
    std::uint64_t hash = 1;
    switch (value.type()) {
        case Type::big: return hash_of_integer(integer_of(value));
        case Type::real:
            refuse_nan(value);
            if (std::isfinite(value.real()) && value.real() == std::trunc(value.real())) {
                return hash_of_integer(truncated(value.real()));
            }
            break;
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
        fault(Exception::type,
              tr("{} can change, so it cannot be in a set or be a key. Make it a {}.",
                 describe_type(value), value.is_set() ? "frozenset" : "tuple"));  // not a message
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
