#include "bouton/rules/program/field_use.hpp"

#include <algorithm>
#include <map>

#include "bouton/base/mapped.hpp"
#include "bouton/rules/program/program.hpp"

namespace bouton::rules {

namespace {

using SketchKind = Sketch::Kind;
using Sketches = std::vector<Sketch>;

// Past these, a call is no longer followed into its function.
constexpr std::size_t most_followed_nodes = 100'000;
constexpr std::uint32_t most_followed_height = 1000;

bool is_one_of(std::string_view name, std::string_view names) {
    return names.find(" " + std::string(name) + " ") != std::string_view::npos;
}

Sketch a_number() { return Sketch::of(SketchKind::number); }
Sketch a_text() { return Sketch::of(SketchKind::text); }
Sketch row_of(Sketch item) { return Sketch::of(SketchKind::row, {std::move(item)}); }

/// Goes once through each function that it is led to, with a Sketch for each value.
class Follower {
public:
    explicit Follower(Program& program) : program_(program) {}

    Clues clues;

    /// Hands a position to each function that takes one.
    void play(const Sketch& position) {
        const std::size_t count = program_.fields().size();
        const Sketches fields = count == 1 ? Sketches{position} : unpacked(position, count);
        for (const Player mover : {Player::left, Player::right}) {
            const Sketch moves = call(Sketch::of(program_.moves(mover)), fields);
            if (moves.is_row()) {
                clues.match(position, clues.item_of(moves));
            }
        }
        for (const Query query : {Query::result, Query::hint_order, Query::hint_bounds}) {
            call(Sketch::of(program_.function(query)), fields);
        }
        call(Sketch::of(program_.canonical()), fields);
    }

    Sketch call(const Sketch& callee, const Sketches& arguments) {
        if (callee.function == nullptr) {
            return call_library(callee.name, arguments);
        }
        const auto& parameters = callee.function->kids;
        for (std::size_t i = 0; i < parameters.size() && i < arguments.size(); ++i) {
            const bool takes_rest = parameters[i]->passing == Node::Passing::rest;
            const Sketches rest(arguments.begin() + static_cast<std::ptrdiff_t>(i),
                                arguments.end());
            held_[parameters[i]->variable] =
                takes_rest ? Sketch::of(SketchKind::row, rest) : arguments[i];
            if (takes_rest) {
                break;
            }
        }
        const bool may_follow = nodes_ < most_followed_nodes && height_ < most_followed_height &&
                                std::ranges::count(running_, callee.function) == 0;
        return may_follow ? run(*callee.function) : Sketch();
    }

private:
    Sketch run(const Node& function) {
        running_.push_back(&function);
        height_ += function.height;
        Sketch outer = std::exchange(given_, {});
        statements(function.body);
        height_ -= function.height;
        running_.pop_back();
        std::swap(outer, given_);
        return function.scope->is_generator ? row_of(std::move(outer)) : outer;
    }

    void statements(const std::vector<Node*>& block) {
        for (const Node* const node : block) {
            statement(*node);
        }
    }

    /// A block that may not run cannot make a variable lose the argument.
    void perhaps(const std::vector<Node*>& block) {
        const std::size_t before = displaced_.size();
        statements(block);
        for (; displaced_.size() > before; displaced_.pop_back()) {
            held_[displaced_.back().first] = displaced_.back().second;
        }
    }

    void statement(const Node& node) {
        switch (node.syntax) {
            case Syntax::assign: {
                const Sketch value = evaluate(node.kids[0]);
                std::for_each(node.kids.begin() + 1, node.kids.end(),
                              [&](const Node* target) { assign(*target, value); });
                return;
            }
            case Syntax::augment: return assign(node.kid(0), binary(node));
            case Syntax::loop_for:
                assign(node.kid(0), clues.item_of(evaluate(node.kids[1])));
                break;
            case Syntax::branch:
            case Syntax::loop_while: test(node.kid(0)); break;
            case Syntax::give_back:
            case Syntax::yield:
            case Syntax::collect: {
                const Sketches values = evaluate_all(node.kids);
                given_ = either(
                    given_, values.size() == 1 ? values[0] : Sketch::of(SketchKind::map, values));
                return;
            }
            default:
                for (const Node* const kid : node.kids) {
                    kid != nullptr && kid->syntax == Syntax::handler ? perhaps(kid->body)
                                                                     : void(evaluate(kid));
                }
        }
        perhaps(node.body);
        perhaps(node.otherwise);
    }

    /// A character is always true, so an item whose truth is asked is none.
    void test(const Node& node) {
        if (node.syntax == Syntax::logical_and || node.syntax == Syntax::logical_or) {
            for_each_child(node, [&](const Node& operand) { test(operand); });
        } else if (const Sketch tested = evaluate(&node); tested.depth == 1) {
            clues.as_number(tested);
        }
    }

