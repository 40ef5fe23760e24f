// A generator is run to its end when it is made. That is sound as long as it is used once, and
// nothing that it reads changes before then. So it may not be stored, and while one is being made
// or walked, no list and no captured variable may change.
#include "bouton/rules/symbolic/far_run.hpp"

#include "bouton/rules/machine/conversion.hpp"
#include "bouton/rules/machine/iteration.hpp"
#include "bouton/rules/program/program.hpp"

namespace bouton::rules::symbolic {

namespace {

// The values of a symbolic run, and the built-in functions on them. All throw Unfollowed.

struct Term {
    enum class Kind : std::uint8_t {
        none,
        number,    ///< A bool too.
        fixed,     ///< A tuple, or a list that the run did not make.
        list,      ///< The only kind that may change.
        set,       ///< Without repeats.
        range,     ///< Its items are the start, the stop and the step.
        lazy,      ///< An iterator, whose items were worked out early.
        callable,  ///< `value`.
    };
    using Items = std::vector<Term>;

    Kind kind = Kind::none;
    Line line;
    std::shared_ptr<Items> items;
    Value value;

    static Term of(Line line) { return {.kind = Kind::number, .line = std::move(line)}; }
    static Term of(Kind kind, Items items);
    static Term of(Machine& machine, const Value& value, int depth = 0);

    const Line& number() const;
    const Integer& constant() const;
};

/// It counts the steps of a run, and gives up after a few million.
class Terms {
public:
    Terms(Budget& budget, Integer farthest) : budget_(budget), horizon_(std::move(farthest)) {}

    const Integer& from() const { return horizon_.from(); }
    void step();

    bool is_true(const Term& term);
    bool holds(Operator op, const Term& a, const Term& b);
    Term item(const Term& sequence, const Term& index);
    Term call(std::string_view builtin, std::span<const Term> arguments);

    /// Calls `visit` on each item until it returns false. A list may grow meanwhile.
    template <class Visit>
    void for_each(const Term& iterable, Visit visit) {
        for (std::size_t i = 0;; ++i) {
            if (const std::optional<Term> next = item_at(iterable, i); !next || !visit(*next)) {
                return;
            }
        }
    }
    Term::Items all_of(const Term& iterable);

private:
    std::optional<Term> item_at(const Term& iterable, std::size_t index);
    Term fold(std::string_view builtin, Term::Items items);

