#include "bouton/rules/program/program.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/comparison.hpp"
#include "bouton/rules/machine/conversion.hpp"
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

Program::Program(Source source, Machine::Printer printer, Budget& budget, Host host,
                 Machine::MoveNames names)
    : source_(std::move(source)),
      machine_(budget, std::move(printer), std::move(host), names),
      file_(machine_.load(source_)),
      lookalikes_(lookalikes_in(file_)),
      warned_(names == Machine::MoveNames::kept) {}

void Program::run_top_level(const Node& file) {
    Overrides overrides(file, source_.name(), settings_);
    machine_.run(file, [&](const Node& target, const Value& value) {
        return overrides.apply(heap(), target, value);
    });
    given_parameters_.assign(overrides.assigned().begin(), overrides.assigned().end());
}

void Program::run(const Settings& settings, bool misere) {
    settings_ = settings;
    machine_.stop_at_change();
    purity_.emplace(machine_, source_);
    is_torn_ = false;
    try {
        run_top_level(file_);
    } catch (const Fault& fault) {
        report(fault, "");
    }
    find_functions();
    find_traits(misere);
    refuse_lookalikes(*this, lookalikes_);
    for (const Slip& slip :
         std::exchange(warned_, true) ? std::vector<Slip>() : forgotten_yields(file_)) {
        warn(slip.place, slip.cause);
    }
}

void Program::warn(Place place, const std::string& cause) {
    const auto& tell = heap().budget().on_warning();
    tell ? tell(source_.describe(place, cause))
         : machine_.print(source_.describe(place, tr("warning: {}", cause)) + "\n");
}

const std::vector<FieldUse>& Program::uses(bool of_fields) {
    const Node* const function = &definition_of(of_fields ? moves_[0] : start_);
    if (!uses_.contains(function)) {
        uses_[function] = field_uses(*this, of_fields);
    }
    return uses_[function];
}

Value Program::global(std::string_view name) const {
    const Variable* const variable = find_global(file_, name);
    return variable != nullptr ? machine_.global(*variable) : Value();
}

Value Program::function_named(const Node& file, std::string_view name) {
    const Variable* const variable = find_global(file, name);
    Value value = variable != nullptr ? machine_.global(*variable) : Value();
    while (value.is(Type::cached)) {
        value = Value(items_of(value)[0]);
    }
    if (value.is_callable() && !value.is(Type::function)) {  // as in `canonical = sorted`
        value = machine_.call(machine_.library("_calling"), {.values = {&value, 1}});
    }
    return value.is(Type::function) ? value : Value();
}

void Program::find_functions() {
    const Value both = function_named(file_, "moves");
    moves_ = both.is(Type::function)
                 ? std::array{both, both}
                 : std::array{function_named(file_, "left"), function_named(file_, "right")};
    const Value endless = global("ENDLESS");
    traits_.endless = endless.is(Type::end) ? outcome_of_sign(endless.word()) : Outcome::draw;
    traits_.shares_moves = both.is(Type::function) && traits_.endless != Outcome::draw;
    traits_.partizan = !both.is(Type::function) || traits_.shares_moves;
    if (!moves_[0].is(Type::function) || !moves_[1].is(Type::function)) {
        std::string mend;
        for (const Assignment& near : lookalikes_) {
            const std::string& name = near.target->name;
            const std::string ours =
                did_you_mean(name, std::array<std::string, 3>{"moves", "left", "right"});
            if (near.target->variable->global && name != "left" && name != "right" &&
                !ours.empty()) {
                mend = tr(" It has {}.{}", quote(name), ours);
            }
        }
        source_.fail({},
                     tr("a rule file has to define moves(), or both left() and right().{}", mend));
    }
    std::ranges::transform(query_names, queries_.begin(),
                           [&](std::string_view name) { return function_named(file_, name); });
    canonical_ = function_named(file_, "canonical");
    start_ = function_named(file_, "start");
    picture_ = function_named(file_, "show_position");
    const Node& first = definition_of(moves_[0]);
    fields_ = required_parameters(first);
    for (const Value& function :
         {moves_[0], moves_[1], canonical_, picture_, queries_[0], queries_[1], queries_[2]}) {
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
                tr("the fields of a position cannot be a '*' parameter. Take one tuple instead."));
        }
        if (required_parameters(node).size() > fields_.size() ||
            (count(Node::Passing::positional) < fields_.size() &&
             count(Node::Passing::rest) == 0)) {
            source_.fail(node.place,
                         tr("{}() has to take the {} that {}() does: ({}).", node.name,
                            counted(fields_.size(), "field"), first.name, listed(fields_)));
        }
    }
    for (const Value& function : moves_) {
        if (const Node& node = definition_of(function);
            !node.scope->is_generator && !node.scope->returns_a_value) {
            const std::vector<Slip> slips = forgotten_yields(node);
            source_.fail(slips.empty() ? node.place : slips[0].place,
                         slips.empty() ? tr("{}() gives no moves. Write 'yield' before each next "
                                            "position, or return a list of them.",
                                            node.name)
                                       : slips[0].cause);
        }
    }
}

