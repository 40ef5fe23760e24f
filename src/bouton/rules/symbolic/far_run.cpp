// A generator is run to its end when it is made. That is sound as long as it is used once, and
// nothing that it reads changes before then. So it may not be stored, and while one is being made
// or walked, no list and no captured variable may change.
#include "bouton/rules/symbolic/far_run.hpp"

#include <algorithm>
#include <map>

#include "bouton/rules/machine/conversion.hpp"
#include "bouton/rules/program/program.hpp"
#include "bouton/rules/symbolic/term.hpp"

namespace bouton::rules::symbolic {

namespace {

using Kind = Term::Kind;

constexpr int deepest = 200;

Term truth_of(bool truth) { return Term::of({truth ? 1 : 0}); }

Term stored(Term term) { return term.kind != Kind::lazy ? std::move(term) : throw Unfollowed(); }

/// Raises a count while it lives.
class Raise {
public:
    Raise(int& count, bool raises) : count_(count), by_(raises ? 1 : 0) { count_ += by_; }
    Raise(const Raise&) = delete;
    Raise& operator=(const Raise&) = delete;
    ~Raise() { count_ -= by_; }

private:
    int& count_;
    int by_;
};

class FarRun {
public:
    FarRun(Machine& machine, Terms& terms) : machine_(machine), terms_(terms) {}

    Term call(const Value& callee, Term::Items arguments) {
        if (callee.is(Type::builtin)) {
            return terms_.call(callee.builtin().name, arguments);
        }
        const Node& function = definition_of(callee);
        const Values& defaults = callee.as<Function>().defaults;
        if (!function.scope->captures.empty() || arguments.size() > function.kids.size()) {
            throw Unfollowed();
        }
        std::ranges::for_each(arguments, stored);
        while (arguments.size() < function.kids.size()) {
            arguments.push_back(Term::of(machine_, defaults[arguments.size()]));
        }
        return run(function, arguments);
    }

private:
    enum class Flow : std::uint8_t { on, broke, continued, returned };

    /// Of a function or a comprehension.
    struct Output {
        Term::Items items;
        Term result;
    };

    Term run(const Node& function, const Term::Items& arguments) {
        if (std::ranges::count(running_, &function) != 0 ||
            std::ranges::count(function.kids, Node::Passing::positional, &Node::passing) !=
                std::ssize(arguments)) {
            throw Unfollowed();
        }
        const Raise lazily(lazy_, function.scope->is_generator && !running_.empty());
        running_.push_back(&function);
        for (const Variable* const variable : function.scope->variables) {
            variables_.erase(variable);
        }
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            variables_[function.kid(i).variable] = arguments[i];
        }
        Output output;
        execute(function.body, output);
        running_.pop_back();
        return function.scope->is_generator ? Term::of(Kind::lazy, std::move(output.items))
                                            : std::move(output.result);
    }

    Flow execute(const std::vector<Node*>& block, Output& output) {
        const Raise deeper(depth_, true);
        for (const Node* const statement : block) {
            if (const Flow flow = execute(*statement, output); flow != Flow::on) {
                return flow;
            }
        }
        return Flow::on;
    }

    Flow execute(const Node& node, Output& output) {
        switch (node.syntax) {
            case Syntax::expression:
                if (node.kid(0).syntax != Syntax::text) {
                    evaluate(node.kid(0));
                }
                break;
            case Syntax::assign: {
                const Term value = evaluate(node.kid(0));
                std::for_each(node.kids.begin() + 1, node.kids.end(),
                              [&](const Node* target) { assign(*target, value); });
                break;
            }
            case Syntax::augment: assign(node.kid(0), binary(node)); break;
            case Syntax::check: return test(node.kid(0)) ? Flow::on : throw Unfollowed();
            case Syntax::branch:
                return execute(test(node.kid(0)) ? node.body : node.otherwise, output);
            case Syntax::loop_while:
            case Syntax::loop_for: return loop(node, output);
            case Syntax::loop_break: return Flow::broke;
            case Syntax::loop_continue: return Flow::continued;
            case Syntax::give_back:
                output.result = node.kids[0] != nullptr ? evaluate(node.kid(0)) : Term();
                return Flow::returned;
            case Syntax::yield:
            case Syntax::collect: output.items.push_back(stored(evaluate(node.kid(0)))); break;
            default: throw Unfollowed();
        }
        return Flow::on;
    }

    Flow loop(const Node& node, Output& output) {
        Flow flow = Flow::on;
        const auto goes_on = [&] {
            flow = execute(node.body, output);
            return flow == Flow::on || flow == Flow::continued;
        };
        if (node.syntax == Syntax::loop_while) {
            while (test(node.kid(0)) && goes_on()) {
            }
        } else {
            const Term iterable = evaluate(node.kid(1));
            const Raise lazily(lazy_, iterable.kind == Kind::lazy);
            terms_.for_each(iterable, [&](const Term& item) {
                assign(node.kid(0), item);
                return goes_on();
            });
        }
        if (flow == Flow::broke || flow == Flow::returned) {
            return flow == Flow::broke ? Flow::on : flow;
        }
        return execute(node.otherwise, output);
    }

    void assign(const Node& target, const Term& value) {
        if (target.syntax == Syntax::tuple || target.syntax == Syntax::list) {
            const Term::Items items = terms_.all_of(value);
            for (std::size_t i = 0; i < items.size(); ++i) {
                assign(items.size() == target.kids.size() ? target.kid(i) : throw Unfollowed(),
                       items[i]);
            }
        } else if (target.syntax == Syntax::name && !target.variable->global &&
                   (lazy_ == 0 || !target.variable->captured)) {
            variables_[target.variable] = stored(value);
        } else {
            throw Unfollowed();
        }
    }