    Sketches unpacked(const Sketch& whole, std::size_t count) {
        return whole.is(SketchKind::record) && whole.parts.size() == count
                   ? whole.parts
                   : Sketches(count, clues.item_of(whole));
    }

    void assign(const Node& target, const Sketch& value) {
        if (target.syntax == Syntax::name) {
            Sketch& held = held_[target.variable];
            if (held.is(SketchKind::followed)) {
                displaced_.emplace_back(target.variable, held);
            }
            held = value;
        } else if (target.syntax == Syntax::subscript) {
            clues.match(evaluate(&target), value);
        } else if (target.syntax == Syntax::starred) {
            assign(target.kid(0), row_of(value));
        } else {
            const Sketches items = unpacked(value, target.kids.size());
            for (std::size_t i = 0; i < items.size(); ++i) {
                assign(target.kid(i), items[i]);
            }
        }
    }

    Sketches evaluate_all(std::span<Node* const> nodes) {
        return mapped(nodes.first(std::min<std::size_t>(nodes.size(), 256)),
                      [&](const Node* const node) { return evaluate(node); });
    }

    Sketch evaluate(const Node* maybe) {
        if (maybe == nullptr) {
            return {};
        }
        const Node& node = *maybe;
        ++nodes_;
        program_.heap().budget().tick();
        switch (node.syntax) {
            case Syntax::integer:
            case Syntax::real: return a_number();
            case Syntax::text: return Sketch::of_text(node.name);
            case Syntax::name: return look_up(node);
            case Syntax::tuple:
            case Syntax::list:
            case Syntax::set: {
                const bool is_fixed =
                    node.syntax != Syntax::set &&
                    std::ranges::count(node.kids, Syntax::starred, &Node::syntax) == 0;
                return Sketch::of(is_fixed ? SketchKind::record : SketchKind::row,
                                  evaluate_all(node.kids));
            }
            case Syntax::dict: {
                Sketches entries = evaluate_all(node.kids);
                entries.resize(2);
                return Sketch::of(SketchKind::map, entries);
            }
            case Syntax::starred: return clues.item_of(evaluate(node.kids[0]));
            case Syntax::unary:
                node.ops[0] == Operator::logical_not ? test(node.kid(0))
                                                     : clues.as_number(evaluate(node.kids[0]));
                return node.ops[0] == Operator::logical_not ? Sketch() : a_number();
            case Syntax::binary: return binary(node);
            case Syntax::comparison: return comparison(node);
            case Syntax::conditional:
                test(node.kid(0));
                return clues.item_of(
                    Sketch::of(SketchKind::row, evaluate_all(std::span(node.kids).subspan(1))));
            case Syntax::logical_and:
            case Syntax::logical_or:
                return clues.item_of(Sketch::of(SketchKind::row, evaluate_all(node.kids)));
            case Syntax::named:
                assign(node.kid(0), evaluate(node.kids[1]));
                return look_up(node.kid(0));
            case Syntax::call: return call(node);
            case Syntax::subscript: return subscript(node);
            case Syntax::function:
                run(node);  // for what it captures, in case no call of it is seen
                return {.kind = SketchKind::function, .function = &node};
            case Syntax::generator:
                held_[node.kid(1).kid(0).variable] = evaluate(node.kids[0]);
                return run(node.kid(1));
            case Syntax::comprehension: {
                Sketch outer = std::exchange(given_, {});
                statements(node.body);
                std::swap(outer, given_);
                return node.kid(0).syntax == Syntax::dict ? outer : row_of(outer);
            }
            default:
                evaluate_all(node.kids);
                return node.syntax == Syntax::joined ? a_text() : Sketch();
        }
    }

    Sketch look_up(const Node& name) {
        if (name.variable == nullptr) {
            return {.kind = SketchKind::function, .name = name.name};
        }
        const auto [held, is_new] = held_.try_emplace(name.variable);
        if (is_new && name.variable->global) {
            held->second = Sketch::of(program_.machine().global(*name.variable));
        }
        return held->second;
    }

