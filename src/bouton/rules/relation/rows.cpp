#include "bouton/rules/relation/rows.hpp"

#include <algorithm>

#include "bouton/base/mapped.hpp"
#include "bouton/base/wording.hpp"

namespace bouton::rules::relation {

namespace {

using logic::Op;
using logic::Store;

constexpr std::int64_t most_unrolled = 4096;

[[noreturn]] void refuse_order() {
    give_up(tr("the order or the number of the items of a list that has no fixed length"));
}

/// How many items it stands for.
Term count_of(const Item& item) {
    if (item.counters.empty() && !item.is_loose) {
        return as_number(item.guard);
    }
    const std::optional<Span> span = span_of(item);
    return span ? span->count : (refuse_order(), Term());
}

/// Calls `visit` on each item and its index, which may depend on its counter.
template <class Visit>
void each_indexed(const Row& row, Term index, Visit visit) {
    for (const Item& item : row) {
        const Term count = count_of(item);
        visit(item,
              item.counters.empty() ? index : index + item.counters[0] - span_of(item)->first);
        index = index + count;
    }
}

/// The items that may stand at the index, each with the condition for that.
Row candidates_at(const Row& row, Term index) {
    Row found;
    each_indexed(row, index.store().number(0), [&](const Item& item, Term at) {
        logic::Substitution place;
        if (!item.counters.empty()) {
            place[item.counters[0]] = item.counters[0] + index - at;
        }
        if (const Term here = substituted(item.guard && equal(at, index), place);
            !here.is_false()) {
            found.push_back({substituted(item.value, place), here});
        }
    });
    return found;
}

Datum tuple_of(Store& store, const std::vector<Datum>& values) {
    return Datum::of(Kind::tuple, plain_row(store, values));
}

}  // namespace

std::optional<Span> span_of(const Item& item) {
    if (item.counters.size() != 1 || item.is_loose) {
        return std::nullopt;
    }
    const Term counter = item.counters[0];
    Store& store = counter.store();
    Term low;
    Term high;
    Terms others;
    for (const Term one : conjuncts(item.guard)) {
        if (!one.mentions(counter)) {
            others.push_back(one);
            continue;
        }
        const Integer weight =
            one.is(Op::at_most_zero) ? weight_in(one.kid(0), counter).value_or(0) : 0;
        if (weight == 0) {
            return std::nullopt;
        }
        const Term rest = one.kid(0) - counter * weight;
        if (weight > 0) {
            high = high.is_null() ? -rest / weight : least(high, -rest / weight);
        } else {
            low = low.is_null() ? -(rest / weight) : greatest(low, -(rest / weight));
        }
    }
    if (low.is_null() || high.is_null()) {
        return std::nullopt;
    }
    const Term zero = store.number(0);
    return Span{low, choice(all_of(store, others), greatest(high - low + 1, zero), zero)};
}

Row range_row(Term start, Term stop, Term step) {
    Store& store = start.store();
    const Term counter = store.variable("k");
    if (step == store.number(1)) {
        return {{Datum::of(counter), at_least(counter, start) && less(counter, stop), {counter}}};
    }
    const Term value = start + counter * step;
    const bool falls = step.is(Op::number) && step->number < 0;
    return {{Datum::of(value),
             at_least(counter, 0) && (falls ? less(stop, value) : less(value, stop)),
             {counter}}};
}

std::optional<Row> unrolled(const Item& item, std::int64_t most) {
    if (item.counters.empty() && !item.is_loose) {
        return Row{item};
    }
    const std::optional<Span> span = span_of(item);
    if (!span || !span->count->bounds.most || *span->count->bounds.most > most) {
        return std::nullopt;
    }
    Row row;
    for (Integer i = 0; i < *span->count->bounds.most; i += 1) {
        row.push_back({.value = substituted(item.value, {{item.counters[0], span->first + i}}),
                       .guard = at_least(span->count, i + 1),
                       .place = item.place});
    }
    return row;
}

Row unrolled(const Row& row) {
    Row all;
    for (const Item& item : row) {
        const std::optional<Row> some = unrolled(item, most_unrolled);
        all = joined(std::move(all), some ? *some : (refuse_order(), Row()));
    }
    return all;
}

Row compacted(Store& store, const Row& row) {
    Row flat = unrolled(row);
    if (is_plain(flat)) {
        return flat;
    }
    const Term length = length_of(store, flat);
    Row compact;
    for (std::size_t i = 0; i < flat.size(); ++i) {
        const Term there = at_least(length, i + 1);
        const Row found = there.is_false() ? Row() : candidates_at(flat, store.number(i));
        if (found.empty()) {
            break;
        }
        compact.push_back({one_of(found), there});
    }
    return compact;
}

Term length_of(Store& store, const Row& row) {
    if (is_plain(row)) {
        return store.number(row.size());
    }
    Term length = store.number(0);
    for (const Item& item : row) {
        length = length + count_of(item);
    }
    return length;
}

Datum item_at(const Row& row, Term index) {
    if (index.is(Op::number) && index->number >= 0 && index->number < row.size() &&
        std::all_of(row.begin(), row.begin() + index->number.small() + 1,
                    std::mem_fn(&Item::is_plain))) {
        return row[static_cast<std::size_t>(index->number.small())].value;
    }
    const Row found = candidates_at(row, index);
    return found.empty() ? Datum::lost(tr("an item past the end of a list")) : one_of(found);
}

Row between(Store& store, const Row& row, Term from, Term to) {
    Row kept;
    each_indexed(row, store.number(0), [&](Item item, Term at) {
        item.guard = from.is_null() ? item.guard : item.guard && at_least(at, from);
        item.guard = to.is_null() ? item.guard : item.guard && less(at, to);
        if (!item.guard.is_false()) {
            kept.push_back(std::move(item));
        }
    });
    return kept;
}

Row reversed(const Row& row) {
    Row back(row.rbegin(), row.rend());
    for (Item& item : back) {
        const logic::Substitution mirror =
            logic::pairing(item.counters, mapped(item.counters, std::negate()));
        item.value = substituted(item.value, mirror);
        item.guard = substituted(item.guard, mirror);
    }
    return back;
}

Row joined(Row a, const Row& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

Row numbered(const Row& row, Term first) {
    Row pairs;
    each_indexed(row, first, [&](Item item, Term at) {
        item.value = tuple_of(first.store(), {Datum::of(at), item.value});
        pairs.push_back(std::move(item));
    });
    return pairs;
}

Row zipped(Store& store, const std::vector<Row>& rows) {
    if (rows.empty() || std::ranges::any_of(rows, &Row::empty)) {
        return {};
    }
    Term length = length_of(store, rows[0]);
    for (const Row& row : rows) {
        length = least(length, length_of(store, row));
    }
    Row indices = range_row(store.number(0), length, store.number(1));
    indices = unrolled(indices[0], most_unrolled).value_or(indices);
    for (Item& index : indices) {
        index.value = tuple_of(
            store, mapped(rows, [&](const Row& row) { return item_at(row, index.value.term); }));
    }
    return indices;
}

Row product_of(Store& store, const std::vector<Row>& rows) {
    Row all{{tuple_of(store, {}), store.truth(true)}};
    for (const Row& row : rows) {
        if (all.size() * row.size() > most_unrolled) {
            throw logic::TooLarge();
        }
        Row longer;
        for (const Item& head : all) {
            for (const Item& last : mapped(row, renamed)) {
                Item& both = longer.emplace_back(head);
                both.value = Datum::of(Kind::tuple,
                                       joined(head.value.items(), plain_row(store, {last.value})));
                both.guard = head.guard && last.guard;
                both.counters.insert(both.counters.end(), last.counters.begin(),
                                     last.counters.end());
                both.is_loose =
                    head.is_loose || last.is_loose || (!head.counters.empty() && row.size() > 1);
            }
        }
        all = std::move(longer);
    }
    return all;
}

Term any_item(Store& store, const Row& row, const std::function<Term(const Datum&)>& test) {
    return any_of(store, mapped(mapped(row, renamed), [&](const Item& item) {
                      return exists(item.counters, item.guard && test(item.value));
                  }));
}

}  // namespace bouton::rules::relation
