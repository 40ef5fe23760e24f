#include <algorithm>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/classes.hpp"
#include "bouton/rules/relation/rows.hpp"
#include "bouton/rules/relation/run.hpp"

namespace bouton::rules::relation {

namespace {

constexpr int deepest = 300;
constexpr int deepest_import = 20;

}  // namespace

Datum Run::imported(const Value& value, int depth) {
    logic::Store& store = paths_.store;
    paths_.step();
    const auto all = [&](Kind kind, std::span<const Value> values) {
        return Datum::of(kind, plain_row(store, mapped(values, [&](const Value& one) {
                                             return imported(one, depth + 1);
                                         })));
    };
    switch (depth > deepest_import || tuple_class_of(value) != nullptr ? Type::tuple_class
                                                                       : value.type()) {
        case Type::unbound: return {};
        case Type::none: return {Kind::none};
        case Type::boolean: return Datum::of(store.truth(value.word() != 0));
        case Type::integer:
        case Type::big: return Datum::of(store.number(integer_of(value)));
        case Type::end: return {.kind = Kind::end, .term = store.number(value.word())};
        case Type::text: return {.kind = Kind::text, .text = to_utf8(text_of(value))};
        case Type::builtin:
            return {.kind = Kind::native, .text = std::string(value.builtin().name)};
        case Type::tuple: return all(Kind::tuple, items_of(value).span());
        case Type::list: return all(Kind::list, items_of(value).span());
        case Type::range: {
            const Range& range = value.as<Range>();
            const Term start = store.number(range.start);
            return Datum::of(Kind::range, range_row(start, start + range.length * range.step,
                                                    store.number(range.step)));
        }
        case Type::set:
        case Type::frozenset:
        case Type::dict: {
            std::vector<Datum> items;
            for (const Table::Entry& entry : value.as<Table>().entries()) {
                if (!entry.key.is(Type::unbound)) {
                    items.push_back(value.is_set()
                                        ? imported(entry.key, depth + 1)
                                        : all(Kind::tuple, std::array{entry.key, entry.value}));
                }
            }
            const Kind set = value.is(Type::set) ? Kind::set : Kind::frozenset;
            return Datum::of(value.is_set() ? set : Kind::dict, plain_row(store, items));
        }
        case Type::cached:
            if (items_of(value)[1].as<Table>().size() > 0) {
                return Datum::lost(tr("a cached function that the top level has called"));
            }
            return call({.kind = Kind::native, .text = "_cached"},
                        {{imported(items_of(value)[0], depth + 1), {}}});
        case Type::function: {
            const Function& function = value.as<Function>();
            if (!function.cells.empty()) {
                return Datum::lost(tr("a function that another function made"));
            }
            Closure closure{.function = function.code.function};
            closure.defaults = mapped(function.defaults.span(),
                                      [&](const Value& one) { return imported(one, depth + 1); });
            closure.defaults.resize(
                closure.function->kids.size());  // a formula's function has none
            return {.kind = Kind::function,
                    .closure = std::make_shared<Closure>(std::move(closure))};
        }
        default: return Datum::lost(describe_type(value));
    }
}

Datum Run::global(const Variable& variable) {
    if (const auto own = globals_.find(&variable); own != globals_.end()) {
        return paths_.read(own->second);
    }
    if (!imports_.contains(&variable)) {
        imports_[&variable] = imported(machine_.global(variable));
    }
    return imports_[&variable];
}

Datum Run::look_up(const Node& name) {
    if (name.variable == nullptr) {
        return imported(builtin_named(name.name));
    }
    return paths_.narrowed(name.variable->global ? global(*name.variable)
                                                 : paths_.read(frame_->cells.at(name.variable)),
                           [](const Datum& one) { return one.kind > Kind::lost; },
                           {tr("a variable that has no value yet"), true});
}

Datum Run::evaluate(const Node& node) {
    const Override<int> deeper(depth_, depth_ + 1);
    paths_.step();
    if (depth_ > deepest) {
        give_up(tr("calls that go this deep"));
    }
    // A Halt keeps its own place.
    const Place outer =
        std::exchange(paths_.place, node.place.line != 0 ? node.place : paths_.place);
    Datum result = compute(node);
    paths_.place = outer;
    return result;
}

Datum Run::compute(const Node& node) {
    logic::Store& store = paths_.store;
    const auto kid = [&](std::size_t index) { return evaluate(node.kid(index)); };
    switch (node.syntax) {
        case Syntax::none: return {Kind::none};
        case Syntax::boolean: return Datum::of(store.truth(node.number != 0));
        case Syntax::integer: return Datum::of(store.number(node.number));
        case Syntax::text: return {.kind = Kind::text, .text = node.name};
        case Syntax::name: return look_up(node);
        case Syntax::tuple:
        case Syntax::list:
        case Syntax::set: return container(node.syntax, items_of_display(node.kids));
        case Syntax::dict: {
            std::vector<Datum> pairs;
            for (std::size_t i = 0; i < node.kids.size(); i += 2) {
                pairs.push_back(
                    node.kids[i] != nullptr
                        ? Datum::of(Kind::tuple,
                                    items_of_display(std::span(node.kids).subspan(i, 2)))
                        : throw Halt{tr("'**' in a dict")});
            }
            return container(Syntax::dict, plain_row(store, pairs));
        }
        case Syntax::unary: return operated(paths_, node.ops[0], kid(0));
        case Syntax::binary: {
            const Datum left = kid(0);
            return operated(paths_, node.ops[0], left, kid(1));
        }
        case Syntax::logical_and:
        case Syntax::logical_or: {
            const Datum left = kid(0);
            const Term holds = truth_of(paths_, left);
            const bool is_or = node.syntax == Syntax::logical_or;
            const bool is_truth = left.is(Kind::scalar) && left.term.is_condition();
            return paths_.choose(
                is_or ? holds : !holds,
                [&] { return is_truth ? Datum::of(store.truth(is_or)) : left; },
                [&] { return kid(1); });
        }
        case Syntax::comparison: return compare_from(node, 0, kid(0));
        case Syntax::conditional:
            return paths_.choose(test(node.kid(0)), [&] { return kid(1); }, [&] { return kid(2); });
        case Syntax::named: {
            Datum value = kid(1);
            assign(node.kid(0), value);
            return value;
        }
        case Syntax::call: return call(node);
        case Syntax::subscript: {
            const Datum object = kid(0);
            return node.kid(1).syntax == Syntax::slice
                       ? sliced(paths_, object, bounds_of(node.kid(1)))
                       : subscripted(paths_, object, kid(1));
        }
        case Syntax::function: return closure_of(node);
        case Syntax::comprehension: return comprehension(node);
        case Syntax::generator: {
            const Datum iterable = kid(0);
            return call(closure_of(node.kid(1)), {{iterable}});
        }
        case Syntax::real: give_up(tr("a float"));
        case Syntax::attribute: give_up(tr("an attribute that is not called"));
        default: give_up(tr("an f-string or a slice in this place"));
    }
}

Datum Run::compare_from(const Node& node, std::size_t index, const Datum& left) {
    const Datum right = evaluate(node.kid(index + 1));
    const Term holds = compared(paths_, node.ops[index], left, right);
    if (index + 1 == node.ops.size()) {
        return Datum::of(holds);
    }
    return paths_.choose(
        holds, [&] { return compare_from(node, index + 1, right); },
        [&] { return Datum::of(paths_.store.truth(false)); });
}

Row Run::items_of_display(std::span<Node* const> nodes) {
    Row items;
    for (const Node* const node : nodes) {
        items = joined(std::move(items), node->syntax == Syntax::starred
                                             ? items_in(paths_, evaluate(node->kid(0)))
                                             : plain_row(paths_.store, {evaluate(*node)}));
    }
    return items;
}

Datum Run::container(Syntax syntax, Row items) {
    switch (syntax) {
        case Syntax::tuple: return Datum::of(Kind::tuple, std::move(items));
        case Syntax::list: return paths_.fresh(Kind::list, std::move(items));
        case Syntax::set: return paths_.fresh(Kind::set, hashable(paths_, std::move(items)));
        default: break;
    }
    Row keys;
    items = unrolled(items);
    for (const Item& pair : items) {
        const Datum& key = pair.value.items()[0].value;
        if (!compared(paths_, Operator::in, key, Datum::of(Kind::set, keys)).is_false()) {
            give_up(tr("a dict whose keys may repeat"));
        }
        keys.push_back({key, pair.guard});
    }
    return Datum::of(Kind::dict, std::move(items));
}

Datum Run::comprehension(const Node& node) {
    for (const Variable* const local : node.locals) {
        frame_->cells[local] = paths_.make({});
    }
    Output output = output_from_here(Output::Keeps::originals);
    {
        const Override<Output*> collecting(output_, &output);
        execute(node.body);
    }
    return paths_.now.is_empty() ? throw Halt()
                                 : container(node.kid(0).syntax, std::move(output.items));
}

Datum Run::closure_of(const Node& function) {
    Closure closure{.function = &function};
    for (const Node* const parameter : function.kids) {
        closure.defaults.push_back(parameter->kids[0] != nullptr ? evaluate(parameter->kid(0))
                                                                 : Datum());
    }
    for (const Variable* const variable : function.scope->captures) {
        closure.captures[variable] = frame_->cells.at(variable);
    }
    return {.kind = Kind::function, .closure = std::make_shared<Closure>(std::move(closure))};
}

std::vector<Datum> Run::bounds_of(const Node& slice) {
    return mapped(slice.kids, [&](const Node* bound) {
        return bound != nullptr ? evaluate(*bound) : Datum{Kind::none};
    });
}

}  // namespace bouton::rules::relation
