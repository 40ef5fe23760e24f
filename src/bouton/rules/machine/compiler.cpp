// Compiles one function's tree to bytecode.
#include "bouton/rules/machine/machine.hpp"

namespace bouton::rules {

namespace {

// A binary operator is cast to its instruction, so the two lists have to begin alike.
static_assert(static_cast<Op>(Operator::add) == Op::add &&
              static_cast<Op>(Operator::bit_xor) == Op::bit_xor);

using Operand = std::int32_t;
using Block = std::vector<Node*>;
using Jumps = std::vector<std::size_t>;  // instructions that wait for their target

bool has_star(std::span<Node* const> nodes) {
    return std::ranges::count(nodes, Syntax::starred, &Node::syntax) > 0;
}

class Compiler {
public:
    Compiler(Code& code, Machine& machine) : code_(code), machine_(machine) {}

    void function() {
        const Node& node = *code_.function;
        for (const auto* const variables : {&node.scope->variables, &node.scope->captures}) {
            for (const Variable* const variable : *variables) {
                registers_[variable] = temporary();
            }
        }
        code_.plain_parameters = static_cast<std::size_t>(
            std::ranges::count(node.kids, Node::Passing::positional, &Node::passing));
        make_cells(node.scope->variables, node, false);
        statements(node.body);
        emit(node, {.code = Op::give_back, .a = constant(Value::none())});
    }

private:
    struct Loop {
        std::size_t start;
        Jumps breaks;
        std::size_t cleanups;  // those that are open around the loop
    };
    /// A `finally` is compiled once. Each way into it says in a register where to go on afterwards.
    struct Cleanup {
        Operand way_back;
        Operand pending;  // the exception, or what is being returned
        Jumps entries;
    };

    Operand temporary(std::size_t count = 1) {
        top_ += count;
        code_.registers = std::max(code_.registers, top_);
        return static_cast<Operand>(top_ - count);
    }

    Operand constant(const Value& value) {
        code_.constants.push_back(value);
        return ~static_cast<Operand>(code_.constants.size() - 1);
    }

    std::size_t emit(const Node& origin, Instruction instruction) {
        machine_.heap().budget().tick();
        code_.instructions.push_back(instruction);
        code_.origins.push_back(&origin);
        return code_.instructions.size() - 1;
    }

    void land(const Jumps& jumps) {
        for (const std::size_t jump : jumps) {
            code_.instructions[jump].c = static_cast<Operand>(code_.instructions.size());
        }
    }

    void make_cells(const std::vector<Variable*>& variables, const Node& origin, bool fresh) {
        for (const Variable* const variable : variables) {
            if (variable->captured) {
                emit(origin, {.code = Op::make_cell,
                              .a = registers_[variable],
                              .b = fresh ? constant({}) : registers_[variable]});
            }
        }
    }

    static bool is_in_register(const Node& node) {
        return node.syntax == Syntax::name && node.variable != nullptr && !node.variable->global &&
               !node.variable->captured;
    }

    /// Where the value of an expression can be read, until the temporaries are given back.
    Operand operand(const Node* node) {
        switch (node == nullptr ? Syntax::none : node->syntax) {
            case Syntax::none: return constant(Value::none());
            case Syntax::boolean: return constant(Value::boolean(node->number != 0));
            case Syntax::integer: return constant(make_integer(machine_.heap(), node->number));
            case Syntax::real:
                return constant(Value::real(std::bit_cast<double>(node->number.small())));
            case Syntax::text: return constant(make_text(machine_.heap(), node->name));
            default: break;
        }
        if (node->syntax == Syntax::name && node->variable == nullptr) {
            return constant(builtin_named(node->name));
        }
        if (is_in_register(*node) && !node->variable->unsteady) {
            check(*node);
            return registers_[node->variable];
        }
        const Operand result = temporary();
        into(result, *node);
        return result;
    }

    void check(const Node& name) {
        if (name.doubtful) {
            emit(name, {.code = Op::check, .a = registers_[name.variable]});
        }
    }

