// From the syntax tree of a formula to its terms.
#include "bouton/base/wording.hpp"
#include "bouton/patterns/programs/code_text.hpp"
#include "bouton/patterns/programs/plan.hpp"
#include "bouton/rules/syntax/resolver.hpp"

namespace bouton::programs {

namespace {

using rules::Node;
using rules::Syntax;

constexpr std::size_t most_terms = 100'000;

Type type_of_input(const Input& input) {
    Type type = input.is_text ? Type::text(INT32_MAX) : Type::number({input.least, input.most});
    for (int level = 0; level < input.depth; ++level) {
        type = Type::list(input.has_lists ? Flavour::mixed : Flavour::tuple, type, INT32_MAX);
    }
    return type;
}

class FormulaReader {
public:
    FormulaReader(const rules::Source& source, std::span<const Input> inputs)
        : source_(source), inputs_(inputs) {
        for (const Input& input : inputs) {
            declare(input.name, type_of_input(input));
        }
    }

    const Term& variable_of_input(std::size_t index) const { return scope_[index].second; }

    Term read(const Node& node) {
        if (++terms_ > most_terms) {
            fail(node, tr("it is too long"));
        }
        const auto kid = [&](std::size_t i) { return node.kids[i] ? read(node.kid(i)) : Term(); };
        switch (node.syntax) {
            case Syntax::boolean: {
                Term truth = terms::number(node.number);
                truth.name = node.number != 0 ? "True" : "False";
                return truth;
            }
            case Syntax::integer: return terms::number(node.number);
            case Syntax::text: return terms::text(node.name);
            case Syntax::name: return named(node);
            case Syntax::tuple:
            case Syntax::list:
            case Syntax::set: return terms::display(flavour_of(node), read_all(node.kids));
            case Syntax::starred: return terms::starred(kid(0));
            case Syntax::unary: return terms::unary(node.ops[0], kid(0));
            case Syntax::binary: return terms::binary(node.ops[0], kid(0), kid(1));
            case Syntax::logical_and: return terms::logical(Form::both, kid(0), kid(1));
            case Syntax::logical_or: return terms::logical(Form::either, kid(0), kid(1));
            case Syntax::comparison: return chain(node);
            case Syntax::conditional: return terms::conditional(kid(0), kid(1), kid(2));
            case Syntax::subscript: return subscript(node);
            case Syntax::call: return call(node);
            case Syntax::generator:
                return comprehension(Flavour::iterator, *node.kid(1).body[0], node.kid(0));
            case Syntax::comprehension:
                if (node.kid(0).syntax != Syntax::dict) {
                    return comprehension(flavour_of(node.kid(0)), *node.body[0],
                                         node.body[0]->kid(1));
                }
                break;
            default: break;
        }
        fail(node,
             tr("programs have no floats, None, dicts of their own, f-strings, := or functions as "
                "values"));
    }

private:
    [[noreturn]] void fail(const Node& node, std::string_view reason) const {
        throw Unwritable(
            source_.describe(node.place, tr("this cannot be written as a program: {}.", reason)));
    }

    static Flavour flavour_of(const Node& node) {
        if (node.syntax == Syntax::tuple) {
            return Flavour::tuple;
        }
        return node.syntax == Syntax::list ? Flavour::list : Flavour::set;
    }

    std::vector<Term> read_all(std::span<Node* const> nodes) {
        return mapped(nodes, [&](const Node* node) { return read(*node); });
    }

    Term declare(const std::string& name, Type type) {
        const std::string own = unused_name(name, [&](const std::string& one) {
            return is_taken_in_python(one) || std::ranges::any_of(scope_, [&](const auto& entry) {
                       return entry.second.name == one;
                   });
        });
        return scope_.emplace_back(name, terms::variable(own, std::move(type))).second;
    }

    /// The innermost variable of that name, as an index into the scope.
    std::optional<std::size_t> find(const std::string& name) const {
        for (std::size_t i = scope_.size(); i-- > 0;) {
            if (scope_[i].first == name) {
                return i;
            }
        }
        return std::nullopt;
    }

    Term constant(const Node& node, const Literal& value) const {
        if (value.kind == Literal::Kind::text) {
            return terms::text(value.text);
        }
        if (value.kind == Literal::Kind::integer || value.kind == Literal::Kind::boolean) {
            return terms::number(value.number);
        }
        if (value.kind < Literal::Kind::tuple || value.kind > Literal::Kind::frozenset) {
            fail(node, tr("its value is no number, string, tuple or set"));
        }
        const Flavour sequence = value.kind == Literal::Kind::list ? Flavour::list : Flavour::tuple;
        return terms::display(
            value.is_sequence() ? sequence : Flavour::set,
            mapped(value.items, [&](const Literal& item) { return constant(node, item); }));
    }