void Program::find_traits(bool misere) {
    const auto place_of = [&](std::string_view name) {
        const auto found = std::ranges::find_if(
            lookalikes_, [&](const Assignment& one) { return one.target->name == name; });
        return found != lookalikes_.end() ? found->target->place : Place();
    };
    const auto is_set = [&](std::string_view name) {
        const Value value = global(name);
        if (value.is(Type::text) || value.is_callable()) {
            source_.fail(place_of(name), tr("{} has to be True or False, not {}.", name,
                                            abridged(represent(value))));
        }
        return !value.is(Type::unbound) && is_true(value);
    };
    traits_.scoring = is_set("SCORING") || mentions(file_, {"score", "again"});
    if (const Value endless = global("ENDLESS");
        !endless.is(Type::unbound) && !endless.is(Type::end)) {
        source_.fail(place_of("ENDLESS"), tr("ENDLESS has to be WIN, LOSS or DRAW, not {}.",
                                             abridged(represent(endless))));
    }
    traits_.results = function(Query::result).is(Type::function);
    traits_.hints_order = function(Query::hint_order).is(Type::function);
    traits_.hints_bounds = function(Query::hint_bounds).is(Type::function);
    const bool has_sums = !traits_.scoring && !traits_.results;
    traits_.misere = misere || is_set("MISERE");
    if (traits_.misere && !has_sums) {
        source_.fail(misere ? Place() : place_of("MISERE"),
                     tr("{} says who wins when there is no move, but here {}. Drop it, "
                        "and change the rules instead.",
                        misere ? tr("--misere") : "MISERE",
                        traits_.results ? tr("result() says that") : tr("the points decide")));
    }
    traits_.may_not_end = true;
    traits_.splits = has_sums && mentions(file_, {"split"});
    traits_.endings = mentions(file_, {"WIN", "LOSS", "DRAW"});
}

Value Program::call(std::string_view name, const Value& function, std::span<const Value> arguments,
                    PurityCheck::Gives gives) {
    if (!keeps_state()) {
        try {
            return machine_.call(function, {.values = arguments});
        } catch (const LastingChange&) {  // NOLINT(bugprone-empty-catch): nothing has changed yet
        }
    }
    if (std::exchange(is_torn_, true)) {
        const Machine::Hush hush(machine_);
        run_top_level(file_);
        find_functions();  // `function` is one of those
    }
    const auto fresh = [&](bool runs) {
        second_copy_ = second_copy_ != nullptr ? second_copy_ : &machine_.load(source_);
        if (runs) {
            run_top_level(*second_copy_);
        }
        return function_named(*second_copy_, name);
    };
    Value result = purity_->call(function, fresh, arguments, gives);
    is_torn_ = false;
    return result;
}

Value Program::options(Player mover, const Value& position) {
    const std::string_view own = mover == Player::left ? "left" : "right";
    return call(traits_.has_two_rules() ? own : "moves", moves(mover), arguments_for(position),
                PurityCheck::Gives::moves);
}

void Program::report(const Fault& fault, std::string_view doing,
                     std::optional<Literal> position) const {
    const InputError error = source_.error(fault.place, fault.cause);
    RuleFault thrown(error.what() + (doing.empty() ? "" : tr("\nThis happened {}.", doing)),
                     settings_, std::move(position));
    thrown.diagnostic = error.diagnostic;
    thrown.diagnostic->occasion = doing;
    throw std::move(thrown);
}

}  // namespace bouton::rules