    /// Evaluates them into a run of registers.
    Operand in_a_row(std::span<Node* const> nodes, const Node& origin) {
        const Operand first = temporary(nodes.size());
        Operand next = first;
        for (const Node* const node : nodes) {
            if (node == nullptr) {
                emit(origin, {.code = Op::move, .a = next++, .b = operand(nullptr)});
            } else {
                into(next++, node->syntax == Syntax::keyword ? node->kid(0) : *node);
            }
        }
        return first;
    }

    void into(Operand result, const Node& node) {
        const std::size_t top = top_;
        evaluate(result, node);
        top_ = top;
    }

    void evaluate(Operand result, const Node& node) {
        const auto kid = [&](std::size_t index) { return operand(node.kids[index]); };
        switch (node.syntax) {
            case Syntax::name: return load(result, node);
            case Syntax::tuple: return container(result, Type::tuple, node.kids, node);
            case Syntax::list: return container(result, Type::list, node.kids, node);
            case Syntax::set: return container(result, Type::set, node.kids, node);
            case Syntax::dict: return dictionary(result, node);
            case Syntax::unary:
                emit(node, {.code = Op::unary, .op = node.ops[0], .a = result, .b = kid(0)});
                return;
            case Syntax::binary:
                emit(node,
                     {.code = static_cast<Op>(node.ops[0]), .a = result, .b = kid(0), .c = kid(1)});
                return;
            case Syntax::logical_and:
            case Syntax::logical_or: {
                into(result, node.kid(0));
                const std::size_t done = emit(
                    node,
                    {.code = Op::jump_if, .flag = node.syntax == Syntax::logical_or, .a = result});
                into(result, node.kid(1));
                return land({done});
            }
            case Syntax::comparison: return comparison(result, node);
            case Syntax::conditional:
                return choose(
                    node, [&] { into(result, node.kid(1)); }, [&] { into(result, node.kid(2)); });
            case Syntax::named: into(result, node.kid(1)); return store(node.kid(0), result);
            case Syntax::call: return call(result, node);
            case Syntax::attribute:
                emit(node, {.code = Op::get_attribute,
                            .a = result,
                            .b = kid(0),
                            .c = machine_.method_number(node.name)});
                return;
            case Syntax::subscript: return get(result, node, kid(0), std::nullopt);
            case Syntax::function: return closure(result, node);
            case Syntax::comprehension:
                into(result, node.kid(0));
                make_cells(node.locals, node, true);
                collectors_.push_back(result);
                statements(node.body);
                return collectors_.pop_back();
            case Syntax::generator: {
                const Operand callee = in_a_row(Block{node.kids[1], node.kids[0]}, node);
                emit(node.kid(0), {.code = Op::iterate, .a = callee + 1, .b = callee + 1});
                emit(node, {.code = Op::call, .a = result, .b = callee, .c = 1});
                return;
            }
            case Syntax::formatted:
            case Syntax::joined: return interpolate(result, node);
            default: emit(node, {.code = Op::move, .a = result, .b = operand(&node)});
        }
    }

    void load(Operand result, const Node& node) {
        if (node.variable == nullptr) {
            emit(node, {.code = Op::move, .a = result, .b = operand(&node)});
        } else if (node.variable->global) {
            emit(node, {.code = Op::get_global,
                        .a = result,
                        .b = static_cast<Operand>(node.variable->slot)});
        } else if (node.variable->captured) {
            emit(node, {.code = Op::get_cell, .a = result, .b = registers_[node.variable]});
        } else {
            check(node);
            emit(node, {.code = Op::move, .a = result, .b = registers_[node.variable]});
        }
    }

    void container(Operand result, Type type, std::span<Node* const> items, const Node& origin) {
        const auto count = static_cast<Operand>(items.size());
        if (!has_star(items) && type != Type::set) {
            emit(origin, {.code = Op::build,
                          .type = type,
                          .a = result,
                          .b = in_a_row(items, origin),
                          .c = count});
            return;
        }
        emit(origin, {.code = Op::build, .type = type, .a = result});
        for (const Node* const item : items) {
            const std::size_t top = top_;
            const bool starred = item->syntax == Syntax::starred;
            emit(*item, {.code = Op::add_item,
                         .flag = starred,
                         .a = result,
                         .b = operand(starred ? item->kids[0] : item)});
            top_ = top;
        }
    }

