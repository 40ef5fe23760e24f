#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/rules/relation/rows.hpp"
#include "bouton/rules/relation/run.hpp"
#include "bouton/rules/relation/sweep.hpp"

namespace bouton::rules::relation {

namespace {

/// A loop of a known length up to this is run turn by turn. A longer one is if it has to be.
constexpr std::int64_t short_loop = 64;
constexpr std::int64_t long_loop = 4096;
/// How many turns of a `while` loop may depend on the unknowns before it is swept instead.
constexpr int most_doubtful_turns = 16;

}  // namespace

Run::Output Run::output_from_here(Output::Keeps keeps) const {
    return {.keeps = keeps, .guard = paths_.now.guard, .counters = paths_.counters.size()};
}

void Run::top_level(const Node& file, const Assigner& assigner) {
    for (const Variable* const variable : file.scope->variables) {
        if (variable->global) {
            globals_[variable] = paths_.make({});
        }
    }
    const Override<Assigner> assigning(assigner_, assigner);
    Output unused;
    enter({.function = &file}, {}, unused);
    paths_.freeze();
}

void Run::execute(const std::vector<Node*>& block) {
    const Override<int> deeper(depth_, depth_ + 1);
    for (const Node* const statement : block) {
        if (!paths_.now.is_empty()) {
            paths_.attempt([&] { execute(*statement); });
        }
    }
}

void Run::execute(const Node& statement) {
    const auto mark = [&] {
        paths_.place = statement.place.line != 0 ? statement.place : paths_.place;
    };
    const auto value = [&] {
        Datum result =
            statement.kids[0] != nullptr ? evaluate(statement.kid(0)) : Datum{Kind::none};
        mark();
        return result;
    };
    mark();
    switch (statement.syntax) {
        case Syntax::expression: value(); break;
        case Syntax::assign: {
            const Datum assigned = value();
            for (const Node* const target : std::span(statement.kids).subspan(1)) {
                assign(*target, assigned);
            }
            break;
        }
        case Syntax::augment: augment(statement); break;
        case Syntax::erase:
            for (const Node* const target : statement.kids) {
                const Datum object = evaluate(target->kid(0));
                if (target->kid(1).syntax == Syntax::slice) {
                    assign_slice(*target, object, Datum::of(Kind::tuple, {}));
                } else {
                    call_method(*this, object, "pop", {{evaluate(target->kid(1))}});
                }
            }
            break;
        case Syntax::branch:
            paths_.fork(
                truth_of(paths_, value()), [&] { execute(statement.body); },
                [&] { execute(statement.otherwise); });
            break;
        case Syntax::loop_for: for_loop(statement); break;
        case Syntax::loop_while: while_loop(statement); break;
        case Syntax::loop_break: paths_.leave_for(loop_->broken); break;
        case Syntax::loop_continue: paths_.leave_for(loop_->continued); break;
        case Syntax::give_back: {
            Datum result = value();
            paths_.write(frame_->result, std::move(result));
            paths_.leave_for(frame_->returned);
            break;
        }
        case Syntax::yield: put(value()); break;
        case Syntax::collect:
            put(statement.kids.size() == 1
                    ? value()
                    : Datum::of(Kind::tuple, items_of_display(statement.kids)));
            break;
        case Syntax::check:
            paths_.require(truth_of(paths_, value()), {tr("an 'assert' that fails"), true});
            break;
        case Syntax::raise: raise(tr("an exception that the code raises"));
        case Syntax::nonlocal: break;
        default: give_up("'try'");
    }
}

void Run::put(Datum value) {
    if (output_->keeps != Output::Keeps::originals || paths_.counters.size() > output_->counters) {
        value = paths_.copied(value, output_->keeps != Output::Keeps::snapshots);
    }
    output_->items.push_back({.value = std::move(value),
                              .guard = beyond(paths_.now.guard, output_->guard),
                              .place = paths_.place});
}

void Run::assign(const Node& target, const Datum& value) {
    if (target.syntax == Syntax::subscript) {
        const Datum object = evaluate(target.kid(0));
        target.kid(1).syntax == Syntax::slice
            ? assign_slice(target, object, value)
            : set_item(paths_, object, evaluate(target.kid(1)), value);
    } else if (target.syntax != Syntax::name) {
        unpack(target, value);
    } else if (!target.variable->global) {
        paths_.write(frame_->cells.at(target.variable), value);
    } else if (assigner_) {
        paths_.write(globals_.at(target.variable), assigner_(target, value));
    } else {
        give_up(tr("a change to a global"));
    }
}

void Run::assign_slice(const Node& target, const Datum& object, const Datum& value) {
    const std::vector<Datum> bounds = bounds_of(target.kid(1));
    if (!bounds[2].is(Kind::none)) {
        give_up(tr("a change to a slice with a step"));
    }
    const Row middle = items_in(paths_, value);
    change_items(paths_, object, Kind::list, false, [&](const Row& row) {
        const Term from =
            bounds[0].is(Kind::none) ? paths_.store.number(0) : slice_bound(paths_, row, bounds[0]);
        const Term to = slice_bound(paths_, row, bounds[1]);
        return joined(joined(between(paths_.store, row, {}, from), middle),
                      to.is_null() ? Row() : between(paths_.store, row, greatest(from, to), {}));
    });
}

void Run::unpack(const Node& targets, const Datum& value) {
    const Row items = items_in(paths_, value);
    const Term length = length_of(paths_.store, items);
    const std::size_t size = targets.kids.size();
    const auto star = static_cast<std::size_t>(
        std::ranges::find(targets.kids, Syntax::starred, &Node::syntax) - targets.kids.begin());
    paths_.require(star < size ? at_least(length, size - 1) : equal(length, size),
                   {tr("the wrong number of items to unpack"), true});
    for (std::size_t i = 0; i < size; ++i) {
        const Term index = i <= star ? paths_.store.number(i) : length - (size - i);
        if (i == star) {
            assign(targets.kid(i).kid(0),
                   paths_.fresh(Kind::list,
                                between(paths_.store, items, index, length - (size - i - 1))));
        } else {
            assign(targets.kid(i), item_at(items, index));
        }
    }
}

void Run::augment(const Node& statement) {
    const Node& target = statement.kid(0);
    const Operator op = statement.ops[0];
    const auto updated = [&](const Datum& old) {
        const Datum operand = evaluate(statement.kid(1));
        const Datum content = old.is(Kind::reference) ? paths_.read(old.cell) : paths_.open(old);
        if (content.is(Kind::list) && op == Operator::add) {
            call_method(*this, old, "extend", {{operand}});
        } else if (content.is(Kind::set) && op == Operator::bit_or &&
                   paths_.open(operand).is_set()) {
            add_items(paths_, old, Kind::set, members_of(paths_, operand));
        } else if (content.is(Kind::list) || content.is(Kind::set)) {
            const Datum result = paths_.open(operated(paths_, op, old, operand));
            change_items(paths_, old, content.kind, false,
                         [&](const Row& /*row*/) { return result.items(); });
        } else {
            return operated(paths_, op, old, operand);
        }
        return old;
    };
    if (target.syntax == Syntax::name) {
        assign(target, updated(evaluate(target)));
    } else {
        const Datum object = evaluate(target.kid(0));
        const Datum index = evaluate(target.kid(1));
        set_item(paths_, object, index, updated(subscripted(paths_, object, index)));
    }
}

void Run::loop(const std::vector<Node*>& otherwise, const Paths::Work& turns) {
    const Term whole = paths_.now.guard;
    const Term returned = frame_->returned.guard;
    const std::size_t exits = paths_.exits;
    Loop own;
    {
        const Override<Loop*> innermost(loop_, &own);
        paths_.attempt(turns);
    }
    execute(otherwise);
    paths_.now = joined(std::move(own.broken), std::move(paths_.now));
    if (otherwise.empty() && frame_->returned.guard == returned && !paths_.now.is_empty()) {
        paths_.now.guard = whole;
        paths_.exits = exits;
    }
}

void Run::take_turn(const Paths::Work& body) {
    const Term whole = paths_.now.guard;
    const std::array before{loop_->broken.guard, frame_->returned.guard};
    const std::size_t exits = paths_.exits;
    paths_.attempt(body);
    paths_.now = joined(std::exchange(loop_->continued, {}), std::move(paths_.now));
    if (before == std::array{loop_->broken.guard, frame_->returned.guard} &&
        !paths_.now.is_empty()) {
        paths_.now.guard = whole;
        paths_.exits = exits;
    }
}

/// The turns of loose items may interleave. So one more sweep goes around them all, and each then
/// finds lost what any of them changes.
void Run::walk_items(const Row& items, const Turn& turn, const std::string& name) {
    const auto walk = [&](Row::const_iterator from, Row::const_iterator to, bool are_loose) {
        for (Item item : std::span(from, to)) {
            item.is_loose = item.is_loose || are_loose;
            if (!paths_.now.is_empty()) {
                walk_item(item, turn, name);
            }
        }
    };
    if (std::ranges::count_if(items, &Item::is_loose) < 2) {
        return walk(items.begin(), items.end(), false);
    }
    const auto first = std::ranges::find_if(items, &Item::is_loose);
    const auto end = std::ranges::find_if(items.rbegin(), items.rend(), &Item::is_loose).base();
    walk(items.begin(), first, false);
    if (!paths_.now.is_empty()) {
        sweep(paths_, {.item = {.guard = paths_.store.truth(true), .is_loose = true}},
              {loop_->broken, frame_->returned, output_->items}, [&] { walk(first, end, true); });
    }
    walk(end, items.end(), false);
}

void Run::walk_item(const Item& item, const Turn& turn, const std::string& name) {
    const std::optional<Span> span = span_of(item);
    std::optional<Row> turns = unrolled(item, !span || span->count.is_constant() ? short_loop : 0);
    if (!turns) {
        Item swept = renamed(item);
        if (swept.counters.size() == 1 && swept.value.term == swept.counters[0] && !name.empty()) {
            const Term counter = paths_.store.variable(name);
            swept.guard = substituted(swept.guard, {{swept.counters[0], counter}});
            swept.value.term = swept.counters[0] = counter;
        }
        const bool can_unroll =
            span && span->count->bounds.most && *span->count->bounds.most <= long_loop;
        if (sweep(paths_, {.item = swept, .can_unroll = can_unroll},
                  {loop_->broken, frame_->returned, output_->items}, [&] { turn(swept.value); })) {
            return;
        }
        turns = unrolled(Row{item});
    }
    for (const Item& one : *turns) {
        if (!paths_.now.is_empty()) {
            paths_.fork(one.guard, [&] { turn(one.value); }, [] {});
        }
    }
}

void Run::for_loop(const Node& statement) {
    Contents basis;
    const Row items = items_in(paths_, evaluate(statement.kid(1)), &basis);
    const std::string& name = statement.kid(0).name;
    loop(statement.otherwise, [&] {
        const auto turn = [&](const Datum& item) {
            take_turn([&] {
                paths_.require_unchanged(basis);
                assign(statement.kid(0), item);
                execute(statement.body);
            });
            if (!paths_.now.is_empty()) {
                paths_.require_unchanged(basis);
            }
        };
        walk_items(items, turn, name.starts_with('.') || name == "_" ? "" : name);
    });
}

Row Run::each_changed(const Row& items, const std::function<Datum(const Datum&)>& change) {
    Output output = output_from_here(Output::Keeps::originals);
    Frame frame;
    const Override<Output*> collecting(output_, &output);
    const Override<Frame*> own(frame_, &frame);
    loop({}, [&] {
        walk_items(items, [&](const Datum& item) { take_turn([&] { put(change(item)); }); }, "");
    });
    return paths_.now.is_empty() ? throw Halt() : std::move(output.items);
}

/// Takes the turns of a `while` loop one by one. If they do not soon end, it undoes them.
bool Run::unrolls(const Node& statement) {
    const Bundle start = paths_.now;
    const Bundle returned = frame_->returned;
    const std::array sizes{paths_.hazards.size(), output_->items.size()};
    for (int doubtful = 0; !paths_.now.is_empty();) {
        const Term before = paths_.now.guard;
        while_turn(statement);
        paths_.step(1 + conjuncts(before).size());
        if (paths_.now.guard != before && ++doubtful > most_doubtful_turns) {
            paths_.now = start;
            frame_->returned = returned;
            paths_.hazards.resize(sizes[0]);
            output_->items.resize(sizes[1]);
            *loop_ = {};
            return false;
        }
    }
    return true;
}

void Run::while_loop(const Node& statement) {
    if (!statement.otherwise.empty()) {
        give_up(tr("the 'else' of a 'while'"));
    }
    loop({}, [&] {
        if (!unrolls(statement)) {
            const Term counter = paths_.store.variable("turn");
            sweep(paths_,
                  {.item = {.guard = at_least(counter, 0), .counters = {counter}},
                   .are_endless = true},
                  {loop_->broken, frame_->returned, output_->items},
                  [&] { while_turn(statement); });
        }
    });
}

void Run::while_turn(const Node& statement) {
    take_turn([&] {
        paths_.fork(
            test(statement.kid(0)), [&] { execute(statement.body); },
            [&] { paths_.leave_for(loop_->broken); });
    });
}

}  // namespace bouton::rules::relation
