#include "bouton/rules/relation/operators.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/rules/relation/rows.hpp"

namespace bouton::rules::relation {

namespace {

using logic::Op;

constexpr std::int64_t highest_exponent = 4096;
constexpr std::int64_t most_repeats = 4096;
constexpr std::size_t most_doubtful_items = 128;

/// A condition on what it is, whichever that is.
Term of_each(Paths& paths, const Datum& datum, const std::function<Term(const Datum&)>& test) {
    const Datum open = paths.open(datum);
    if (!open.is(Kind::either)) {
        return test(open);
    }
    return any_item(paths.store, open.items(), [&](const Datum& one) { return test(one); });
}

Term power_of(Paths& paths, Term base, Term exponent) {
    paths.require(at_least(exponent, 0), {tr("a negative power, which is a float")});
    if (base.is(Op::number) && base->number > 0 && base->number.bit_count() == 1) {
        return function(Op::power_of_two, {exponent * (base->number.bit_length() - 1)});
    }
    if (base == paths.store.number(-1)) {
        return exponent % 2 * -2 + 1;
    }
    if (!exponent.is(Op::number) || exponent->number > highest_exponent) {
        give_up(tr("a power whose exponent is not a small constant"));
    }
    Term result = paths.store.number(1);
    for (Integer i = 0; i < exponent->number; i += 1) {
        result = result * base;
    }
    return result;
}

Term arithmetic(Paths& paths, Operator op, Term left, Term right) {
    if (op >= Operator::bit_and && left.is_condition() && right.is_condition()) {
        return op == Operator::bit_xor ? !equal(left, right)
                                       : (op == Operator::bit_and ? left && right : left || right);
    }
    const Term a = as_number(left);
    const Term b = as_number(right);
    switch (op) {
        case Operator::add: return a + b;
        case Operator::subtract: return a - b;
        case Operator::multiply: return a * b;
        case Operator::divide:
        case Operator::modulo:
            paths.require(!equal(b, 0), {tr("division by zero"), true});
            return op == Operator::divide ? a / b : a % b;
        case Operator::power: return power_of(paths, a, b);
        case Operator::shift_left:
        case Operator::shift_right: {
            paths.require(at_least(b, 0), {tr("a shift by a negative number"), true});
            const Term scale = function(Op::power_of_two, {b});
            return op == Operator::shift_left ? a * scale : a / scale;
        }
        case Operator::bit_and: return a & b;
        case Operator::bit_or: return a | b;
        case Operator::bit_xor: return a ^ b;
        default: give_up(tr("'/', which gives a float"));
    }
}

Datum like(Paths& paths, const Datum& model, Row items) {
    paths.step(items.size());
    return model.is(Kind::list) || model.is(Kind::set) ? paths.fresh(model.kind, std::move(items))
                                                       : Datum::of(model.kind, std::move(items));
}

Row repeated(Paths& paths, const Row& row, Term times) {
    if (times.is(Op::number) && times->number * row.size() <= most_repeats) {
        Row all;
        for (Integer i = 0; i < times->number && !row.empty(); i += 1) {
            all = joined(std::move(all), row);
        }
        return all;
    }
    if (row.size() != 1 || !row[0].is_plain()) {
        give_up(tr("a sequence that is repeated many times"));
    }
    Row all = range_row(paths.store.number(0), times, paths.store.number(1));
    all[0].value = paths.copied(row[0].value, true);
    return all;
}

Term contains(Paths& paths, const Row& row, const Datum& item) {
    const std::size_t hazards = paths.hazards.size();
    const Term found = any_item(paths.store, row, [&](const Datum& one) {
        return compared(paths, Operator::equal, one, item);
    });
    if (paths.hazards.size() > hazards) {  // they would speak of counters that are not open
        give_up(tr("a comparison with an item that is not known"));
    }
    return found;
}

Row filtered(Paths& paths, Row row, const Row& other, bool within) {
    for (Item& item : row) {
        const Term found = contains(paths, other, item.value);
        item.guard = item.guard && (within ? found : !found);
    }
    return row;
}

Term is_subset(Paths& paths, const Row& a, const Row& b) {
    return !any_item(paths.store, filtered(paths, a, b, false),
                     [&](const Datum& /*item*/) { return paths.store.truth(true); });
}

/// As Python compares sequences. `op` is ==, < or <=.
Term compared_rows(Paths& paths, Operator op, const Row& a, const Row& b) {
    logic::Store& store = paths.store;
    const auto within = paths.deeper();
    const bool only_equal = op == Operator::equal;
    const Row left = compacted(store, a);
    const Row right = compacted(store, b);
    const Term gap = length_of(store, a) - length_of(store, b);
    Term result = only_equal ? equal(gap, 0) : at_most(gap, op == Operator::less ? -1 : 0);
    for (std::size_t i = std::min(left.size(), right.size());
         i-- > 0 && !(only_equal && result.is_false());) {
        const Term alike = implies(left[i].guard && right[i].guard,
                                   compared(paths, Operator::equal, left[i].value, right[i].value));
        result = only_equal || alike.is_true()
                     ? alike && result
                     : choice(alike, result,
                              compared(paths, Operator::less, left[i].value, right[i].value));
    }
    return result;
}

Term are_equal(Paths& paths, const Datum& a, const Datum& b) {
    if (a.is_set() && b.is_set()) {
        return is_subset(paths, a.items(), b.items()) && is_subset(paths, b.items(), a.items());
    }
    for (const Datum* const one : {&a, &b}) {
        if (one->kind > Kind::end && !one->is_sequence() && !one->is_set()) {
            give_up(tr("a comparison of such values"));
        }
    }
    if (a.kind != b.kind || a.is(Kind::none) || a.is(Kind::text)) {
        return paths.store.truth(a.kind == b.kind && a.text == b.text);
    }
    if (a.is_sequence()) {
        return compared_rows(paths, Operator::equal, a.items(), b.items());
    }
    return a.term.is_condition() && b.term.is_condition()
               ? equal(a.term, b.term)
               : equal(as_number(a.term), as_number(b.term));
}

Term is_less(Paths& paths, const Datum& a, const Datum& b, bool or_equal) {
    if (a.is_set() && b.is_set()) {
        const Term within = is_subset(paths, a.items(), b.items());
        return or_equal ? within : within && !is_subset(paths, b.items(), a.items());
    }
    if (a.kind == b.kind && (a.is(Kind::tuple) || a.is(Kind::list))) {
        return compared_rows(paths, or_equal ? Operator::at_most : Operator::less, a.items(),
                             b.items());
    }
    if (a.is(Kind::text) && b.is(Kind::text)) {
        return paths.store.truth(or_equal ? a.text <= b.text : a.text < b.text);
    }
    return at_most(number_of(paths, a) + (or_equal ? 0 : 1), number_of(paths, b));
}

Datum combined_sets(Paths& paths, Operator op, const Datum& a, const Datum& b) {
    if (op == Operator::bit_or) {
        return like(paths, a, joined(a.items(), b.items()));
    }
    if (op == Operator::bit_xor) {
        return like(paths, a,
                    joined(filtered(paths, a.items(), b.items(), false),
                           filtered(paths, b.items(), a.items(), false)));
    }
    if (op != Operator::bit_and && op != Operator::subtract) {
        raise(tr("an operator that sets do not have"));
    }
    return like(paths, a, filtered(paths, a.items(), b.items(), op == Operator::bit_and));
}

/// Rising and without repeats, as the machine walks a set. Items with counters are left loose.
Row elements_of(Paths& paths, const Row& members) {
    Row pairs;
    Row distinct;
    for (const Item& member : members) {
        for (Item& one : unrolled(member, 64).value_or(Row{member})) {
            if (one.counters.empty()) {
                paths.step(distinct.size());
                one.guard = one.guard && !contains(paths, distinct, one.value);
                distinct.push_back(one);
            } else {
                paths.has_repeats = one.is_loose = true;
            }
            one.value = Datum::of(Kind::tuple, plain_row(paths.store, {one.value, one.value}));
            pairs.push_back(std::move(one));
        }
    }
    return sorted_by_keys(paths, Datum::of(Kind::list, std::move(pairs)).items(), false);
}

const Datum& part_of(const Item& pair, std::size_t index) {
    return pair.value.items()[index].value;
}

bool holds_a_set(const Datum& datum) {
    return datum.is_set() ||
           (datum.row && std::ranges::any_of(datum.items(), holds_a_set, &Item::value));
}

/// Whether it depends on the counter only as the index of an entry of the unknown list.
bool is_of_entries(const Datum& datum, Term counter) {
    if (datum.row) {
        return is_plain(datum.items()) && std::ranges::all_of(datum.items(), [&](const Item& item) {
                   return is_of_entries(item.value, counter);
               });
    }
    logic::Substitution blanks;
    for (const Term part : datum.is(Kind::scalar) ? parts_of(datum.term) : Terms()) {
        if (part.is(Op::entry) && part.kid(0) == counter &&
            part.kid(1)->number < Sorting::first_number) {
            blanks[part] = counter.store().variable("entry");
        }
    }
    return !blanks.empty() && !has_part(substituted(datum.term, blanks), [&](Term part) {
        return part == counter || part.is(Op::entry);
    });
}

Datum with_sorted_entries(const Datum& datum) {
    if (datum.row) {
        Row row = datum.items();
        std::ranges::for_each(row,
                              [](Item& item) { item.value = with_sorted_entries(item.value); });
        return Datum::of(datum.kind, std::move(row));
    }
    logic::Substitution moved;
    for (const Term part : parts_of(datum.term)) {
        if (part.is(Op::entry)) {
            moved[part] = logic::entry(part.kid(0), part.kid(1) + Sorting::first_number);
        }
    }
    return substituted(datum, moved);
}

Datum with_items(Paths& paths, const Datum& datum) {
    return paths.narrowed(
        paths.open(datum),
        [](const Datum& one) { return one.kind >= Kind::tuple && one.kind <= Kind::dict; },
        {tr("the items of a value that is no tuple, list, range, set or dict")});
}

Datum sequence_in(Paths& paths, const Datum& datum) {
    Datum sequence = with_items(paths, datum);
    return sequence.is_sequence() ? std::move(sequence)
                                  : throw Halt{tr("a subscript of this value")};
}

}  // namespace

Term number_of(Paths& paths, const Datum& datum) {
    return as_number(paths
                         .narrowed(datum, [](const Datum& one) { return one.is(Kind::scalar); },
                                   {tr("arithmetic on a value that is no integer")})
                         .term);
}

std::int64_t constant_of(Paths& paths, const Datum& datum, const std::string& what) {
    const Term number = number_of(paths, datum);
    return number.is(Op::number) && number->number.bit_length() < 62
               ? number->number.small()
               : throw Halt{tr("{} that is not constant", what)};
}

Term truth_of(Paths& paths, const Datum& datum) {
    logic::Store& store = paths.store;
    return of_each(paths, datum, [&](const Datum& one) {
        if (one.is(Kind::scalar) || one.is(Kind::zeckendorf)) {
            return as_condition(one.term);
        }
        if (one.is_sequence() || one.is_set() || one.is(Kind::dict)) {
            return any_item(store, one.items(),
                            [&](const Datum& /*item*/) { return store.truth(true); });
        }
        if (one.is(Kind::none) || one.is(Kind::text)) {
            return store.truth(!one.text.empty());
        }
        return !one.is(Kind::iterator) ? store.truth(true)
                                       : throw Halt{tr("the truth of an iterator")};
    });
}

Row members_of(Paths& paths, const Datum& iterable) {
    const Datum open = with_items(paths, iterable);
    return open.is_set() ? open.items() : items_in(paths, iterable);
}

Row items_in(Paths& paths, const Datum& iterable, Contents* basis) {
    const Datum open = with_items(paths, iterable);
    if (open.is(Kind::either)) {
        give_up(tr("a loop over a value that may be of several types"));
    }
    paths.step(open.items().size());
    for (const Item& one : alternatives(paths.store, iterable)) {
        if (basis != nullptr && one.value.is(Kind::reference) && !open.is(Kind::iterator)) {
            (*basis)[one.value.cell] = paths.read(one.value.cell);
        }
    }
    if (open.is(Kind::iterator)) {
        paths.use_up(iterable);
        paths.require_unchanged(*open.basis);
        if (basis != nullptr) {
            *basis = *open.basis;
        }
    }
    Row items = open.is_set() ? elements_of(paths, open.items()) : open.items();
    if (open.is(Kind::dict)) {
        for (Item& item : items) {
            item.value = Datum(part_of(item, 0));
        }
    }
    return items;
}

Row hashable(Paths& paths, Row items) {
    for (const Item& item : items) {
        const Datum& value = item.value;
        if (value.is(Kind::tuple) || value.is(Kind::either)) {
            hashable(paths, value.items());
        } else if (!value.is(Kind::frozenset) &&
                   (value.kind < Kind::none || value.kind > Kind::text)) {
            give_up(tr("a set or a dict of such values"));
        }
    }
    return items;
}

Row sorted_by_keys(Paths& paths, const Row& pairs, bool falling) {
    const auto precedes = [&](const Item& a, const Item& b) {
        return compared(paths, falling ? Operator::greater : Operator::less, part_of(a, 0),
                        part_of(b, 0));
    };
    for (const Item& pair : pairs) {
        if (holds_a_set(paths.copied(part_of(pair, 0), false))) {
            give_up(tr("an order of sets, of which neither need come first"));
        }
    }
    const bool is_known =
        std::ranges::all_of(pairs, [](const Item& item) { return unrolled(item, 64).has_value(); });
    if (!is_known && paths.keeps_sortings && paths.counters.empty() && pairs.size() == 1 &&
        span_of(pairs[0])) {
        const std::size_t hazards = paths.hazards.size();
        const std::array both{renamed(pairs[0]), renamed(pairs[0])};
        const Term is_in_order = !precedes(both[1], both[0]);
        if (Item sorted = pairs[0];
            paths.hazards.size() == hazards && is_of_entries(sorted.value, sorted.counters[0])) {
            paths.sortings.push_back({both, is_in_order});
            sorted.value = with_sorted_entries(part_of(sorted, 1));
            return {sorted};
        }
    }
    Row row = is_known ? compacted(paths.store, pairs) : pairs;
    for (std::size_t i = 0; i < row.size() && !is_known; ++i) {
        const std::size_t hazards = paths.hazards.size();
        std::ranges::for_each(row, [&](const Item& other) { precedes(row[i], renamed(other)); });
        row[i].is_loose =
            paths.hazards.size() == hazards ? true : throw Halt{tr("a sort of such values")};
    }
    for (std::size_t i = 1; i < row.size() && is_known; ++i) {
        for (std::size_t j = i; j > 0; --j) {
            paths.step();
            const Term swaps = row[j].guard && precedes(row[j], row[j - 1]);
            if (swaps.is_false()) {
                break;
            }
            const Datum low = merged(swaps, row[j].value, row[j - 1].value);
            row[j].value = merged(swaps, row[j - 1].value, row[j].value);
            row[j - 1].value = low;
        }
    }
    for (Item& item : row) {
        item.value = Datum(part_of(item, 1));
    }
    return row;
}

Datum operated(Paths& paths, Operator op, const Datum& operand) {
    if (op == Operator::logical_not) {
        return Datum::of(!truth_of(paths, operand));
    }
    if (op == Operator::negate && operand.is(Kind::end)) {
        return {.kind = Kind::end, .term = -operand.term};
    }
    const Term number = number_of(paths, operand);
    return Datum::of(op == Operator::plus ? number : -number - (op == Operator::invert ? 1 : 0));
}

Datum operated(Paths& paths, Operator op, const Datum& left, const Datum& right) {
    const Datum a = paths.open(left);
    const Datum b = paths.open(right);
    const auto is_row = [](const Datum& one) { return one.is(Kind::tuple) || one.is(Kind::list); };
    if (op == Operator::add && is_row(a) && a.kind == b.kind) {
        return like(paths, a, joined(a.items(), b.items()));
    }
    if (op == Operator::multiply && is_row(a) != is_row(b)) {
        const Datum& row = is_row(a) ? a : b;
        return like(paths, row, repeated(paths, row.items(), number_of(paths, is_row(a) ? b : a)));
    }
    if (a.is_set() && b.is_set()) {
        return combined_sets(paths, op, a, b);
    }
    const Term first = a.is(Kind::scalar) ? a.term : number_of(paths, a);
    return Datum::of(
        arithmetic(paths, op, first, b.is(Kind::scalar) ? b.term : number_of(paths, b)));
}

Term compared(Paths& paths, Operator op, const Datum& left, const Datum& right) {
    paths.step();
    const auto of_both = [&](const std::function<Term(const Datum&, const Datum&)>& test) {
        return of_each(paths, left, [&](const Datum& a) {
            return of_each(paths, right, [&](const Datum& b) { return test(a, b); });
        });
    };
    switch (op) {
        case Operator::equal:
            return of_both([&](const Datum& a, const Datum& b) { return are_equal(paths, a, b); });
        case Operator::is:
            return of_both([&](const Datum& a, const Datum& b) {
                const auto is_unique = [](const Datum& one) {
                    return one.is(Kind::none) || one.is(Kind::end);
                };
                if (!is_unique(a) && !is_unique(b)) {
                    give_up(tr("'is', other than with None"));
                }
                return a.kind == b.kind ? are_equal(paths, a, b) : paths.store.truth(false);
            });
        case Operator::in: {
            const Datum container = with_items(paths, right);
            if (container.is_set() || container.is(Kind::dict)) {
                hashable(paths, plain_row(paths.store, {left}));
            }
            return contains(paths, members_of(paths, right), left);
        }
        case Operator::unequal: return !compared(paths, Operator::equal, left, right);
        case Operator::is_not: return !compared(paths, Operator::is, left, right);
        case Operator::not_in: return !compared(paths, Operator::in, left, right);
        case Operator::greater: return compared(paths, Operator::less, right, left);
        case Operator::at_least: return compared(paths, Operator::at_most, right, left);
        default:
            return is_less(paths, paths.open(left), paths.open(right), op == Operator::at_most);
    }
}

Term index_into(Paths& paths, const Row& row, const Datum& index) {
    const Term given = number_of(paths, index);
    const Term length = length_of(paths.store, row);
    const Halt outside{tr("an index that is out of range"), true};
    paths.require(paths.store.truth(!row.empty()), outside);
    const Term from_front = paths.decided(at_least(given, 0));
    paths.require(choice(from_front, less(given, length), at_least(given, -length)), outside);
    return choice(from_front, given, given + length);
}

Datum subscripted(Paths& paths, const Datum& container, const Datum& index) {
    if (container.is(Kind::zeckendorf)) {
        const std::int64_t at = constant_of(paths, index, tr("an index into zeckendorf()"));
        if (at != 0 && at != -1) {
            give_up(tr("an item of zeckendorf() that is not its first or its last"));
        }
        paths.require(at_least(container.term, 1), {tr("an index that is out of range"), true});
        return Datum::of(
            function(at == 0 ? Op::zeckendorf_least : Op::zeckendorf_greatest, {container.term}));
    }
    if (container.is(Kind::dict)) {
        paths.require(compared(paths, Operator::in, index, container),
                      {tr("a key that is missing"), true});
        return one_of(mapped(container.items(), [&](const Item& pair) {
            return Item{part_of(pair, 1),
                        pair.guard && compared(paths, Operator::equal, part_of(pair, 0), index)};
        }));
    }
    const Datum sequence = sequence_in(paths, container);
    return item_at(sequence.items(), index_into(paths, sequence.items(), index));
}

Term slice_bound(Paths& paths, const Row& row, const Datum& bound) {
    if (bound.is(Kind::none)) {
        return {};
    }
    const Term given = number_of(paths, bound);
    const Term from_front = paths.decided(at_least(given, 0));
    return from_front.is_true() ? given
                                : choice(from_front, given, given + length_of(paths.store, row));
}

Datum sliced(Paths& paths, const Datum& container, std::span<const Datum> bounds) {
    const Datum sequence = sequence_in(paths, container);
    const std::int64_t step =
        bounds[2].is(Kind::none) ? 1 : constant_of(paths, bounds[2], tr("a step"));
    paths.require(paths.store.truth(step != 0), {tr("a slice whose step is 0"), true});
    Term from = slice_bound(paths, sequence.items(), bounds[0]);
    Term to = slice_bound(paths, sequence.items(), bounds[1]);
    if (step < 0) {
        from = std::exchange(to, from.is_null() ? from : from + 1);
        from = from.is_null() ? from : from + 1;
    }
    Row row = from.is_null() && to.is_null() ? sequence.items()
                                             : between(paths.store, sequence.items(), from, to);
    row = step < 0 ? reversed(row) : row;
    if (std::abs(step) > 1) {
        row = numbered(row, paths.store.number(0));
        for (Item& item : row) {
            item.guard = item.guard && equal(part_of(item, 0).term % std::abs(step), 0);
            item.value = Datum(part_of(item, 1));
        }
    }
    return like(paths, sequence, std::move(row));
}

void change_items(Paths& paths, const Datum& object, Kind kind, bool only_adds,
                  const std::function<Row(const Row&)>& change) {
    if (!object.is(Kind::reference)) {
        give_up(tr("a change to a value that is no list or set of the function's own"));
    }
    Datum content = paths.read(object.cell);
    content = only_adds && content.is(kind) ? content : paths.open(content);
    if (!content.is(kind) || content.is_copied) {
        give_up(content.is(kind) ? tr("a change to a list that was handed on") : tr("this change"));
    }
    if (!only_adds && content.items().size() > most_doubtful_items && !is_plain(content.items())) {
        give_up(tr("a change to a list that may have this many forms"));
    }
    content.row = Datum::of(kind, change(content.items())).row;
    paths.write(object.cell, std::move(content));
}

void add_items(Paths& paths, const Datum& object, Kind kind, Row more) {
    more = kind == Kind::set ? hashable(paths, std::move(more)) : std::move(more);
    if (object.is(Kind::reference) && paths.read(object.cell).is_tail) {
        more = paths.copied(Datum::of(kind, std::move(more)), true).items();
    }
    change_items(paths, object, kind, true, [&](const Row& row) { return joined(row, more); });
}

void set_item(Paths& paths, const Datum& object, const Datum& index, const Datum& value) {
    change_items(paths, object, Kind::list, false, [&](Row row) {
        const Term at = index_into(paths, row, index);
        if (!is_plain(row)) {
            return joined(
                joined(between(paths.store, row, {}, at), plain_row(paths.store, {value})),
                between(paths.store, row, at + 1, {}));
        }
        for (std::size_t i = 0; i < row.size(); ++i) {
            row[i].value = merged(equal(at, i), value, row[i].value);
        }
        return row;
    });
}

}  // namespace bouton::rules::relation