    void dictionary(Operand result, const Node& node) {
        emit(node, {.code = Op::build, .type = Type::dict, .a = result});
        for (std::size_t i = 0; i < node.kids.size(); i += 2) {
            const std::size_t top = top_;
            if (node.kids[i] == nullptr) {
                emit(node, {.code = Op::add_item,
                            .flag = true,
                            .a = result,
                            .b = operand(node.kids[i + 1])});
            } else {
                emit(node.kid(i), {.code = Op::set_item,
                                   .a = result,
                                   .b = operand(node.kids[i]),
                                   .c = operand(node.kids[i + 1])});
            }
            top_ = top;
        }
    }

    void comparison(Operand result, const Node& node) {
        Jumps done;
        Operand left = operand(node.kids[0]);
        for (std::size_t i = 0; i < node.ops.size(); ++i) {
            const Operand right = operand(node.kids[i + 1]);
            emit(node, {.code = Op::compare,
                        .op = node.ops[i],
                        .a = result,
                        .b = std::exchange(left, right),
                        .c = right});
            if (i + 1 < node.ops.size()) {
                done.push_back(emit(node, {.code = Op::jump_if, .a = result}));
            }
        }
        land(done);
    }

    /// Adds to `jumps` the ones that are taken when the truth of `node` is `truth`.
    void jump_if(const Node& node, bool truth, Jumps& jumps) {
        const std::size_t top = top_;
        if (node.syntax == Syntax::unary && node.ops[0] == Operator::logical_not) {
            jump_if(node.kid(0), !truth, jumps);
        } else if (node.syntax == Syntax::logical_and || node.syntax == Syntax::logical_or) {
            const bool deciding = node.syntax == Syntax::logical_or;
            Jumps past;
            jump_if(node.kid(0), deciding, deciding == truth ? jumps : past);
            jump_if(node.kid(1), truth, jumps);
            land(past);
        } else if (node.syntax == Syntax::comparison && node.ops.size() == 1) {
            jumps.push_back(emit(node, {.code = Op::jump_compare,
                                        .flag = truth,
                                        .op = node.ops[0],
                                        .a = operand(node.kids[0]),
                                        .b = operand(node.kids[1])}));
        } else {
            jumps.push_back(emit(node, {.code = Op::jump_if, .flag = truth, .a = operand(&node)}));
        }
        top_ = top;
    }

    template <class Then, class Otherwise>
    void choose(const Node& node, Then then, Otherwise otherwise) {
        Jumps failed;
        jump_if(node.kid(0), false, failed);
        then();
        const bool two_ways = node.syntax == Syntax::conditional || !node.otherwise.empty();
        const Jumps done = two_ways ? Jumps{emit(node, {.code = Op::jump})} : Jumps();
        land(failed);
        otherwise();
        land(done);
    }

    void call(Operand result, const Node& node) {
        const auto arguments = std::span(node.kids).subspan(1);
        const auto plain =
            arguments.first(arguments.size() - static_cast<std::size_t>(std::ranges::count(
                                                   arguments, Syntax::keyword, &Node::syntax)));
        std::vector<std::string> names;
        std::ranges::transform(arguments.subspan(plain.size()), std::back_inserter(names),
                               &Node::name);
        if (has_star(plain) || std::ranges::count(names, "") > 0) {
            const Operand callee = temporary(3);
            into(callee, node.kid(0));
            container(callee + 1, Type::list, plain, node);
            emit(node, {.code = Op::build, .type = Type::dict, .a = callee + 2});
            for (const Node* const keyword : arguments.subspan(plain.size())) {
                const Operand value = operand(keyword->kids[0]);
                emit(*keyword,
                     keyword->name.empty()
                         ? Instruction{.code = Op::add_item,
                                       .flag = true,
                                       .a = callee + 2,
                                       .b = value}
                         : Instruction{.code = Op::set_item,
                                       .a = callee + 2,
                                       .b = constant(make_text(machine_.heap(), keyword->name)),
                                       .c = value});
            }
            emit(node, {.code = Op::call_spread, .a = result, .b = callee});
            return;
        }
        const auto keywords = static_cast<std::uint32_t>(names.empty() ? 0 : code_.keywords.size());
        if (!names.empty()) {
            code_.keywords.push_back(std::move(names));
        }
        Block row = node.kids;
        const bool is_method = node.kid(0).syntax == Syntax::attribute;
        const Operand first = is_method ? temporary() : static_cast<Operand>(top_);
        if (is_method) {
            emit(node, {.code = Op::move,
                        .a = first,
                        .b = constant(Value::integer(machine_.method_number(node.kid(0).name)))});
            row[0] = node.kid(0).kids[0];
        }
        in_a_row(row, node);
        emit(node, {.code = is_method ? Op::call_method : Op::call,
                    .extra = keywords,
                    .a = result,
                    .b = first,
                    .c = static_cast<Operand>(arguments.size() + (is_method ? 1 : 0))});
    }

