#include "bouton/rules/relation/paths.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"

namespace bouton::rules::relation {

namespace {

constexpr std::size_t most_steps = 4'000'000;

}  // namespace

Term beyond(Term guard, Term outer) {
    Terms own = conjuncts(guard);
    for (const Term known : conjuncts(outer)) {
        std::erase(own, known);
    }
    return all_of(guard.store(), own);
}

Bundle joined(Bundle a, Bundle b) {
    if (a.is_empty() || b.is_empty()) {
        return a.is_empty() ? std::move(b) : std::move(a);
    }
    const Term test = beyond(a.guard, b.guard);
    for (auto& [cell, content] : b.cells) {
        if (const auto [own, is_new] = a.cells.try_emplace(cell, content); !is_new) {
            own->second = merged(test, own->second, content);
        }
    }
    a.guard = a.guard || b.guard;
    return a;
}

void Paths::step(std::size_t steps) {
    store.budget().tick(static_cast<std::int64_t>(steps));
    steps_ += steps;
    if (steps_ > most_steps) {
        throw logic::TooLarge();
    }
}

Override<std::uint32_t> Paths::deeper() {
    if (depth_ == Datum::highest) {
        give_up(tr("lists that are nested this deep"));
    }
    return {depth_, depth_ + 1};
}

Cell Paths::make(Datum content) {
    now.cells[next_cell_] = std::move(content);
    return next_cell_++;
}

Datum Paths::read(Cell cell) {
    const auto found = now.cells.find(cell);
    Datum content =
        found != now.cells.end() ? found->second : Datum::lost(tr("a list that a loop made"));
    if (cell < oldest_writable_ && cell >= oldest_usable_) {
        reads_.emplace_back(cell, content);
    }
    return content;
}

void Paths::write(Cell cell, Datum content) {
    if (cell < oldest_writable_) {
        give_up(cell < oldest_usable_ ? tr("a change to a global")
                                      : tr("a generator, a key or a cached function that changes "
                                           "something outside itself"));
    }
    step(content.row ? content.items().size() / 4 : 0);
    now.cells[cell] = std::move(content);
}

Term Paths::decided(Term test) const {
    if (test.is_constant() || now.guard.is_true()) {
        return test;
    }
    const auto follows = [&](Term one) {
        return std::ranges::any_of(conjuncts(now.guard), [&](Term known) {
            return known == one || (known.is(logic::Op::at_most_zero) && one.is(known->op) &&
                                    at_most(one.kid(0), known.kid(0)).is_true());
        });
    };
    if (std::ranges::all_of(conjuncts(test), follows)) {
        return store.truth(true);
    }
    return std::ranges::all_of(conjuncts(!test), follows) || (now.guard && test).is_false()
               ? store.truth(false)
               : test;
}

void Paths::require(Term holds, Halt otherwise) {
    holds = decided(holds);
    if (holds.is_false()) {
        throw std::move(otherwise);
    }
    if (!holds.is_true()) {
        hazards.push_back({now.guard && !holds, counters, place, std::move(otherwise)});
    }
}

void Paths::attempt(const Work& work) {
    try {
        work();
    } catch (Halt& halt) {
        if (!halt.cause.empty() && !now.is_empty()) {
            hazards.push_back({now.guard, counters, place, std::move(halt)});
        }
        now.guard = store.truth(false);
    }
}

Bundle Paths::under(Term test, const Work& work) {
    step(now.cells.size() / 4);
    const Override<Bundle> branch(now, {now.guard && test, now.cells});
    if (!now.is_empty()) {
        attempt(work);
    }
    return std::move(now);
}

void Paths::fork(Term test, const Work& then, const Work& otherwise) {
    test = decided(test);
    if (test.is_constant()) {
        return test.is_true() ? then() : otherwise();
    }
    const Term whole = now.guard;
    const std::size_t earlier = exits;
    Bundle one = under(test, then);
    now = joined(std::move(one), under(!test, otherwise));
    now.guard = exits == earlier && !now.is_empty() ? whole : now.guard;
}

Datum Paths::choose(Term test, const Maker& then, const Maker& otherwise) {
    std::optional<Datum> one;
    std::optional<Datum> other;
    fork(test, [&] { one = then(); }, [&] { other = otherwise(); });
    if (!one && !other) {
        throw Halt();
    }
    return one && other ? merged(test, *one, *other) : one.value_or(other.value_or(Datum()));
}

void Paths::leave_for(Bundle& target) {
    step(now.cells.size() / 4);
    target = joined(std::move(target), std::exchange(now, {.guard = store.truth(false)}));
    ++exits;
}

Datum Paths::narrowed(const Datum& datum, const std::function<bool(const Datum&)>& fits,
                      const Halt& otherwise) {
    if (!datum.is(Kind::either) && fits(datum)) {
        return datum;
    }
    Row kept;
    for (const Item& one : alternatives(store, datum)) {
        if (fits(one.value)) {
            kept.push_back(one);
        } else {
            require(!one.guard, one.value.is(Kind::lost) ? Halt{one.value.text} : otherwise);
        }
    }
    return kept.empty() ? throw Halt(otherwise) : one_of(kept);
}

Datum Paths::open(const Datum& datum) {
    if (datum.is(Kind::reference)) {
        return open(read(datum.cell));
    }
    if (datum.is(Kind::either)) {
        Row each = datum.items();
        for (Item& one : each) {
            one.value = one.value.is(Kind::reference) ? read(one.value.cell) : one.value;
        }
        return narrowed(one_of(each),
                        [](const Datum& one) { return !one.is(Kind::lost) && !one.is_tail; },
                        {tr("a list that a loop both reads and adds to")});
    }
    if (datum.is(Kind::lost) || datum.is_tail) {
        give_up(datum.is_tail ? tr("a list that a loop both reads and adds to") : datum.text);
    }
    return datum;
}

Datum Paths::copied(const Datum& datum, bool lasts) {
    if (datum.is(Kind::iterator) || (datum.closure && lasts)) {
        give_up(tr("an iterator or a function among the items of a list"));
    }
    if (datum.is(Kind::reference)) {
        const auto within = deeper();
        Datum content = open(datum);
        now.cells[datum.cell] = Datum::lost(tr("a list within itself"));
        Datum copy = copied(content, lasts);
        content.is_copied = content.is_copied || lasts;
        now.cells[datum.cell] = std::move(content);
        copy.is_copied = false;
        return copy;
    }
    if (!datum.row) {
        return datum;
    }
    Datum copy = datum;
    Row row = datum.items();
    step(row.size());
    for (Item& item : row) {
        item.value = copied(item.value, lasts);
    }
    copy.row = std::make_shared<Row>(std::move(row));
    return copy.is(Kind::either) ? one_of(copy.items()) : copy;
}

Contents Paths::purely(const Work& work) {
    const std::size_t earlier = reads_.size();
    const Override<Cell> untouched(oldest_writable_, next_cell_);
    work();
    Contents basis;
    for (const auto& [cell, content] : std::span(reads_).subspan(earlier)) {
        if (cell < oldest_writable_ && !content.is(Kind::iterator) && !content.is(Kind::lost)) {
            basis[cell] = now.cells[cell];
        }
    }
    return basis;
}

Datum Paths::lazily(const std::function<Row()>& work) {
    Datum iterator;
    Contents basis = purely([&] { iterator = Datum::of(Kind::iterator, work()); });
    iterator.basis = std::make_shared<Contents>(std::move(basis));
    return {.kind = Kind::reference, .cell = make(std::move(iterator))};
}

void Paths::use_up(const Datum& reference) {
    if (!reference.is(Kind::reference) || reference.cell < oldest_usable_) {
        give_up(tr("an iterator that is kept"));
    }
    now.cells[reference.cell] = Datum::lost(tr("an iterator that is used twice"));
}

void Paths::require_unchanged(const Contents& basis) {
    for (const auto& [cell, content] : basis) {
        if (!same(read(cell), content)) {
            give_up(tr("a change to what a loop or a generator is still reading"));
        }
    }
}

}  // namespace bouton::rules::relation
