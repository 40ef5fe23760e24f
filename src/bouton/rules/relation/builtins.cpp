// The builtins, and those functions of the library whose code a run on unknowns could not follow.
#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/rules/relation/rows.hpp"
#include "bouton/rules/relation/run.hpp"

namespace bouton::rules::relation {

namespace {

using logic::Op;

/// The arguments of one call.
struct Call {
    Run& run;
    Paths& paths;
    const Given& given;

    std::size_t size() const { return given.values.size(); }
    const Datum& operator[](std::size_t index) const { return given.values[index]; }
    Term number(std::size_t index) const { return number_of(paths, given.values[index]); }
    Row items() const { return size() == 0 ? Row() : items_in(paths, given.values[0]); }
    Row members() const { return size() == 0 ? Row() : members_of(paths, given.values[0]); }
    std::vector<Row> rows() const {
        return mapped(given.values, [&](const Datum& one) { return items_in(paths, one); });
    }
    /// The argument at `index` or of that name, or null.
    const Datum* find(std::string_view name, std::size_t index = ~std::size_t{0}) const {
        const auto found = given.keywords.find(name);
        if (index < size() && found != given.keywords.end()) {
            raise(tr("an argument that is given twice"));
        }
        if (index < size()) {
            return &given.values[index];
        }
        return found != given.keywords.end() ? &found->second : nullptr;
    }
};

/// Whether it holds items of the one unknown list.
bool is_unknown_list(const Row& items) {
    const auto has_entry = [](Term term) {
        return has_part(term, [](Term part) { return part.is(Op::entry); });
    };
    return std::ranges::any_of(items, [&](const Item& item) {
        return !item.counters.empty() && (has_entry(item.guard) || (!item.value.term.is_null() &&
                                                                    has_entry(item.value.term)));
    });
}

/// The row, with a Fold in the place of each item that stands for many of the unknown list.
Row with_folds(Paths& paths, Row items, Op op) {
    for (Item& item : items) {
        if (is_unknown_list({item}) && item.value.is(Kind::scalar) &&
            !item.guard.mentions_any(paths.counters) && !mentions(item.value, paths.counters)) {
            const Term variable = paths.store.variable("fold");
            paths.folds.push_back({variable, op, item});
            item = {Datum::of(variable), op == Op::least || op == Op::greatest
                                             ? exists(item.counters, item.guard)
                                             : paths.store.truth(true)};
        }
    }
    return items;
}

/// Pairs of a key and the item.
Row keyed(const Call& call, const Row& items) {
    const Datum* const key = call.find("key");
    return call.run.each_changed(items, [&](const Datum& item) {
        Datum rank = item;
        if (key != nullptr && !key->is(Kind::none)) {
            call.paths.purely([&] { rank = call.run.call(*key, {{item}}); });
        }
        return Datum::of(Kind::tuple, plain_row(call.paths.store, {rank, item}));
    });
}

Datum sorted(const Call& call) {
    const Datum* const reverse = call.find("reverse");
    const bool falls =
        reverse != nullptr && constant_of(call.paths, *reverse, tr("a 'reverse'")) != 0;
    return call.paths.fresh(Kind::list,
                            sorted_by_keys(call.paths, keyed(call, call.items()), falls));
}

Datum length(const Call& call) {
    const Datum open = call.paths.open(call[0]);
    if (open.is(Kind::zeckendorf)) {
        return Datum::of(function(Op::zeckendorf_count, {open.term}));
    }
    if (open.is(Kind::iterator)) {
        give_up(tr("len() of an iterator"));
    }
    Row items = call.items();
    if (std::ranges::all_of(
            items, [](const Item& item) { return !is_unknown_list({item}) || span_of(item); })) {
        return Datum::of(length_of(call.paths.store, items));
    }
    std::ranges::for_each(items,
                          [&](Item& item) { item.value = Datum::of(call.paths.store.number(1)); });
    return *call_builtin(call.run, "sum", {{Datum::of(Kind::tuple, items)}});
}

Datum range(const Call& call) {
    logic::Store& store = call.paths.store;
    const Term step = call.size() > 2 ? call.number(2) : store.number(1);
    call.paths.require(!equal(step, 0), {tr("a range whose step is 0"), true});
    if (!step.is_constant()) {
        call.paths.require(at_least(step, 0), {tr("a range whose step may be negative")});
    }
    return Datum::of(Kind::range, range_row(call.size() > 1 ? call.number(0) : store.number(0),
                                            call.number(call.size() > 1 ? 1 : 0), step));
}

template <Operator Better>
Datum extreme(const Call& call) {
    Paths& paths = call.paths;
    Row items;
    if (call.size() == 1 && call[0].is(Kind::zeckendorf) && call.find("key") == nullptr) {
        const Op end = Better == Operator::less ? Op::zeckendorf_least : Op::zeckendorf_greatest;
        items = {{Datum::of(function(end, {call[0].term})), at_least(call[0].term, 1)}};
    } else {
        items = call.size() == 1 ? call.items() : plain_row(paths.store, call.given.values);
    }
    if (call.find("key") == nullptr) {
        items = with_folds(paths, std::move(items),
                           Better == Operator::less ? Op::least : Op::greatest);
    }
    const Row pairs = keyed(call, unrolled(items));
    std::optional<Datum> best;
    Term has_any = paths.store.truth(false);
    for (const Item& pair : pairs) {
        const auto key_of = [](const Datum& both) { return both.items()[0].value; };
        best = best ? merged(pair.guard && (!has_any || compared(paths, Better, key_of(pair.value),
                                                                 key_of(*best))),
                             pair.value, *best)
                    : pair.value;
        has_any = has_any || pair.guard;
    }
    const Datum* const fallback = call.find("default");
    if (fallback == nullptr || call.size() > 1) {
        paths.require(has_any && paths.store.truth(fallback == nullptr),
                      {tr("the least or the greatest of nothing"), true});
        return best->items()[1].value;
    }
    return best ? merged(has_any, best->items()[1].value, *fallback) : *fallback;
}

Datum sum(const Call& call) {
    const Datum* const start = call.find("start", 1);
    Datum total = start != nullptr ? *start : Datum::of(call.paths.store.number(0));
    total = call.paths.narrowed(total, [](const Datum& one) { return !one.is(Kind::text); },
                                {tr("a sum() of strings"), true});
    for (const Item& item : unrolled(with_folds(call.paths, call.items(), Op::sum))) {
        if (total.is(Kind::scalar) && item.value.is(Kind::scalar)) {
            total.term = as_number(total.term) +
                         choice(item.guard, as_number(item.value.term), call.paths.store.number(0));
        } else {
            total = call.paths.choose(
                item.guard, [&] { return operated(call.paths, Operator::add, total, item.value); },
                [&] { return total; });
        }
    }
    return total;
}

/// Whether any item has that truth.
Term any_is(const Call& call, bool truth) {
    const Row truths = call.run.each_changed(
        call.members(), [&](const Datum& item) { return Datum::of(truth_of(call.paths, item)); });
    return any_item(call.paths.store, truths,
                    [&](const Datum& one) { return truth ? one.term : !one.term; });
}

Datum next(const Call& call) {
    if (const Datum open = call.paths.open(call[0]);
        !open.is(Kind::iterator) || !open.text.empty()) {
        raise(tr("next() of what is no iterator"));
    }
    const Row items = unrolled(call.items());
    const Term has_any = any_of(call.paths.store, mapped(items, &Item::guard));
    if (call.size() == 1) {
        call.paths.require(has_any, {tr("next() of an iterator that has ended"), true});
        return one_of(items);
    }
    return one_of(joined(items, plain_row(call.paths.store, {call[1]})));
}

Datum product(const Call& call) {
    const Datum* const repeat = call.find("repeat");
    const std::int64_t times =
        repeat != nullptr ? constant_of(call.paths, *repeat, tr("a repeat")) : 1;
    call.paths.require(call.paths.store.truth(times >= 0), {tr("a negative repeat"), true});
    const std::vector<Row> once = call.rows();
    std::vector<Row> rows;
    for (std::int64_t i = 0; i < times; ++i) {
        call.paths.step(1 + once.size());
        rows.insert(rows.end(), once.begin(), once.end());
    }
    return call.paths.lazily([&] { return product_of(call.paths.store, rows); });
}

Datum mex(const Call& call) {
    logic::Store& store = call.paths.store;
    const Datum all = Datum::of(Kind::set, hashable(call.paths, unrolled(call.members())));
    Term least = store.number(all.items().size());
    for (std::size_t i = all.items().size(); i-- > 0;) {
        least = choice(compared(call.paths, Operator::in, Datum::of(store.number(i)), all), least,
                       store.number(i));
    }
    return Datum::of(least);
}

/// That of formulas, or with two arguments that of `operator`.
Datum xor_of(const Call& call) {
    if (call.size() == 2) {
        return operated(call.paths, Operator::bit_xor, call[0], call[1]);
    }
    const Term zero = call.paths.store.number(0);
    std::array totals{zero, zero};  // of what is unknown, and of what is not
    for (const Item& item : unrolled(with_folds(call.paths, call.items(), Op::bit_xor))) {
        const Term number = choice(item.guard, number_of(call.paths, item.value), zero);
        Term& total = totals[number.is_constant() ? 1 : 0];
        total = total ^ number;
    }
    return Datum::of(totals[0] ^ totals[1]);
}

Datum gcd(const Call& call) {
    Term divisor = call.paths.store.number(0);
    for (std::size_t i = 0; i < call.size(); ++i) {
        divisor = i == 0 ? magnitude(call.number(0))
                         : function(Op::gcd, {i == 1 ? call.number(0) : divisor, call.number(i)});
    }
    return Datum::of(divisor);
}

Term natural(const Call& call) {
    const Term number = call.number(0);
    call.paths.require(at_least(number, 0), {tr("a negative number where none may be"), true});
    return number;
}

template <Kind Made>
Datum scored(const Call& call) {
    const Datum* const points = call.find("points", 0);
    const Datum* const position = call.find("to", 1);
    if (points == nullptr || position == nullptr) {
        raise(tr("points without a position"));
    }
    return Datum::of(
        Made, plain_row(call.paths.store, {Datum::of(number_of(call.paths, *points)), *position}));
}

Datum cached(const Call& call) {
    Datum function = call[0];
    if (!function.is(Kind::function)) {
        return Datum::lost(tr("@cache on this value"));
    }
    Closure closure = *function.closure;
    closure.cache_basis = std::make_shared<Contents>();
    function.closure = std::make_shared<Closure>(std::move(closure));
    return function;
}

struct Known {
    std::string_view name;
    std::size_t least;
    std::size_t most;
    Datum (*run)(const Call&);
    std::string_view keywords{};  ///< Each with a space on both sides.
};

constexpr std::size_t any_number = Builtin::many;

// clang-format off
constexpr std::array known_functions = std::to_array<Known>({
    {"abs", 1, 1, [](const Call& c) { return Datum::of(magnitude(c.number(0))); }},
    {"again", 0, 2, scored<Kind::again>, " points to "},
    {"all", 1, 1, [](const Call& c) { return Datum::of(!any_is(c, false)); }},
    {"any", 1, 1, [](const Call& c) { return Datum::of(any_is(c, true)); }},
    {"bool", 1, 1, [](const Call& c) { return Datum::of(truth_of(c.paths, c[0])); }},
    {"callable", 1, 1, [](const Call& c) {
         const Datum one = c.paths.open(c[0]);
         return !one.is(Kind::either) ? Datum::of(c.paths.store.truth(one.is(Kind::function) || one.is(Kind::native))) : throw Halt{"callable()"};
     }},
    {"enumerate", 1, 2, [](const Call& c) {
         const Datum* const start = c.find("start", 1);
         const Term first = start != nullptr ? number_of(c.paths, *start) : c.paths.store.number(0);
         return c.paths.lazily([&] { return numbered(c.items(), first); });
     }, " start "},
    {"frozenset", 0, 1, [](const Call& c) { return Datum::of(Kind::frozenset, hashable(c.paths, c.members())); }},
    {"gcd", 0, any_number, gcd},
    {"int", 1, 1, [](const Call& c) { return Datum::of(c.number(0)); }},
    {"isqrt", 1, 1, [](const Call& c) { return Datum::of(function(Op::isqrt, {natural(c)})); }},
    {"iter", 1, 1, [](const Call& c) { return c.paths.lazily([&] { return c.items(); }); }},
    {"len", 1, 1, length},
    {"list", 0, 1, [](const Call& c) { return c.paths.fresh(Kind::list, c.items()); }},
    {"max", 1, any_number, extreme<Operator::greater>, " key default "},
    {"mex", 1, 1, mex},
    {"min", 1, any_number, extreme<Operator::less>, " key default "},
    {"next", 1, 2, next},
    {"print", 0, any_number, [](const Call&) { return Datum{Kind::none}; }},
    {"product", 0, any_number, product, " repeat "},
    {"range", 1, 3, range},
    {"reversed", 1, 1, [](const Call& c) {
         c.paths.require(c.paths.store.truth(c.paths.open(c[0]).is_sequence()), {tr("reversed() of this value")});
         return c.paths.lazily([&] { return reversed(c.items()); });
     }},
    {"score", 0, 2, scored<Kind::score>, " points to "},
    {"set", 0, 1, [](const Call& c) { return c.paths.fresh(Kind::set, hashable(c.paths, c.members())); }},
    {"sorted", 1, 1, sorted, " key reverse "},
    {"split", 0, any_number, [](const Call& c) { return Datum::of(Kind::split, plain_row(c.paths.store, c.given.values)); }},
    {"sum", 1, 2, sum, " start "},
    {"tuple", 0, 1, [](const Call& c) { return Datum::of(Kind::tuple, c.items()); }},
    {"v2", 1, 1, [](const Call& c) { return Datum::of(function(Op::v2, {c.number(0)})); }},
    {"xor", 1, 2, xor_of},
    {"zeckendorf", 1, 1, [](const Call& c) { return Datum{.kind = Kind::zeckendorf, .term = natural(c)}; }},
    {"zip", 0, any_number, [](const Call& c) { return c.paths.lazily([&] { return zipped(c.paths.store, c.rows()); }); }},
    {"_cached", 2, 2, cached},
});
// clang-format on

}  // namespace

std::optional<Datum> call_builtin(Run& run, std::string_view name, const Given& given) {
    const auto known = std::ranges::find(known_functions, name, &Known::name);
    if (known == known_functions.end()) {
        return std::nullopt;
    }
    if (given.values.size() < known->least || given.values.size() > known->most ||
        std::ranges::any_of(given.keywords, [&](const auto& one) {
            return known->keywords.find(" " + one.first + " ") == std::string_view::npos;
        })) {
        give_up(tr("{}() with these arguments", name));
    }
    return known->run({run, run.paths(), given});
}

}  // namespace bouton::rules::relation