    void closure(Operand result, const Node& node) {
        const auto first = static_cast<Operand>(top_);
        for (const Node* const parameter : node.kids) {
            const Operand fallback = temporary();
            if (parameter->kids[0] == nullptr) {
                emit(node, {.code = Op::move, .a = fallback, .b = constant({})});
            } else {
                into(fallback, parameter->kid(0));
            }
        }
        for (const Variable* const variable : node.scope->captures) {
            emit(node, {.code = Op::move, .a = temporary(), .b = registers_[variable]});
        }
        code_.inner.push_back(&machine_.code_for(node));
        emit(node, {.code = Op::make_function,
                    .a = result,
                    .b = first,
                    .c = static_cast<Operand>(code_.inner.size() - 1)});
    }

    /// An f-string is "".join() of its pieces, and each value in it is a call of format().
    void interpolate(Operand result, const Node& node) {
        const Operand callee = temporary(3);
        if (node.syntax == Syntax::joined) {
            emit(node, {.code = Op::move,
                        .a = callee,
                        .b = constant(Value::integer(machine_.method_number("join")))});
            emit(node, {.code = Op::move,
                        .a = callee + 1,
                        .b = constant(make_text(machine_.heap(), U""))});
            container(callee + 2, Type::list, node.kids, node);
        } else {
            into(callee + 1, node.kid(0));
            if (!node.name.empty()) {
                emit(node, {.code = Op::move,
                            .a = callee,
                            .b = constant(builtin_named(node.name == "s" ? "str" : "repr"))});
                emit(node, {.code = Op::call, .a = callee + 1, .b = callee, .c = 1});
            }
            emit(node, {.code = Op::move, .a = callee, .b = constant(machine_.library("format"))});
            into(callee + 2, node.kid(1));
        }
        emit(node, {.code = node.syntax == Syntax::joined ? Op::call_method : Op::call,
                    .a = result,
                    .b = callee,
                    .c = 2});
    }

    Operand index_of(const Node& subscript) {
        const Node& index = subscript.kid(1);
        return index.syntax == Syntax::slice ? in_a_row(index.kids, index) : operand(&index);
    }

    void get(Operand result, const Node& subscript, Operand container,
             std::optional<Operand> index) {
        const Op code = subscript.kid(1).syntax == Syntax::slice ? Op::get_slice : Op::get_item;
        emit(
            subscript,
            {.code = code, .a = result, .b = container, .c = index ? *index : index_of(subscript)});
    }

    void put(const Node& subscript, Operand container, Operand index, Operand value) {
        const Op code = subscript.kid(1).syntax == Syntax::slice ? Op::set_slice : Op::set_item;
        emit(subscript, {.code = code, .a = container, .b = index, .c = value});
    }

    void store(const Node& target, Operand value) {
        if (target.syntax == Syntax::subscript) {
            const Operand container = operand(target.kids[0]);
            put(target, container, index_of(target), value);
        } else if (target.syntax != Syntax::name) {
            const Operand first = temporary(target.kids.size());
            const auto star = std::ranges::find(target.kids, Syntax::starred, &Node::syntax);
            emit(target, {.code = star == target.kids.end() ? Op::unpack : Op::unpack_star,
                          .extra = static_cast<std::uint32_t>(star - target.kids.begin()),
                          .a = first,
                          .b = value,
                          .c = static_cast<Operand>(target.kids.size())});
            store_each(target, first);
        } else if (target.variable->global) {
            emit(target, {.code = Op::set_global,
                          .a = static_cast<Operand>(target.variable->slot),
                          .b = value});
        } else {
            emit(target, {.code = target.variable->captured ? Op::set_cell : Op::move,
                          .a = registers_[target.variable],
                          .b = value});
        }
    }