    Sketch binary(const Node& node) {
        Sketch a = evaluate(node.kids[0]);
        const Sketch b = evaluate(node.kids[1]);
        const Operator op = node.ops[0];
        const bool has_number = a.is(SketchKind::number) || b.is(SketchKind::number);
        if (op == Operator::add) {
            clues.match_strictly(a, b);
            return has_number ? a_number() : either(a, b);
        }
        if (op == Operator::multiply) {
            const Sketch& repeated =
                a.is(SketchKind::number) || b.is_row() || b.is(SketchKind::text) ? b : a;
            return repeated.depth > 0 ? Sketch() : repeated;
        }
        if (a.is(SketchKind::text)) {
            return a;
        }
        if ((op == Operator::subtract || op >= Operator::bit_and) && !has_number && a.depth == 0 &&
            b.depth == 0) {
            clues.match(a, b);  // they may be sets
            return a.is_row() || b.is_row() ? either(a, b) : Sketch();
        }
        clues.as_number(a);
        clues.as_number(b);
        return a_number();
    }

    Sketch comparison(const Node& node) {
        const Sketches operands = evaluate_all(node.kids);
        for (std::size_t i = 0; i + 1 < operands.size(); ++i) {
            const bool looks_in = node.ops[i] == Operator::in || node.ops[i] == Operator::not_in;
            clues.match(operands[i], looks_in ? clues.item_of(operands[i + 1]) : operands[i + 1]);
        }
        return {};
    }

    Sketch subscript(const Node& node) {
        const Sketch whole = evaluate(node.kids[0]);
        const Node& index = node.kid(1);
        Sketch item = clues.item_of(whole);
        if (index.syntax == Syntax::slice) {
            std::ranges::for_each(evaluate_all(index.kids),
                                  [&](const Sketch& bound) { clues.as_number(bound); });
            return whole.is_row() ? row_of(item) : whole;
        }
        const Sketch key = evaluate(&index);
        if (whole.is(SketchKind::map)) {
            clues.match(key, item);
            return whole.parts[1];
        }
        if (!whole.is(SketchKind::unknown)) {
            clues.as_number(key);
        }
        const bool is_known = whole.is(SketchKind::record) && index.syntax == Syntax::integer &&
                              index.number >= 0 && index.number < whole.parts.size();
        return is_known ? whole.parts[static_cast<std::size_t>(index.number.small())] : item;
    }

    Sketch call(const Node& node) {
        const Node& head = node.kid(0);
        const Sketch callee = evaluate(head.syntax == Syntax::attribute ? head.kids[0] : &head);
        Sketches arguments;
        for (const Node* const argument : std::span(node.kids).subspan(1)) {
            if (argument->syntax != Syntax::keyword) {
                arguments.push_back(evaluate(argument));
                continue;
            }
            const Sketch value = evaluate(argument->kids[0]);
            if (callee.function != nullptr &&
                keyword_index(*callee.function, argument->name) < callee.function->kids.size()) {
                held_[callee.function->kid(keyword_index(*callee.function, argument->name))
                          .variable] = value;
            } else if (argument->name == "key" && !arguments.empty() && callee.name != "min" &&
                       callee.name != "max") {
                call(value, {clues.item_of(arguments[0])});
            }
        }
        if (head.syntax != Syntax::attribute) {
            return call(callee, arguments);
        }
        if (head.name == "append" && head.kid(0).syntax == Syntax::name && callee.is_row() &&
            !arguments.empty()) {
            held_[head.kid(0).variable] = either(callee, row_of(arguments[0]));
        }
        return call_method(callee, head.name, arguments.empty() ? Sketch() : arguments[0]);
    }

    Sketch call_method(const Sketch& object, std::string_view name, const Sketch& argument) {
        if (name.starts_with("bit_")) {
            clues.as_number(object);
            return a_number();
        }
        if (is_one_of(name, " count index remove append add discard get ")) {
            clues.match(clues.item_of(object), argument);
            return object.is(SketchKind::map) ? object.parts[1] : a_number();
        }
        if (object.is(SketchKind::map)) {
            return row_of(name == "items" ? Sketch::of(SketchKind::record, object.parts)
                                          : object.parts[name == "values" ? 1 : 0]);
        }
        if (name == "join") {
            clues.as_text(clues.item_of(argument));
            return a_text();
        }
        if (name == "extend") {
            clues.item_of(argument);
        }
        const bool splits = is_one_of(name, " split rsplit splitlines partition rpartition ");
        const bool answers = is_one_of(name,
                                       " find rfind rindex startswith endswith isdigit isalpha "
                                       "isalnum isupper islower isspace ");
        if (splits || answers ||
            is_one_of(name,
                      " replace strip lstrip rstrip upper lower swapcase translate zfill ljust "
                      "rjust removeprefix removesuffix format ")) {
            clues.match(object,
                        either(a_text(), argument.is(SketchKind::text) ? argument : Sketch()));
            return splits ? row_of(a_text()) : answers ? Sketch() : a_text();
        }
        const Sketch item = clues.item_of(object);
        return name.starts_with("pop") ? item : object;
    }