    Budget& budget_;
    Horizon horizon_;
    std::uint64_t steps_ = 0;
};

using Kind = Term::Kind;

constexpr std::uint64_t most_steps = 1 << 21;
constexpr std::size_t most_items = 1 << 17;

Term Term::of(Kind kind, Items items) {
    if (kind == Kind::set) {
        // With one slope, two numbers are equal for every q or for none.
        if (std::ranges::any_of(items, [&](const Term& item) {
                return item.number().slope != items[0].number().slope;
            })) {
            throw Unfollowed();
        }
        const auto offset = [](const Term& item) { return item.line.offset; };
        std::ranges::sort(items, {}, offset);
        items.erase(std::ranges::unique(items, {}, offset).begin(), items.end());
    }
    return {.kind = kind, .items = std::make_shared<Items>(std::move(items))};
}

Term Term::of(Machine& machine, const Value& value, int depth) {
    if (value.is_number()) {
        return of({integer_of(value)});
    }
    if (value.is(Type::builtin) || value.is(Type::function)) {
        return {.kind = Kind::callable, .value = value};
    }
    if (!value.is_between(Type::tuple, Type::frozenset) || depth > 1) {
        throw Unfollowed();
    }
    Items items;
    for_each_item(machine, value, [&](const Value& item) {
        items.push_back(of(machine, item, depth + 1));
        return items.size() < most_items ? true : throw Unfollowed();
    });
    return of(value.is_set() ? Kind::set : Kind::fixed, std::move(items));
}

const Line& Term::number() const { return kind == Kind::number ? line : throw Unfollowed(); }

const Integer& Term::constant() const {
    return number().slope == 0 ? line.offset : throw Unfollowed();
}

void Terms::step() {
    budget_.tick();
    if (++steps_ > most_steps) {
        throw Unfollowed();
    }
}

bool Terms::is_true(const Term& term) {
    if (term.kind == Kind::number) {
        return horizon_.compare(term.line, {}) != 0;
    }
    return term.kind == Kind::lazy || item_at(term, 0).has_value();
}

bool Terms::holds(Operator op, const Term& a, const Term& b) {
    if (op == Operator::in || op == Operator::not_in) {
        bool found = false;
        for_each(b, [&](const Term& item) {
            found = holds(Operator::equal, a, item);
            return !found;
        });
        return found == (op == Operator::in);
    }
    const int sign = horizon_.compare(a.number(), b.number());
    switch (op) {
        case Operator::equal: return sign == 0;
        case Operator::unequal: return sign != 0;
        case Operator::less: return sign < 0;
        case Operator::at_most: return sign <= 0;
        case Operator::greater: return sign > 0;
        case Operator::at_least: return sign >= 0;
        default: throw Unfollowed();
    }
}

std::optional<Term> Terms::item_at(const Term& iterable, std::size_t index) {
    step();
    if (!iterable.items || index > most_items) {
        throw Unfollowed();
    }
    const Term::Items& items = *iterable.items;
    if (iterable.kind != Kind::range) {
        return index < items.size() ? std::optional(items[index]) : std::nullopt;
    }
    Line next = combine(Operator::add, items[0].line, {items[2].constant() * index});
    if (horizon_.compare(items[1].line, next) != items[2].constant().sign()) {
        return std::nullopt;
    }
    return Term::of(std::move(next));
}

Term::Items Terms::all_of(const Term& iterable) {
    Term::Items items;
    for_each(iterable, [&](const Term& item) {
        items.push_back(item);
        return true;
    });
    return items;
}

Term Terms::item(const Term& sequence, const Term& index) {
    if (sequence.kind != Kind::fixed && sequence.kind != Kind::list) {
        throw Unfollowed();
    }
    const Integer place = index.constant() + (index.constant() < 0 ? sequence.items->size() : 0);
    if (place < 0 || place >= sequence.items->size()) {
        throw Unfollowed();
    }
    step();
    return (*sequence.items)[static_cast<std::size_t>(place.small())];
}

Term Terms::call(std::string_view builtin, std::span<const Term> arguments) {
    if (builtin == "range" && !arguments.empty() && arguments.size() <= 3) {
        const Term stride = arguments.size() == 3 ? arguments[2] : Term::of({1});
        if (stride.constant() == 0) {
            throw Unfollowed();
        }
        return Term::of(Kind::range,
                        {Term::of(arguments.size() > 1 ? arguments[0].number() : Line()),
                         Term::of(arguments[arguments.size() > 1 ? 1 : 0].number()), stride});
    }
    if (arguments.size() > 1 && (builtin == "min" || builtin == "max")) {
        return fold(builtin, {arguments.begin(), arguments.end()});
    }
    if (arguments.size() > 1 || (arguments.empty() && builtin != "list")) {
        throw Unfollowed();
    }
    if (builtin == "bool") {
        return Term::of({is_true(arguments[0]) ? 1 : 0});
    }
    if (builtin == "int" || builtin == "abs") {
        const Line& number = arguments[0].number();
        return Term::of(combine(Operator::multiply, number,
                                {builtin == "int" ? 1 : horizon_.compare(number, {})}));
    }
    return fold(builtin, arguments.empty() ? Term::Items() : all_of(arguments[0]));
}

Term Terms::fold(std::string_view builtin, Term::Items items) {
    const auto less = [&](const Term& a, const Term& b) { return holds(Operator::less, a, b); };
    const auto truth = [&](const Term& item) { return is_true(item); };
    if (builtin == "len") {
        return Term::of({items.size()});
    }
    if (builtin == "any" || builtin == "all") {
        const bool result = builtin == "any" ? std::ranges::any_of(items, truth)
                                             : std::ranges::all_of(items, truth);
        return Term::of({result ? 1 : 0});
    }
    if ((builtin == "min" || builtin == "max") && !items.empty()) {
        return builtin == "min" ? std::ranges::min(items, less) : std::ranges::max(items, less);
    }
    if (builtin == "sum") {
        Line sum;
        for (const Term& item : items) {
            sum = combine(Operator::add, sum, item.number());
        }
        return Term::of(std::move(sum));
    }
    if (builtin == "sorted") {
        std::ranges::sort(items, less);
    } else if (builtin == "reversed") {
        std::ranges::reverse(items);
        return Term::of(Kind::lazy, std::move(items));
    } else if (builtin == "set" || builtin == "frozenset") {
        return Term::of(Kind::set, std::move(items));
    } else if (builtin != "list" && builtin != "tuple") {
        throw Unfollowed();
    }
    return Term::of(builtin == "tuple" ? Kind::fixed : Kind::list, std::move(items));
}

using Kind = Term::Kind;

constexpr int deepest = 200;

Term truth_of(bool truth) { return Term::of({truth ? 1 : 0}); }

Term stored(Term term) { return term.kind != Kind::lazy ? std::move(term) : throw Unfollowed(); }

/// Raises a count while it lives.
class Raise : public Pinned {
public:
    Raise(int& count, bool raises) : count_(count), by_(raises ? 1 : 0) { count_ += by_; }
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