    void store_each(const Node& targets, Operand first) {
        for (const Node* const target : targets.kids) {
            store(target->syntax == Syntax::starred ? target->kid(0) : *target, first++);
        }
    }

    void assign(const Node& node) {
        const Node& value = node.kid(0);
        const Node& target = node.kid(1);
        const bool writes_once = value.syntax == Syntax::binary || value.syntax == Syntax::call ||
                                 value.syntax == Syntax::subscript;
        if (node.kids.size() == 2 && is_in_register(target) && writes_once) {
            into(registers_[target.variable], value);
        } else if (node.kids.size() == 2 && target.syntax == Syntax::tuple &&
                   value.syntax == Syntax::tuple && target.kids.size() == value.kids.size() &&
                   !has_star(target.kids) && !has_star(value.kids)) {
            store_each(target, in_a_row(value.kids, node));
        } else {
            const Operand result = in_a_row(std::span(node.kids).first(1), node);
            std::for_each(node.kids.begin() + 1, node.kids.end(),
                          [&](const Node* each) { store(*each, result); });
        }
    }

    void augment(const Node& node) {
        const Node& target = node.kid(0);
        const auto update = [&](Operand value) {
            emit(node, {.code = static_cast<Op>(node.ops[0]),
                        .flag = true,
                        .a = value,
                        .b = value,
                        .c = operand(node.kids[1])});
        };
        if (target.syntax == Syntax::name) {
            const Operand value = operand(&target);
            update(value);
            if (!is_in_register(target) || value != registers_[target.variable]) {
                store(target, value);
            }
            return;
        }
        const Operand container = operand(target.kids[0]);
        const Operand index = index_of(target);
        const Operand value = temporary();
        get(value, target, container, index);
        update(value);
        put(target, container, index, value);
    }

    void loop(const Node& node) {
        Jumps ended;
        const Operand iterator = temporary();
        if (node.syntax == Syntax::loop_for) {
            emit(node.kid(1), {.code = Op::iterate, .a = iterator, .b = operand(node.kids[1])});
        }
        loops_.push_back({.start = code_.instructions.size(), .cleanups = cleanups_.size()});
        if (node.syntax == Syntax::loop_while) {
            jump_if(node.kid(0), false, ended);
        } else {
            const bool direct = is_in_register(node.kid(0));
            const Operand item = direct ? registers_[node.kid(0).variable] : temporary();
            ended.push_back(emit(node.kid(1), {.code = Op::next, .a = item, .b = iterator}));
            if (!direct) {
                store(node.kid(0), item);
            }
        }
        statements(node.body);
        emit(node, {.code = Op::loop, .c = static_cast<Operand>(loops_.back().start)});
        const Jumps breaks = std::move(loops_.back().breaks);
        loops_.pop_back();
        land(ended);
        statements(node.otherwise);
        land(breaks);
    }

    void attempt(const Node& node) {
        const Operand exception = temporary();
        const std::size_t begin = code_.instructions.size();
        statements(node.body);
        const std::size_t end = code_.instructions.size();
        statements(node.otherwise);
        Jumps done{emit(node, {.code = Op::jump})};
        code_.handlers.push_back({begin, end, code_.instructions.size(), exception});
        handled_.push_back(exception);
        for (const Node* const handler : node.kids) {
            Jumps missed;
            if (handler->kids[0] != nullptr) {
                missed = {emit(handler->kid(0), {.code = Op::jump_unless_caught,
                                                 .a = exception,
                                                 .b = operand(handler->kids[0])})};
            }
            if (handler->kids[1] != nullptr) {
                store(handler->kid(1), exception);
            }
            statements(handler->body);
            done.push_back(emit(node, {.code = Op::jump}));
            land(missed);
        }
        handled_.pop_back();
        emit(node, {.code = Op::raise, .a = exception});
        land(done);
    }