    Sketch call_library(std::string_view name, const Sketches& arguments) {
        if (arguments.empty()) {
            return is_one_of(name, " list set ") ? row_of({}) : Sketch();
        }
        const Sketch& first = arguments[0];
        if (is_one_of(name,
                      " range abs bin divmod chr gcd lcm isqrt sqrt pow comb floor ceil log log2 "
                      "round ")) {
            std::ranges::for_each(arguments, [&](const Sketch& one) { clues.as_number(one); });
            return name == "range" || name == "divmod" ? row_of(a_number())
                   : name == "bin" || name == "chr"    ? a_text()
                                                       : a_number();
        }
        if (name == "int" || name == "ord") {
            name == "int" && arguments.size() == 1 ? clues.as_digits(first) : clues.as_text(first);
            return a_number();
        }
        if (is_one_of(name, " str repr format ")) {
            return a_text();
        }
        if (is_one_of(name, " score again split ")) {
            if (name != "split") {
                clues.as_number(first);
            }
            return arguments.back();
        }
        if ((name == "min" || name == "max") && arguments.size() > 1) {
            clues.match(first, arguments[1]);
            return either(first, arguments[1]);
        }
        return call_on_items(name, arguments);
    }

    Sketch call_on_items(std::string_view name, const Sketches& arguments) {
        const Sketch& first = arguments[0];
        if (is_one_of(name, " zip product chain zip_longest ")) {
            Sketches items;
            std::ranges::transform(arguments, std::back_inserter(items),
                                   [&](const Sketch& one) { return clues.item_of(one); });
            return name == "chain" ? Sketch::of(SketchKind::row, items)
                                   : row_of(Sketch::of(SketchKind::record, items));
        }
        if (is_one_of(name, " map filter reduce starmap takewhile dropwhile ") &&
            arguments.size() > 1) {
            const Sketch item = clues.item_of(arguments[1]);
            if (name == "reduce" && first.function == nullptr) {
                clues.as_number(item);
            }
            const Sketch made = call(first, Sketches(name == "reduce" ? 2 : 1, item));
            return name == "reduce" ? made : row_of(name == "map" ? made : item);
        }
        if (is_one_of(name, " sum prod accumulate any all ")) {
            clues.as_number(clues.item_of(first));
            return name == "accumulate" ? row_of(a_number()) : a_number();
        }
        if (is_one_of(name, " len bisect bisect_left bisect_right min max next _is_row ")) {
            const Sketch item = clues.item_of(first);
            return is_one_of(name, " min max next ") ? item : a_number();
        }
        if (is_one_of(name,
                      " list tuple set frozenset sorted reversed iter deque islice _between ")) {
            return row_of(clues.item_of(first));
        }
        if (is_one_of(name, " combinations combinations_with_replacement permutations pairwise ")) {
            return row_of(row_of(clues.item_of(first)));
        }
        if (name == "enumerate" || name == "groupby") {
            const Sketch item = clues.item_of(first);
            return row_of(Sketch::of(SketchKind::record, name == "groupby"
                                                             ? Sketches{item, row_of(item)}
                                                             : Sketches{a_number(), item}));
        }
        if (name == "Counter") {
            return Sketch::of(SketchKind::map, {clues.item_of(first), a_number()});
        }
        return name == "copy" || name == "deepcopy" ? first : Sketch();
    }

    Program& program_;
    std::map<const Variable*, Sketch> held_;
    std::vector<std::pair<const Variable*, Sketch>> displaced_;
    Sketch given_;  // what the current function or comprehension returns, yields or collects
    std::vector<const Node*> running_;
    std::size_t nodes_ = 0;
    std::uint32_t height_ = 0;
};

}  // namespace

std::vector<FieldUse> field_uses(Program& program, bool of_fields) {
    const std::size_t count =
        of_fields ? program.fields().size() : definition_of(program.start()).kids.size();
    std::vector<FieldUse> uses;
    for (std::size_t i = 0; i < count; ++i) {
        Sketches arguments(count);
        arguments[i].kind = SketchKind::followed;
        Follower follower(program);
        const Node& function =
            definition_of(of_fields ? program.moves(Player::left) : program.start());
        if (const Node::Annotation type = function.kid(i).annotation;
            type != Node::Annotation::other) {
            follower.clues.item_of(arguments[i]);
            follower.clues.match_strictly(arguments[i],
                                          type == Node::Annotation::text ? a_text() : row_of({}));
        }
        if (!of_fields) {
            follower.play(follower.call(Sketch::of(program.start()), arguments));
        } else {
            follower.play(count == 1 ? arguments[0]
                                     : Sketch{.kind = SketchKind::record, .parts = arguments});
        }
        uses.push_back(follower.clues.verdict());
    }
    return uses;
}

}  // namespace bouton::rules
