#include "bouton/rules/program/program.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bouton/core/error.hpp"
#include "bouton/core/wording.hpp"
#include "bouton/rules/machine/comparison.hpp"
#include "bouton/rules/program/inspection.hpp"
#include "bouton/rules/program/overrides.hpp"

namespace bouton::rules {

std::vector<std::string> required_parameters(const Node& function) {
    std::vector<std::string> names;
    for (const Node* const parameter : function.kids) {
        if (parameter->passing == Node::Passing::positional && parameter->kids[0] == nullptr) {
            names.push_back(parameter->name);
        }
    }
    return names;
}

Program::Program(Source source, Machine::Printer printer, Budget& budget, Host host)
    : source_(std::move(source)),
      machine_(budget, std::move(printer), std::move(host)),
      file_(machine_.load(source_)) {}

void Program::run(const Settings& settings, bool misere) {
    settings_ = settings;
    const Overrides overrides(file_, source_.name(), settings);
    try {
        machine_.run(file_, [&](const Node& target, const Value& value) {
            return overrides.apply(heap(), target, value);
        });
    } catch (const Fault& fault) {
        report(fault, "");
    }
    find_functions();
    find_traits(misere);
    for (const Slip& slip :
         std::exchange(warned_, true) ? std::vector<Slip>() : forgotten_yields(file_)) {
        machine_.print(source_.describe(slip.place, "warning: " + slip.cause) + "\n");
    }
}

bool Program::takes_sequence(const Value& function) {
    const Node& node = definition_of(function);
    if (!takes_sequence_.contains(&node)) {
        takes_sequence_[&node] =
            !node.kids.empty() && is_used_as_sequence(file_, *node.kid(0).variable);
    }
    return takes_sequence_[&node];
}

Value Program::global(std::string_view name) const {
    const Variable* const variable = find_global(file_, name);
    return variable != nullptr ? machine_.global(*variable) : Value();
}

Value Program::function_named(std::string_view name) const {
    Value value = global(name);
    while (value.is(Type::cached)) {
        value = Value(items_of(value)[0]);
    }
    return value.is(Type::function) ? value : Value();
}

void Program::find_functions() {
    const Value both = function_named("moves");
    moves_ = both.is(Type::function) ? std::array{both, both}
                                     : std::array{function_named("left"), function_named("right")};
    traits_.partizan = !both.is(Type::function);
    if (!moves_[0].is(Type::function) || !moves_[1].is(Type::function)) {
        const Variable* const near = find_global(file_, "move");
        source_.fail({},
                     fmt::format("a rule file has to define moves(), or both left() and right().{}",
                                 near != nullptr ? " Rename move() to moves()." : ""));
    }
    result_ = function_named("result");
    canonical_ = function_named("canonical");
    start_ = function_named("start");
    const Node& first = definition_of(moves_[0]);
    fields_ = required_parameters(first);
    for (const Value& function : {moves_[0], moves_[1], result_, canonical_}) {
        if (!function.is(Type::function)) {
            continue;
        }
        const Node& node = definition_of(function);
        const auto count = [&](Node::Passing passing) {
            return static_cast<std::size_t>(std::ranges::count(node.kids, passing, &Node::passing));
        };
        if (&node == &first && count(Node::Passing::rest) > 0) {
            source_.fail(
                node.place,
                "the fields of a position cannot be a '*' parameter. Take one tuple instead.");
        }
        if (required_parameters(node).size() > fields_.size() ||
            (count(Node::Passing::positional) < fields_.size() &&
             count(Node::Passing::rest) == 0)) {
            source_.fail(node.place, fmt::format("{}() has to take the {} that {}() does: ({}).",
                                                 node.name, counted(fields_.size(), "field"),
                                                 first.name, listed(fields_)));
        }
    }
    for (const Value& function : moves_) {
        if (const Node& node = definition_of(function);
            !node.scope->is_generator && !node.scope->returns_a_value) {
            const std::vector<Slip> slips = forgotten_yields(node);
            source_.fail(slips.empty() ? node.place : slips[0].place,
                         slips.empty() ? node.name +
                                             "() gives no moves. Write 'yield' before each next "
                                             "position, or return a list of them."
                                       : slips[0].cause);
        }
    }
}

void Program::find_traits(bool misere) {
    const auto is_set = [&](std::string_view name) {
        return !global(name).is(Type::unbound) && is_true(global(name));
    };
    traits_.scoring = is_set("SCORING") || mentions(file_, {"score", "again"});
    traits_.results = result_.is(Type::function);
    const bool has_sums = !traits_.scoring && !traits_.results;
    if (misere && !has_sums) {
        throw InputError(fmt::format(
            "--misere says who wins when there is no move, but in {} {}. Change the rules instead.",
            quote(source_.name()), traits_.results ? "result() says that" : "the points decide"));
    }
    traits_.misere = has_sums && (misere || is_set("MISERE"));
    traits_.splits = has_sums && mentions(file_, {"split"});
    traits_.endings = mentions(file_, {"WIN", "LOSS", "DRAW"});
}

Value Program::call(const Value& function, const Value& position) {
    return machine_.call(function, {.values = fields_.size() == 1 ? std::span(&position, 1)
                                                                  : items_of(position).span()});
}

void Program::report(const Fault& fault, std::string_view doing,
                     std::optional<Literal> position) const {
    throw RuleFault(source_.describe(fault.place, fault.cause) +
                        (doing.empty() ? "" : fmt::format("\nThis happened {}.", doing)),
                    settings_, std::move(position));
}

}  // namespace bouton::rules
