// The methods of numbers, sequences, sets and dicts.
#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/rules/relation/rows.hpp"
#include "bouton/rules/relation/run.hpp"

namespace bouton::rules::relation {

namespace {

/// The method's name and its number of arguments.
using Usage = std::pair<std::string_view, std::size_t>;

Datum count_in(Run& run, const Row& items, const Datum& item) {
    const Row hits = run.each_changed(items, [&](const Datum& one) {
        return Datum::of(compared(run.paths(), Operator::equal, one, item));
    });
    return *call_builtin(run, "sum", {{Datum::of(Kind::tuple, hits)}});
}

Term index_in(Paths& paths, const Row& items, const Datum& item) {
    Row found;
    for (const Item& pair : numbered(unrolled(items), paths.store.number(0))) {
        found.push_back(
            {pair.value.items()[0].value,
             pair.guard && compared(paths, Operator::equal, pair.value.items()[1].value, item)});
    }
    paths.require(any_of(paths.store, mapped(found, &Item::guard)),
                  {tr("an item that is not there"), true});
    return one_of(found).term;
}

Row without(logic::Store& store, const Row& row, Term index) {
    if (!is_plain(row)) {
        return joined(between(store, row, {}, index), between(store, row, index + 1, {}));
    }
    Row rest(row.begin(), row.end() - 1);
    for (std::size_t i = 0; i < rest.size(); ++i) {
        rest[i].value = merged(at_most(index, i), row[i + 1].value, row[i].value);
    }
    return rest;
}

std::optional<Datum> change_list(Run& run, const Datum& object, const Usage& usage,
                                 const Given& given) {
    Paths& paths = run.paths();
    logic::Store& store = paths.store;
    const std::vector<Datum>& values = given.values;
    Datum result{Kind::none};
    const auto change = [&](const std::function<Row(const Row&)>& how) {
        change_items(paths, object, Kind::list, false, how);
    };
    if (usage == Usage("append", 1)) {
        add_items(paths, object, Kind::list, plain_row(store, values));
    } else if (usage == Usage("extend", 1)) {
        Contents basis;
        Row more = items_in(paths, values[0], &basis);
        if (basis.contains(object.cell)) {
            give_up(tr("a list that is extended from itself"));
        }
        add_items(paths, object, Kind::list, std::move(more));
    } else if (usage == Usage("pop", 0) || usage == Usage("pop", 1)) {
        change([&](const Row& row) {
            const Term index =
                index_into(paths, row, values.empty() ? Datum::of(store.number(-1)) : values[0]);
            result = item_at(row, index);
            return without(store, row, index);
        });
    } else if (usage == Usage("remove", 1)) {
        change(
            [&](const Row& row) { return without(store, row, index_in(paths, row, values[0])); });
    } else if (usage == Usage("insert", 2)) {
        change([&](const Row& row) {
            const Term at = slice_bound(paths, row, Datum::of(number_of(paths, values[0])));
            return joined(joined(between(store, row, {}, at), plain_row(store, {values[1]})),
                          between(store, row, at, {}));
        });
    } else if (usage == Usage("reverse", 0)) {
        change(reversed);
    } else if (usage == Usage("sort", 0)) {
        const Datum before = paths.open(object);
        change([](const Row& /*row*/) { return Row(); });  // as a key finds it
        const Datum sorted = paths.open(*call_builtin(run, "sorted", {{before}, given.keywords}));
        change([&](const Row& /*row*/) { return sorted.items(); });
    } else {
        return std::nullopt;
    }
    return result;
}

std::optional<Datum> change_set(Paths& paths, const Datum& object, const Usage& usage,
                                const Given& given) {
    if (usage == Usage("add", 1) || usage == Usage("update", 1)) {
        Contents basis;
        Row more = usage.first == "add" ? plain_row(paths.store, given.values)
                                        : items_in(paths, given.values[0], &basis);
        if (basis.contains(object.cell)) {
            give_up(tr("a set that is updated from itself"));
        }
        add_items(paths, object, Kind::set, std::move(more));
    } else if (usage == Usage("discard", 1) || usage == Usage("remove", 1)) {
        if (usage.first == "remove") {
            paths.require(compared(paths, Operator::in, given.values[0], object),
                          {tr("an item that is not there"), true});
        }
        const Datum gone =
            Datum::of(Kind::set, hashable(paths, plain_row(paths.store, given.values)));
        const Datum rest = paths.open(operated(paths, Operator::subtract, object, gone));
        change_items(paths, object, Kind::set, false,
                     [&](const Row& /*row*/) { return rest.items(); });
    } else {
        return std::nullopt;
    }
    return Datum{Kind::none};
}

std::optional<Datum> read_dict(Paths& paths, const Datum& dict, const Usage& usage,
                               const Given& given) {
    if (usage == Usage("get", 1) || usage == Usage("get", 2)) {
        return paths.choose(
            compared(paths, Operator::in, given.values[0], dict),
            [&] { return subscripted(paths, dict, given.values[0]); },
            [&] { return usage.second == 2 ? given.values[1] : Datum{Kind::none}; });
    }
    if (usage != Usage("items", 0) && usage != Usage("keys", 0) && usage != Usage("values", 0)) {
        return std::nullopt;
    }
    Row items = dict.items();
    for (Item& item : items) {
        item.value =
            Datum(usage.first == "items" ? item.value
                                         : item.value.items()[usage.first == "keys" ? 0 : 1].value);
    }
    Datum view = Datum::of(Kind::iterator, std::move(items));
    view.text = tr("a view");
    view.basis = std::make_shared<Contents>();
    return Datum{.kind = Kind::reference, .cell = paths.make(std::move(view))};
}

std::optional<Datum> read_value(Run& run, const Datum& value, const Usage& usage,
                                const Given& given) {
    Paths& paths = run.paths();
    if (value.is(Kind::scalar) &&
        (usage == Usage("bit_length", 0) || usage == Usage("bit_count", 0))) {
        return Datum::of(
            function(usage.first == "bit_count" ? logic::Op::popcount : logic::Op::bit_length,
                     {as_number(value.term)}));
    }
    if (value.is_sequence() && usage == Usage("count", 1)) {
        return count_in(run, value.items(), given.values[0]);
    }
    if (value.is_sequence() && usage == Usage("index", 1)) {
        return Datum::of(index_in(paths, value.items(), given.values[0]));
    }
    if ((value.is(Kind::list) || value.is(Kind::set)) && usage == Usage("copy", 0)) {
        return paths.fresh(value.kind, value.items());
    }
    return value.is(Kind::dict) ? read_dict(paths, value, usage, given) : std::nullopt;
}

}  // namespace

Datum call_method(Run& run, const Datum& object, const std::string& name, const Given& given) {
    Paths& paths = run.paths();
    const Usage usage(name, given.values.size());
    const Kind kind = object.is(Kind::reference) ? paths.read(object.cell).kind : object.kind;
    std::optional<Datum> result;
    if (given.keywords.empty() || name == "sort") {
        if (kind == Kind::list || kind == Kind::set) {
            result = kind == Kind::list ? change_list(run, object, usage, given)
                                        : change_set(paths, object, usage, given);
        }
        result = result ? result : read_value(run, paths.open(object), usage, given);
    }
    return result ? std::move(*result) : throw Halt{tr("the method {} here", quote(name))};
}

}  // namespace bouton::rules::relation
