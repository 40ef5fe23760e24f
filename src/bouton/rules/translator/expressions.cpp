// The Inliner's expressions.
#include "bouton/base/mapped.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/rules/translator/inliner.hpp"
#include "bouton/rules/translator/scalars.hpp"

namespace bouton::rules {

Inliner::Inliner(Flow& flow, Machine& machine, const Node& twins, ConstantPool& pool)
    : flow_(flow),
      machine_(machine),
      twins_(twins),
      rows_(flow),
      constants_(flow, pool, [this](const Value& function) {
          const bool is_cached = function.is(Type::cached);
          return site_of(
              {.constant = is_cached ? items_of(function)[0] : function, .is_cached = is_cached});
      }) {}

Term Inliner::narrow(const Term& term) { return rules::narrow(flow_, term); }

Term Inliner::evaluate(const Node& node) {
    const Flow::At at(flow_, node);
    switch (node.syntax) {
        case Syntax::none: return {};
        case Syntax::boolean: return boolean_term(node.number != 0);
        case Syntax::integer: return constant(make_integer(machine_.heap(), node.number));
        case Syntax::real: return Term::of(Form::real, CWord{.value = node.number.small()});
        case Syntax::text:
            return constant(
                literals_.try_emplace(&node, make_text(machine_.heap(), node.name)).first->second);
        case Syntax::name: return load(node);
        case Syntax::tuple: return container(Form::tuple, node.kids);
        case Syntax::list: return container(Form::list, node.kids);
        case Syntax::set: return container(Form::set, node.kids);
        case Syntax::dict: return dictionary(node);
        case Syntax::unary: return unary_term(flow_, node.ops[0], evaluate(node.kid(0)));
        case Syntax::binary: {
            const Term left = evaluate(node.kid(0));
            return binary(node.ops[0], left, evaluate(node.kid(1)), false);
        }
        case Syntax::logical_and:
        case Syntax::logical_or: {
            const Term left = evaluate(node.kid(0));
            const CWord truth = truth_of(flow_, left);
            return flow_.branch(
                node.syntax == Syntax::logical_or ? truth : negation_of(flow_, truth),
                [&] { return Term(left); }, [&] { return evaluate(node.kid(1)); });
        }
        case Syntax::comparison: return comparison(node, 0, evaluate(node.kid(0)));
        case Syntax::conditional:
            return flow_.branch(
                truth_of(flow_, evaluate(node.kid(0))), [&] { return evaluate(node.kid(1)); },
                [&] { return evaluate(node.kid(2)); });
        case Syntax::named: {
            Term value = evaluate(node.kid(1));
            value.fresh = false;
            store(node.kid(0), value);
            return value;
        }
        case Syntax::call: return call(node);
        case Syntax::subscript: {
            const Term whole = value_of(node.kid(0));
            return get(whole, index_of(node));
        }
        case Syntax::function: return closure(node);
        case Syntax::comprehension: {
            const auto fill = [&](const Term& collector) {
                now_->collectors.push_back(collector);
                statements(node.body);
                now_->collectors.pop_back();
                flow_.require_reachable();
            };
            if (node.kid(0).syntax == Syntax::list) {
                return rows_.gathered(fill);
            }
            Term collector = evaluate(node.kid(0));
            fill(collector);
            return collector;
        }
        case Syntax::generator: {
            const Term first = started(value_of(node.kid(0)));
            return call(closure(node.kid(1)), {.plain = {first}});
        }
        default:
            flow_.refuse(node.syntax == Syntax::attribute
                             ? tr_later("a field, or a method that is not called at once")
                             : tr_later("an f-string"));
    }
}

/// 0 if the variable belongs to a call that was made before the search began.
Site Inliner::frame_of(const Variable& variable) const {
    Site frame = now_->frame;
    while (frame != 0 && frames_.at(frame).scope != variable.scope) {
        frame = frames_.at(frame).callee.frame;
    }
    return frame;
}

Term Inliner::load(const Node& name) {
    const Variable* const variable = name.variable;
    if (variable == nullptr || variable->global) {
        return constant(variable == nullptr ? builtin_named(name.name)
                                            : machine_.global(*variable));
    }
    if (const Site frame = frame_of(*variable); frame != 0) {
        const Term* const term = flow_.find(flow_.site_of(frame, variable));
        return require_bound(
            flow_, term != nullptr ? Term(*term) : Term{.shape = {.form = Form::unbound}});
    }
    const Frame* outermost = &frames_.at(now_->frame);
    while (outermost->callee.frame != 0) {
        outermost = &frames_.at(outermost->callee.frame);
    }
    const auto& captures = outermost->scope->captures;
    const auto index =
        static_cast<std::size_t>(std::ranges::find(captures, variable) - captures.begin());
    return constant(items_of(outermost->callee.constant.as<Function>().cells[index])[0]);
}

Term Inliner::container(Form form, std::span<Node* const> items) {
    std::vector<Term> known;  // the items so far, while it is known how many they are
    std::optional<Term> unknown;
    for (; !items.empty() && !unknown; items = items.subspan(1)) {
        if (items[0]->syntax != Syntax::starred) {
            known.push_back(evaluate(*items[0]));
        } else if (Term more = value_of(items[0]->kid(0)); more.is(Form::record)) {
            std::ranges::copy(more.parts(), std::back_inserter(known));
        } else {
            unknown = std::move(more);
        }
    }
    if (!unknown && (form == Form::tuple || (form == Form::list && !known.empty()))) {
        return form == Form::tuple ? rows_.tuple_of(known)
                                   : rows_.recast(rows_.tuple_of(known), form);
    }
    if (const auto set = form == Form::set && !unknown ? rows_.masked_set(known) : std::nullopt) {
        return *set;
    }
    const auto fill = [&](const Term& collector) {
        std::ranges::for_each(known, [&](const Term& item) { add_item(collector, item); });
        if (unknown) {
            add_items(collector, *unknown);
        }
        for (const Node* const item : items) {
            if (item->syntax != Syntax::starred) {
                add_item(collector, evaluate(*item));
            } else if (const Term more = value_of(item->kid(0)); more.is(Form::record)) {
                std::ranges::for_each(more.parts(),
                                      [&](const Term& one) { add_item(collector, one); });
            } else {
                add_items(collector, more);
            }
        }
    };
    if (form != Form::set && unknown) {
        const Term list = rows_.gathered(fill);
        return form == Form::tuple ? rows_.recast(list, form) : list;
    }
    Term collector = rows_.empty(form);
    fill(collector);
    return collector;
}

Term Inliner::empty_dict(Site missing) {
    return Term::of(Form::dict,
                    {rows_.empty(Form::list), rows_.empty(Form::list), rows_.empty(Form::set),
                     rows_.empty(Form::list)},
                    missing);
}

Term Inliner::dictionary(const Node& node) {
    Term dict = empty_dict(missing::fault);
    for (std::size_t i = 0; i < node.kids.size(); i += 2) {
        if (node.kids[i] == nullptr) {
            flow_.refuse(tr_later("'**' in a dict"));
        }
        call_method(dict, "_set", {.plain = {evaluate(node.kid(i)), evaluate(node.kid(i + 1))}});
    }
    return dict;
}

void Inliner::add_item(const Term& collector, const Term& item) {
    call_method(collector, collector.is(Form::set) ? "add" : "append", {.plain = {item}});
}

void Inliner::add_items(const Term& collector, const Term& iterable) {
    if (iterable.shape.is_between(Form::tuple, Form::record) && !collector.is(Form::set)) {
        return rows_.extend(collector, iterable);
    }
    for_each(iterable, [&](const Term& item) { add_item(collector, item); });
    flow_.require_reachable();
}

Term Inliner::collect(const Term& iterable, Form form) {
    if (iterable.shape.is_between(Form::tuple, Form::record)) {
        return rows_.recast(iterable, form);
    }
    return rows_.recast(rows_.gathered([&](const Term& list) { add_items(list, iterable); }), form);
}

Term Inliner::binary(Operator op, const Term& left, const Term& right, bool in_place) {
    if (left.shape.may_be_real() || right.shape.may_be_real() || op == Operator::true_divide) {
        const auto apply = [&](const Term& x, const Term& y) {
            const bool is_real =
                x.is(Form::real) || y.is(Form::real) || op == Operator::true_divide;
            return is_real ? real_operation(flow_, op, x, y) : binary(op, x, y, in_place);
        };
        return flow_.dispatch(left, [&](const Term& x) {
            return flow_.dispatch(right, [&](const Term& y) { return apply(x, y); });
        });
    }
    Term a = narrow(left);
    const Term b = narrow(right);
    if (a.shape.is_number() && b.shape.is_number()) {
        const bool may_be_bool =
            op >= Operator::bit_and && !a.is(Form::integer) && !b.is(Form::integer);
        const Form logical =
            a.is(Form::boolean) && b.is(Form::boolean) ? Form::boolean : Form::number;
        return Term::of(may_be_bool ? logical : Form::integer,
                        calculate(flow_, op, a.word(), b.word()));
    }
    const bool changes = in_place && a.shape.is_between(Form::list, Form::deque);
    if (op == Operator::add && changes) {
        add_items(a, b);
        return a;
    }
    if (op == Operator::add) {
        return rows_.concatenate(a, b);
    }
    if (op == Operator::multiply && !changes && (a.shape.is_number() || b.shape.is_number())) {
        return a.shape.is_number() ? rows_.repeat(b, a.word()) : rows_.repeat(a, b.word());
    }
    if ((op != Operator::subtract && op < Operator::bit_and) || !a.shape.is_set() ||
        !b.shape.is_set()) {
        flow_.refuse(tr("'{}' on these types", spelling(op)));
    }
    return rows_.combine(op, a, b, in_place);
}

Term Inliner::comparison(const Node& node, std::size_t index, const Term& left) {
    const Term right = evaluate(node.kid(index + 1));
    const CWord holds = compare(node.ops[index], left, right);
    if (index + 1 == node.ops.size()) {
        return Term::of(Form::boolean, holds);
    }
    return flow_.branch(
        holds, [&] { return comparison(node, index + 1, right); },
        [] { return boolean_term(false); });
}

CWord Inliner::compare(Operator op, const Term& a, const Term& b) {
    switch (op) {
        case Operator::equal: return rows_.equal(a, b);
        case Operator::unequal: return negation_of(flow_, rows_.equal(a, b));
        case Operator::in: return contains(narrow(b), a);
        case Operator::not_in: return negation_of(flow_, contains(narrow(b), a));
        case Operator::is: return is_same(a, b);
        case Operator::is_not: return negation_of(flow_, is_same(a, b));
        default: return rows_.ordered(op, a, b);
    }
}

CWord Inliner::is_same(const Term& a, const Term& b) {
    const auto is_singleton = [](const Term& term) {
        return term.is(Form::none) || term.is(Form::boolean) || term.is(Form::end);
    };
    if (!is_singleton(a) && !is_singleton(b)) {
        flow_.refuse(tr_later("'is' on anything but None, a bool, WIN, LOSS and DRAW"));
    }
    const Term& fixed = is_singleton(b) ? b : a;
    return flow_.dispatch_word(is_singleton(b) ? a : b, [&](const Term& one) {
        if (one.is(Form::number) && fixed.is(Form::boolean)) {
            flow_.refuse(tr_later("'is' on what may be a bool or an int"));
        }
        return one.is(fixed.shape.form) ? rows_.equal(one, fixed) : CWord();
    });
}

CWord Inliner::contains(const Term& container, const Term& item) {
    flow_.note_look(container);
    if (const std::optional<CWord> is_in = rows_.masked_search(container, item)) {
        return *is_in;
    }
    if (container.shape.is_set() || container.is(Form::dict)) {
        return flow_.let(
            "{} >= 0",
            rows_.search(container.is(Form::dict) ? container.part(2) : container, item));
    }
    if (container.is(Form::text)) {
        return flow_.let("{} >= 0", call_method(container, "find", {.plain = {item}}).word());
    }
    if (container.is(Form::range)) {
        const CWord distance =
            calculate(flow_, Operator::subtract, number_of(flow_, item), container.words[0]);
        const CWord index = calculate(flow_, Operator::divide, distance, container.words[2]);
        const CWord rest = calculate(flow_, Operator::modulo, distance, container.words[2]);
        return flow_.let("{} == 0 && (U){} < (U){}", rest, index, rows_.length(container));
    }
    if (!container.is(Form::record)) {
        return call_twin("contains__", {.plain = {container, item}}).word();
    }
    CWord any;
    for (const Term& one : container.parts()) {
        any = calculate(flow_, Operator::bit_or, any, rows_.equal(one, item));
    }
    return any;
}

/// One index, or the three bounds of a slice.
std::vector<Term> Inliner::index_of(const Node& subscript) {
    const Node& index = subscript.kid(1);
    if (index.syntax != Syntax::slice) {
        return {evaluate(index)};
    }
    return mapped(index.kids, [&](const Node* const bound) {
        return bound != nullptr ? evaluate(*bound) : Term();
    });
}

Term Inliner::get(const Term& container, const std::vector<Term>& index) {
    if (index.size() > 1) {
        return rows_.slice(container, index);
    }
    return container.is(Form::dict) ? call_method(container, "_get", {.plain = index})
                                    : rows_.item(container, number_of(flow_, index[0]));
}

void Inliner::jump_if(const Node& test, bool truth, Site label) {
    const Flow::At at(flow_, test);
    flow_.guarded([&] {
        if (test.syntax == Syntax::unary && test.ops[0] == Operator::logical_not) {
            jump_if(test.kid(0), !truth, label);
        } else if (test.syntax == Syntax::logical_and || test.syntax == Syntax::logical_or) {
            const bool deciding = test.syntax == Syntax::logical_or;
            const Site past = flow_.site();
            jump_if(test.kid(0), deciding, deciding == truth ? label : past);
            jump_if(test.kid(1), truth, label);
            flow_.place(past);
        } else if (test.syntax == Syntax::comparison && !truth) {
            Term left = evaluate(test.kid(0));
            for (std::size_t i = 0; i < test.ops.size() && flow_.is_reachable(); ++i) {
                Term right = evaluate(test.kid(i + 1));
                flow_.jump_if(compare(test.ops[i], left, right), false, label);
                left = std::move(right);
            }
        } else {
            flow_.jump_if(truth_of(flow_, evaluate(test)), truth, label);
        }
    });
}

}  // namespace bouton::rules