    Term named(const Node& node) const {
        const std::optional<std::size_t> found = find(node.name);
        if (!found) {
            fail(node, tr("it is no variable"));
        }
        if (*found < inputs_.size() && inputs_[*found].value) {
            return constant(node, *inputs_[*found].value);
        }
        if (*found < inputs_.size() && inputs_[*found].is_irregular) {
            fail(node, tr("its values are not all numbers, strings, or tuples of one depth"));
        }
        return scope_[*found].second;
    }

    Term chain(const Node& node) {
        Term all;
        for (std::size_t i = 0; i < node.ops.size(); ++i) {
            Term link = terms::comparison(node.ops[i], read(node.kid(i)), read(node.kid(i + 1)));
            all = i == 0 ? std::move(link) : terms::logical(Form::both, all, std::move(link));
        }
        return all;
    }

    Term subscript(const Node& node) {
        const Node& place = node.kid(1);
        if (place.syntax != Syntax::slice) {
            return terms::index(read(node.kid(0)), read(place));
        }
        const auto bound = [&](std::size_t i) {
            return place.kids[i] && place.kid(i).syntax != Syntax::none ? read(place.kid(i))
                                                                        : Term();
        };
        return terms::slice(read(node.kid(0)), bound(0), bound(1), bound(2));
    }

    Term target(const Node& node, const Type& type) {
        if (node.syntax == Syntax::name || node.syntax == Syntax::parameter) {
            return declare(node.name, type);
        }
        const bool is_record = type.kind == Kind::record && type.parts.size() == node.kids.size();
        if (node.syntax == Syntax::subscript || type.is_unordered ||
            !(type.is_iterable() || is_record)) {
            fail(node, tr("the items cannot be unpacked so"));
        }
        Term all{.form = Form::display, .type = type};
        all.type.flavour = Flavour::tuple;
        for (const Node* const kid : node.kids) {
            if (kid->syntax != Syntax::starred) {
                all.kids.push_back(target(*kid, type.part(all.kids.size())));
            } else if (kid == node.kids.back() && !is_record) {
                all.kids.push_back({.form = Form::starred,
                                    .kids = {target(kid->kid(0), type.as_list(Flavour::list))}});
            } else {
                fail(*kid, tr("a starred target has to be the last, and its items of one kind"));
            }
        }
        return all;
    }

    Type item_of(const Node& node, const Term& iterable) const {
        if (!iterable.type.is_iterable() || iterable.type.item().kind == Kind::other) {
            fail(node, tr("it has no items of one kind"));
        }
        return iterable.type.item();
    }

    Term comprehension(Flavour flavour, const Node& first_loop, const Node& first_iterable) {
        const std::size_t outer = scope_.size();
        std::vector<Term> clauses;
        const Node* clause = &first_loop;
        for (; !clause->body.empty(); clause = clause->body[0]) {
            if (clause->syntax == Syntax::branch) {
                clauses.push_back({.form = Form::filter, .kids = {read(clause->kid(0))}});
                continue;
            }
            const Node& source = clauses.empty() ? first_iterable : clause->kid(1);
            Term iterable = read(source);
            Term names = target(clause->kid(0), item_of(source, iterable));
            clauses.push_back(terms::loop(std::move(names), std::move(iterable)));
        }
        if (clause->kid(0).syntax == Syntax::starred) {
            fail(*clause, tr("its element is starred"));
        }
        Term whole = terms::comprehension(flavour, std::move(clauses), read(clause->kid(0)));
        scope_.resize(outer);
        return whole;
    }

    /// A lambda of one argument, or the name of a function, for items of this type.
    Term function(const Node& node, const Type& item) {
        const std::size_t outer = scope_.size();
        Term lambda{.form = Form::lambda};
        if (node.syntax == Syntax::function && node.kids.size() == 1 &&
            node.kid(0).passing == Node::Passing::positional) {
            lambda.kids.push_back(target(node.kid(0), item));
            lambda.kids.push_back(read(node.body[0]->kid(0)));
        } else if (node.syntax == Syntax::name && !find(node.name)) {
            lambda.kids.push_back(declare("x", item));
            lambda.kids.push_back(terms::call(node.name, {lambda.kids[0]}));
        } else {
            fail(node, tr("it has to be a lambda of one argument, or the name of a function"));
        }
        scope_.resize(outer);
        lambda.type = lambda.kids[1].type;
        return lambda;
    }