    void cleanup(const Node& node) {
        cleanups_.push_back({.way_back = temporary(), .pending = temporary()});
        const std::size_t begin = code_.instructions.size();
        statements(node.body);
        const std::size_t end = code_.instructions.size();
        run_cleanup(cleanups_.back(), node);
        const std::size_t done = emit(node, {.code = Op::jump});
        code_.handlers.push_back({begin, end, code_.instructions.size(), cleanups_.back().pending});
        run_cleanup(cleanups_.back(), node);
        const Cleanup own = std::move(cleanups_.back());
        cleanups_.pop_back();
        emit(node, {.code = Op::raise, .a = own.pending});
        land(own.entries);
        statements(node.otherwise);
        emit(node, {.code = Op::jump_to, .a = own.way_back});
        land({done});
    }

    void run_cleanup(Cleanup& cleanup, const Node& origin) {
        const Operand after = constant(Value::size(code_.instructions.size() + 2));
        emit(origin, {.code = Op::move, .a = cleanup.way_back, .b = after});
        cleanup.entries.push_back(emit(origin, {.code = Op::jump}));
    }

    /// Runs each `finally` that a jump leaves, down to so many. Returns where `value` is then.
    Operand leave(const Node& origin, std::size_t kept, Operand value) {
        for (std::size_t i = cleanups_.size(); i-- > kept;) {
            emit(origin, {.code = Op::move, .a = cleanups_[i].pending, .b = value});
            value = cleanups_[i].pending;
            run_cleanup(cleanups_[i], origin);
        }
        return value;
    }

    void statements(const Block& block) {
        for (const Node* const node : block) {
            const std::size_t top = top_;
            statement(*node);
            top_ = top;
        }
    }

    void statement(const Node& node) {
        switch (node.syntax) {
            case Syntax::expression: operand(node.kids[0]); break;
            case Syntax::assign: assign(node); break;
            case Syntax::augment: augment(node); break;
            case Syntax::erase:
                for (const Node* const item : node.kids) {
                    store(*item, constant({}));
                }
                break;
            case Syntax::branch:
                choose(node, [&] { statements(node.body); }, [&] { statements(node.otherwise); });
                break;
            case Syntax::loop_while:
            case Syntax::loop_for: loop(node); break;
            case Syntax::attempt: attempt(node); break;
            case Syntax::cleanup: cleanup(node); break;
            case Syntax::raise: {
                const bool again = node.kids[0] == nullptr && !handled_.empty();
                emit(node,
                     {.code = Op::raise, .a = again ? handled_.back() : operand(node.kids[0])});
                break;
            }
            case Syntax::loop_break:
                leave(node, loops_.back().cleanups, operand(nullptr));
                loops_.back().breaks.push_back(emit(node, {.code = Op::jump}));
                break;
            case Syntax::loop_continue:
                leave(node, loops_.back().cleanups, operand(nullptr));
                emit(node, {.code = Op::loop, .c = static_cast<Operand>(loops_.back().start)});
                break;
            case Syntax::give_back:
                emit(node, {.code = Op::give_back, .a = leave(node, 0, operand(node.kids[0]))});
                break;
            case Syntax::yield: emit(node, {.code = Op::yield, .a = operand(node.kids[0])}); break;
            case Syntax::collect:
                emit(node, {.code = node.kids.size() == 1 ? Op::add_item : Op::set_item,
                            .a = collectors_.back(),
                            .b = operand(node.kids[0]),
                            .c = node.kids.size() == 1 ? 0 : operand(node.kids[1])});
                break;
            case Syntax::check: {
                Jumps passed;
                jump_if(node.kid(0), true, passed);
                emit(node, {.code = Op::fail, .a = operand(node.kids[1])});
                land(passed);
                break;
            }
            default: break;
        }
    }

    Code& code_;
    Machine& machine_;
    std::map<const Variable*, Operand> registers_;
    std::size_t top_ = 0;
    std::vector<Loop> loops_;
    std::vector<Cleanup> cleanups_;
    std::vector<Operand> handled_;  // the exceptions of the `except`s around
    std::vector<Operand> collectors_;
};

}  // namespace

void compile(Code& code, Machine& machine) {
    Code compiled{.function = code.function, .keywords = {{}}};
    Compiler(compiled, machine).function();
    code = std::move(compiled);
}

}  // namespace bouton::rules
