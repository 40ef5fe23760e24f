#include "bouton/rules/relation/relation.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/rules/program/overrides.hpp"
#include "bouton/rules/relation/rows.hpp"

namespace bouton::rules::relation {

namespace {

constexpr std::size_t most_options = 2000;

/// A value of the same type, which is all that a setting's meaning depends on.
Value stand_in(Heap& heap, const Datum& own) {
    if (own.is(Kind::text)) {
        return make_text(heap, "");
    }
    if (own.is_set()) {
        return make_table(heap, own.is(Kind::set) ? Type::set : Type::frozenset);
    }
    return own.is_sequence() ? make_sequence(heap, own.is(Kind::list) ? Type::list : Type::tuple)
                             : Value::none();
}

Datum frozen(Datum datum) {
    if (!datum.row) {
        return datum;
    }
    if (datum.kind > Kind::frozenset || datum.is(Kind::range)) {
        return Datum::lost(tr("this global"));
    }
    Row row = datum.items();
    std::ranges::for_each(row, [](Item& item) { item.value = frozen(item.value); });
    const Kind kind =
        datum.is(Kind::list) ? Kind::tuple : (datum.is_set() ? Kind::frozenset : datum.kind);
    return datum.is(Kind::either) ? one_of(row) : Datum::of(kind, std::move(row));
}

}  // namespace

Relation::Relation(Program& program, logic::Store& store, const Parameters& unknown)
    : program_(program), run_(program.machine(), store) {
    if (!unknown.empty()) {
        paths_.attempt([&] { run_top_level(unknown); });
        paths_.now.guard = store.truth(true);
        hazards_ = std::exchange(paths_.hazards, {});
    }
}

void Relation::run_top_level(const Parameters& unknown) {
    Overrides overrides(program_.file(), program_.source().name(), program_.settings());
    run_.top_level(program_.file(), [&](const Node& target, const Datum& own) {
        if (!overrides.sets(target)) {
            return own;
        }
        const Datum usual = paths_.open(own);
        const auto found = unknown.find(target.name);
        if (found == unknown.end()) {
            const Datum fixed = run_.imported(
                overrides.apply(program_.heap(), target, stand_in(program_.heap(), usual)));
            return fixed.is(Kind::list) || fixed.is(Kind::set)
                       ? paths_.fresh(fixed.kind, fixed.items())
                       : fixed;
        }
        if (usual.is(Kind::text) || usual.is(Kind::either) ||
            (found->second.is(Kind::scalar) && usual.row)) {
            give_up(tr("a parameter whose domain is of another type than its value"));
        }
        return found->second;
    });
    // The traits were found at one setting, and have to hold at all.
    for (const std::string_view name : {"MISERE", "SCORING", "ENDLESS", "moves", "left", "right",
                                        "result", "canonical", "start"}) {
        const Datum value = global(name);
        if (value.is(Kind::lost) || value.row ||
            (!value.term.is_null() && !value.term.is_constant())) {
            give_up(tr("a {} that depends on the parameters", name));
        }
    }
}

Datum Relation::global(std::string_view name) {
    const Variable* const variable = find_global(program_.file(), name);
    return variable != nullptr ? run_.global(*variable) : Datum();
}

Datum Relation::constant(std::string_view name) {
    Datum value;
    const bool is_known =
        hazards_of([&] { value = frozen(paths_.copied(global(name), false)); }).empty();
    return is_known ? value : Datum::lost(tr("this global"));
}

Datum Relation::called(std::string_view function, const Datum& position, bool at_once) {
    const Datum callee = global(function);
    paths_.place = callee.is(Kind::function) ? callee.closure->function->place : Place();
    return run_.call(callee,
                     {program_.fields().size() == 1 ? std::vector{position}
                                                    : mapped(position.items(), &Item::value)},
                     at_once);
}

std::vector<Hazard> Relation::hazards_of(const Paths::Work& work) {
    paths_.under(paths_.store.truth(true), work);
    return std::exchange(paths_.hazards, {});
}

void Relation::within(const Terms& counters, Term guard, const Paths::Work& work) {
    Terms all = paths_.counters;
    all.insert(all.end(), counters.begin(), counters.end());
    const Override<Terms> open(paths_.counters, std::move(all));
    paths_.under(paths_.decided(guard), work);
}

void Relation::each_alternative(const Datum& datum,
                                const std::function<void(const Datum&)>& visit) {
    for (const Item& one : alternatives(paths_.store, datum)) {
        within({}, one.guard, [&] {
            const Datum open = paths_.open(one.value);
            open.is(Kind::either) ? each_alternative(open, visit) : visit(open);
        });
    }
}

void Relation::each_row(Row row, std::size_t from, const std::function<void(const Row&)>& visit) {
    while (from < row.size() && row[from].value.is(Kind::scalar)) {
        ++from;
    }
    if (from == row.size()) {
        return visit(row);
    }
    if (!row[from].is_plain()) {
        give_up(tr("a position that holds an unbounded number of tuples"));
    }
    each_form(Datum(row[from].value), [&](const Datum& form) {
        row[from].value = form;
        each_row(row, from + 1, visit);
    });
}

void Relation::each_form(const Datum& datum, const std::function<void(const Datum&)>& visit) {
    each_alternative(datum, [&](const Datum& one) {
        if (one.is(Kind::scalar) || one.is(Kind::none) || one.is(Kind::text)) {
            return visit(one);
        }
        if (!one.is(Kind::tuple) && !one.is(Kind::list)) {
            throw one.is_set() ? Halt{tr("a set in a position")}
                               : Halt{tr("a value that cannot be a position"), true};
        }
        const auto visit_row = [&](const Row& row) { visit(Datum::of(Kind::tuple, row)); };
        if (!std::ranges::all_of(one.items(),
                                 [](const Item& item) { return unrolled(item, 64).has_value(); })) {
            return each_row(one.items(), 0, visit_row);
        }
        const Row row = compacted(paths_.store, one.items());
        const Term length = length_of(paths_.store, one.items());
        for (std::size_t size = 0; size <= row.size(); ++size) {
            within({}, equal(length, size), [&] {
                each_row(plain_row(paths_.store, mapped(std::span(row).first(size), &Item::value)),
                         0, visit_row);
            });
        }
    });
}

void Relation::add(Option option, Options& options) {
    if (options.size() == most_options) {
        throw logic::TooLarge();
    }
    option.counters = paths_.counters;
    option.guard = paths_.now.guard;
    option.points = option.points.is_null() ? paths_.store.number(0) : option.points;
    options.push_back(std::move(option));
}

/// `pending` has the parts that are still to be added to the option, the next one last.
void Relation::add_parts(std::vector<Datum> pending, Option option, bool is_canonical,
                         Options& options) {
    if (pending.empty()) {
        return add(std::move(option), options);
    }
    const Datum next = std::move(pending.back());
    pending.pop_back();
    const auto checked = [&](const Datum& position) {
        const std::size_t fields = program_.fields().size();
        if (fields != 1 && !(position.is(Kind::tuple) && is_plain(position.items()) &&
                             position.items().size() == fields)) {
            raise(tr("a position with the wrong number of fields"));
        }
        return position;
    };
    const auto go_on = [&](const Datum& position) {
        Option longer = option;
        longer.parts.push_back(checked(position));
        add_parts(pending, std::move(longer), is_canonical, options);
    };
    each_alternative(next, [&](const Datum& part) {
        if (!part.is(Kind::split)) {
            return each_form(part, [&](const Datum& position) {
                is_canonical&& program_.canonical().is(Type::function)
                    ? each_form(called("canonical", checked(position)), go_on)
                    : go_on(position);
            });
        }
        if (program_.traits().scoring || program_.traits().results) {
            raise(tr("a split() in a game that has no sums"));
        }
        const Row parts = compacted(paths_.store, part.items());
        for (std::size_t size = 0; size <= parts.size(); ++size) {
            within({}, equal(length_of(paths_.store, part.items()), size), [&] {
                std::vector<Datum> more = pending;
                std::transform(parts.rend() - static_cast<std::ptrdiff_t>(size), parts.rend(),
                               std::back_inserter(more), std::mem_fn(&Item::value));
                add_parts(std::move(more), option, is_canonical, options);
            });
        }
    });
}

void Relation::add_move(const Datum& move, Option option, Options& options) {
    each_alternative(move, [&](const Datum& one) {
        if ((one.is(Kind::score) || one.is(Kind::again)) && option.points.is_null()) {
            Option scored = option;
            scored.points = one.items()[0].value.term;
            scored.again = one.is(Kind::again);
            add_move(one.items()[1].value, std::move(scored), options);
        } else if (!one.is(Kind::end)) {
            add_parts({one}, option, true, options);
        } else {
            for (const int sign : {1, 0, -1}) {
                option.ending = outcome_of_sign(sign);
                within({}, equal(one.term, sign), [&] { add(option, options); });
            }
            option.ending.reset();
        }
    });
}

Hazarded<Relation::Options> Relation::options(const Datum& position, Player mover) {
    const std::string_view own = mover == Player::left ? "left" : "right";
    Options options;
    std::vector<Hazard> hazards = hazards_of([&] {
        const Datum given =
            called(program_.traits().has_two_rules() ? own : "moves", position, true);
        for (const Item& one : alternatives(paths_.store, given)) {
            within({}, one.guard, [&] {
                for (const Item& move :
                     one.value.is(Kind::none) ? Row() : members_of(paths_, one.value)) {
                    paths_.place = move.place.line != 0 ? move.place : paths_.place;
                    const Item fresh = renamed(move);
                    within(fresh.counters, fresh.guard,
                           [&] { add_move(fresh.value, {.place = paths_.place}, options); });
                }
            });
        }
    });
    return {std::move(options), std::move(hazards)};
}

Hazarded<Relation::Options> Relation::positions(const std::vector<std::vector<Datum>>& parts,
                                                bool starts) {
    Options options;
    std::vector<Hazard> hazards = hazards_of([&] {
        const std::vector<Datum> all = mapped(parts, [&](const std::vector<Datum>& arguments) {
            if (starts) {
                return run_.call(global("start"), {arguments});
            }
            return arguments.size() == 1
                       ? arguments[0]
                       : Datum::of(Kind::tuple, plain_row(paths_.store, arguments));
        });
        add_parts({all.rbegin(), all.rend()}, {}, false, options);
    });
    return {std::move(options), std::move(hazards)};
}

Hazarded<Relation::Options> Relation::representatives(const Option& position) {
    Options options;
    std::vector<Hazard> hazards = hazards_of([&] {
        within({}, position.guard, [&] {
            add_parts({position.parts.rbegin(), position.parts.rend()}, {}, true, options);
        });
    });
    return {std::move(options), std::move(hazards)};
}

Hazarded<Relation::Options> Relation::results(const Datum& position) {
    Options options;
    std::vector<Hazard> hazards = hazards_of([&] {
        each_alternative(called("result", position), [&](const Datum& one) {
            if (one.is(Kind::end)) {
                add_move(one, {}, options);
            } else if (one.is(Kind::scalar) && program_.traits().scoring) {
                add({.points = as_number(one.term)}, options);
            } else {
                raise(tr("a value that result() may not give"));
            }
        });
    });
    return {std::move(options), std::move(hazards)};
}

Hazarded<Term> Relation::formula(const Value& function, std::vector<Datum> arguments,
                                 bool is_truth) {
    const Override<bool> sorting(paths_.keeps_sortings, true);
    Term term;

    std::vector<Hazard> hazards = hazards_of([&] {
        const Datum value = run_.call(run_.imported(function), {std::move(arguments)});
        term = is_truth ? truth_of(paths_, value) : number_of(paths_, value);
    });
    return {term, std::move(hazards)};
}

}  // namespace bouton::rules::relation