    bool test(const Node& node) { return terms_.is_true(evaluate(node)); }

    Term binary(const Node& node) {
        const Term left = evaluate(node.kid(0));
        return Term::of(combine(node.ops[0], left.number(), evaluate(node.kid(1)).number()));
    }

    Term::Items evaluate_all(std::span<Node* const> nodes) {
        Term::Items items;
        for (const Node* const node : nodes) {
            items.push_back(evaluate(*node));
        }
        return items;
    }

    Term evaluate(const Node& node) {
        const Raise deeper(depth_, true);
        terms_.step();
        if (depth_ > deepest) {
            throw Unfollowed();
        }
        switch (node.syntax) {
            case Syntax::boolean:
            case Syntax::integer: return Term::of({node.number});
            case Syntax::name: return look_up(node);
            case Syntax::tuple:
            case Syntax::list:
            case Syntax::set: return container(node.syntax, evaluate_all(node.kids));
            case Syntax::unary: return unary(node.ops[0], evaluate(node.kid(0)));
            case Syntax::binary: return binary(node);
            case Syntax::logical_and:
            case Syntax::logical_or: {
                Term left = evaluate(node.kid(0));
                return terms_.is_true(left) == (node.syntax == Syntax::logical_or)
                           ? left
                           : evaluate(node.kid(1));
            }
            case Syntax::comparison: return truth_of(compare(node));
            case Syntax::conditional: return evaluate(node.kid(test(node.kid(0)) ? 1 : 2));
            case Syntax::call: return call(node);
            case Syntax::subscript: {
                const Term::Items both = evaluate_all(node.kids);
                return terms_.item(both[0], both[1]);
            }
            case Syntax::comprehension: {
                Output output;
                execute(node.body, output);
                return container(node.kid(0).syntax, std::move(output.items));
            }
            case Syntax::generator: return run(node.kid(1), {evaluate(node.kid(0))});
            default: throw Unfollowed();
        }
    }

    static Term container(Syntax syntax, Term::Items items) {
        std::ranges::for_each(items, stored);
        switch (syntax) {
            case Syntax::tuple: return Term::of(Kind::fixed, std::move(items));
            case Syntax::list: return Term::of(Kind::list, std::move(items));
            case Syntax::set: return Term::of(Kind::set, std::move(items));
            default: throw Unfollowed();
        }
    }

    Term look_up(const Node& node) {
        if (node.variable == nullptr) {
            return Term::of(machine_, builtin_named(node.name));
        }
        auto found = variables_.find(node.variable);
        if (found == variables_.end() && node.variable->global) {
            found = variables_
                        .emplace(node.variable, Term::of(machine_, machine_.global(*node.variable)))
                        .first;
        }
        return found != variables_.end() ? found->second : throw Unfollowed();
    }

    Term unary(Operator op, const Term& operand) {
        if (op == Operator::logical_not) {
            return truth_of(!terms_.is_true(operand));
        }
        return Term::of(combine(op == Operator::plus ? Operator::add : Operator::subtract,
                                {op == Operator::invert ? -1 : 0}, operand.number()));
    }

    bool compare(const Node& node) {
        Term left = evaluate(node.kid(0));
        for (std::size_t i = 0; i < node.ops.size(); ++i) {
            Term right = evaluate(node.kid(i + 1));
            if (!terms_.holds(node.ops[i], left, right)) {
                return false;
            }
            left = std::move(right);
        }
        return true;
    }

    Term call(const Node& node) {
        const Node& callee = node.kid(0);
        const Term object = evaluate(callee.syntax == Syntax::attribute ? callee.kid(0) : callee);
        Term::Items arguments = evaluate_all(std::span(node.kids).subspan(1));
        if (callee.syntax != Syntax::attribute) {
            return call(object.kind == Kind::callable ? object.value : throw Unfollowed(),
                        std::move(arguments));
        }
        if (arguments.size() == 1 && callee.name == "append" && object.kind == Kind::list &&
            lazy_ == 0) {
            object.items->push_back(Term::of(arguments[0].number()));
            return {};
        }
        if (arguments.size() == 1 && callee.name == "index") {
            const Term::Items items = terms_.all_of(object);
            for (std::size_t i = 0; i < items.size(); ++i) {
                if (terms_.holds(Operator::equal, items[i], arguments[0])) {
                    return Term::of({i});
                }
            }
        }
        throw Unfollowed();
    }

    Machine& machine_;
    Terms& terms_;
    std::map<const Variable*, Term> variables_;
    std::vector<const Node*> running_;
    int lazy_ = 0;
    int depth_ = 0;
};

}  // namespace

std::optional<FarResult> run_far(Machine& machine, const Value& function,
                                 std::span<const FarArgument> arguments, const Integer& farthest) {
    try {
        Term::Items given;
        for (const FarArgument& argument : arguments) {
            const Line* const line = std::get_if<Line>(&argument);
            given.push_back(
                line != nullptr
                    ? Term::of(*line)
                    : Term::of(machine, value_of(machine.heap(), std::get<Literal>(argument))));
        }
        Terms terms(machine.heap().budget(), farthest);
        const Term term = FarRun(machine, terms).call(function, std::move(given));
        FarResult result{.is_number = term.kind == Kind::number};
        for (const Term& item : result.is_number ? Term::Items{term} : terms.all_of(term)) {
            result.lines.push_back(item.number());
        }
        result.from = terms.from();
        return result;
    } catch (const Unfollowed&) {
        return std::nullopt;
    }
}

}  // namespace bouton::rules::symbolic
