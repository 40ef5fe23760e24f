#include "bouton/rules/program/purity.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/comparison.hpp"
#include "bouton/rules/machine/conversion.hpp"
#include "bouton/rules/machine/frozen.hpp"
#include "bouton/rules/machine/iteration.hpp"

namespace bouton::rules {

namespace {

// A fresh call is free if it takes at most so many times the steps of the ordinary one, and so many
// more. The rest comes out of the credit, to which each ordinary call adds its own steps.
constexpr std::int64_t free_factor = 4;
constexpr std::int64_t free_steps = 256;
constexpr std::uint64_t items_for_step = 8;  // that the journal copies

/// A move, a result or a position as it is now, whatever becomes of its lists.
Value settled(Heap& heap, const Value& value, int depth) {
    if (value.is(Type::end)) {
        return value;
    }
    if (!value.is_between(Type::split, Type::again)) {
        return freeze(value);
    }
    Value copy = make_sequence(heap, value.type());
    for (const Value& part : items_of(value)) {
        items_of(copy).push_back(settled(heap, part, deeper(depth)));
    }
    return copy;
}

}  // namespace

Value PurityCheck::evaluate(const Value& function, std::span<const Value> arguments, bool lists) {
    Value given = machine_.call(function, {.values = arguments});
    if (!lists) {
        return settled(machine_.heap(), given, 0);
    }
    if (!is_iterable(given) || given.is(Type::text)) {
        return given;  // the caller says what is wrong with it
    }
    Value moves = make_sequence(machine_.heap(), Type::list);
    for_each_item(machine_, given, [&](const Value& move) {
        items_of(moves).push_back(settled(machine_.heap(), move, 0));
        return true;
    });
    return moves;
}

void PurityCheck::compare(const Value& first, const Value& function,
                          std::span<const Value> arguments, bool lists, std::string_view occasion) {
    std::string found;
    try {
        const Value second = evaluate(function, arguments, lists);
        // The order of the moves is no part of the game.
        if (equal(first, second) ||
            (first.is(Type::list) && second.is(Type::list) &&
             equal(collect(machine_, Type::set, first), collect(machine_, Type::set, second)))) {
            return;
        }
        found = tr("gives {}", abridged(represent(second)));
    } catch (const Fault& fault) {
        found = tr("fails on line {}", fault.place.line);
    }
    const std::span<const Change> changes = machine_.changed_lines();
    const auto lines = mapped(
        changes.subspan(1), [](const Change& change) { return std::to_string(change.place.line); });
    throw Fault{
        .cause = tr(
            "this {}, so the rules are no function of the position: {}() gives {}, and {} it {}. "
            "{}{}",
            changes[0].uses_up ? tr("uses up an iterator that outlives the move")
                               : tr("changes something that outlives the move"),
            function.is(Type::function) ? function.as<Function>().code.function->name : tr("it"),
            abridged(represent(first)), occasion, found,
            changes[0].uses_up ? tr("Put tuple() around it where it is made.")
                               : tr("Put it in the position, or make it anew in each call."),
            lines.empty() ? "" : tr(" There is another such change on line {}.", listed(lines))),
        .place = changes[0].place};
}

/// Returns the steps that it took.
std::int64_t PurityCheck::compare_afresh(const Value& first, const FreshFunction& fresh,
                                         std::span<const Value> arguments, bool lists) {
    const auto work = [&] {
        return static_cast<std::int64_t>(machine_.steps() + journal_.work() / items_for_step);
    };
    const bool is_first = calls_ == 1;
    std::int64_t before = work();
    const bool is_restored = journal_.undo() && has_run_;
    has_run_ = false;
    const Value function = fresh(!is_restored);
    has_run_ = true;
    before = is_first ? work() : before;  // the top level has to run once in any case
    machine_.journal = &journal_;
    try {
        compare(first, function, arguments, lists, tr("asked before any other position"));
    } catch (...) {
        machine_.journal = nullptr;
        throw;
    }
    machine_.journal = nullptr;
    return work() - before;
}

Value PurityCheck::call(const Value& function, const FreshFunction& fresh,
                        std::span<const Value> arguments, Gives gives) {
    const Machine::PauseHook hook(machine_, nullptr);
    const bool lists = gives == Gives::moves;
    const std::uint64_t changes = machine_.changes();
    const std::uint64_t steps = machine_.steps();
    Value first = evaluate(function, arguments, lists);
    const auto own_steps = static_cast<std::int64_t>(machine_.steps() - steps);
    credit_ += own_steps;
    const bool is_compared = gives != Gives::representative;
    calls_ += is_compared ? 1 : 0;
    if (is_compared && credit_ <= 0 && skipped_++ == 0) {
        machine_.print(source_.describe(machine_.changed_lines()[0].place,
                                        tr("note: it takes too long to check each call without "
                                           "what this keeps, so from here "
                                           "on only some are checked. With @cache in its place "
                                           "there is nothing to check.")) +
                       "\n");
    }
    const Machine::Hush hush(machine_);
    if (machine_.changes() != changes) {
        compare(first, function, arguments, lists, tr("asked again"));
    }
    if (is_compared && credit_ > 0) {
        credit_ -= std::max<std::int64_t>(0, compare_afresh(first, fresh, arguments, lists) -
                                                 free_factor * own_steps - free_steps);
    }
    return first;
}

std::string PurityCheck::caveat() const {
    if (skipped_ == 0) {
        return "";
    }
    return tr(
        ", given that what {} keeps is a cache that changes no result, as it was in the {} of {} "
        "calls that were repeated without it",
        source_.locate(machine_.changed_lines()[0].place), calls_ - skipped_, calls_);
}

}  // namespace bouton::rules