    Term call(const Node& node) {
        const Node& callee = node.kid(0);
        const bool is_method = callee.syntax == Syntax::attribute;
        if (!is_method && (callee.syntax != Syntax::name || find(callee.name))) {
            fail(callee, tr("it is no function that programs have"));
        }
        const std::string name = (is_method ? "." : "") + callee.name;
        if (name == "map" && node.kids.size() == 3 && node.kid(2).syntax != Syntax::starred) {
            const Term items = read(node.kid(2));
            const Term each = function(node.kid(1), item_of(node.kid(2), items));
            return terms::comprehension(Flavour::iterator, {terms::loop(each.kids[0], items)},
                                        each.kids[1]);
        }
        std::vector<Term> arguments;
        if (is_method) {
            arguments.push_back(read(callee.kid(0)));
        }
        for (const Node* const kid : std::span(node.kids).subspan(1)) {
            if (kid->syntax != Syntax::keyword) {
                arguments.push_back(read(*kid));
            } else if (arguments.size() == 1 && ((name == "enumerate" && kid->name == "start") ||
                                                 (name == "digits" && kid->name == "base"))) {
                arguments.push_back(read(kid->kid(0)));
            } else if (kid->name == "key" && !arguments.empty()) {
                std::vector<Term> plain = arguments;
                std::erase_if(plain, [](const Term& one) { return one.form == Form::keyword; });
                const Term items =
                    plain.size() == 1 ? plain[0] : terms::display(Flavour::tuple, plain);
                arguments.push_back(
                    terms::keyword("key", function(kid->kid(0), item_of(node, items))));
            } else {
                arguments.push_back(terms::keyword(kid->name, read(kid->kid(0))));
            }
        }
        return simplified_call(name, std::move(arguments));
    }

    /// Spells a call in the way that the writers know.
    static Term simplified_call(const std::string& name, std::vector<Term> arguments) {
        const bool is_plain = std::ranges::count(arguments, Form::keyword, &Term::form) == 0;
        const bool has_star = std::ranges::count(arguments, Form::starred, &Term::form) > 0;
        if ((name == "min" || name == "max") && is_plain && has_star && arguments.size() > 1) {
            return terms::call(name, {terms::display(Flavour::tuple, std::move(arguments))});
        }
        if (name == "sum" && is_plain && !has_star && arguments.size() == 2) {
            return terms::binary(Operator::add, arguments[1], terms::call(name, {arguments[0]}));
        }
        if (name == "reversed" && arguments.size() == 1 && arguments[0].is_call("range") &&
            arguments[0].kids.size() < 3) {
            const std::vector<Term>& ends = arguments[0].kids;
            const auto before = [](const Term& end) {
                return terms::binary(Operator::subtract, end, terms::number(1));
            };
            return terms::call("range", {before(ends.back()),
                                         ends.size() > 1 ? before(ends[0]) : terms::number(-1),
                                         terms::number(-1)});
        }
        return terms::call(name == ".bit_count" ? "popcount" : name, std::move(arguments));
    }

    const rules::Source& source_;
    std::span<const Input> inputs_;
    /// Each name as the formula has it, and its variable. The inputs are the first.
    std::vector<std::pair<std::string, Term>> scope_;
    std::size_t terms_ = 0;
};

}  // namespace

Plan read_formula(const std::string& formula, bool is_truth, std::span<const Input> inputs) {
    Plan plan{.formula = formula.substr(std::min(formula.find_first_not_of(" \t"), formula.size())),
              .is_truth = is_truth};
    const rules::Source source(tr("the formula"), plan.formula);
    rules::Tree tree;
    const Node& file = rules::parse(source, tree);
    if (file.body.size() != 1 || file.body[0]->syntax != Syntax::expression) {
        source.fail({}, tr("expected one expression."));
    }
    FormulaReader reader(source, inputs);
    plan.result = reader.read(file.body[0]->kid(0));
    if (is_truth ? plan.result.type.is(Flavour::iterator) : !plan.result.type.is_number()) {
        refuse(plan.result,
               is_truth ? tr("a generator is always true") : tr("it is not always an integer"));
    }
    plan.is_beyond_ascii = plan.result.has([](const Term& term) {
        return term.form == Form::text &&
               std::ranges::any_of(term.name, [](unsigned char byte) { return byte > 0x7f; });
    });
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const Term& variable = reader.variable_of_input(i);
        if (plan.result.has([&](const Term& term) {
                return term.form == Form::variable && term.name == variable.name;
            })) {
            plan.inputs.push_back(i);
            plan.parameters.push_back(variable);
            plan.is_beyond_ascii = plan.is_beyond_ascii || inputs[i].is_beyond_ascii;
        }
    }
    return plan;
}

}  // namespace bouton::programs
