#include "bouton/rules/machine/operators.hpp"

#include <cmath>

#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/comparison.hpp"
#include "bouton/rules/machine/iteration.hpp"
#include "bouton/rules/machine/reals.hpp"

namespace bouton::rules {

namespace {

/// Requires exponent >= 0.
Integer raised(const Integer& base, const Integer& exponent) {
    if (abs(base) <= 1) {
        return exponent == 0 ? 1 : power(base, exponent.bit(0) ? 1 : 2);
    }
    require_integer_bits(exponent * (base.bit_length() - 1));
    return power(base, static_cast<std::uint64_t>(exponent.small()));
}

Integer shifted(Operator op, const Integer& a, const Integer& bits) {
    if (bits < 0) {
        fault(Exception::value, tr("a shift by a negative count."));
    }
    if (op == Operator::shift_left && a != 0) {
        require_integer_bits(bits);
        return a << static_cast<std::uint64_t>(bits.small());
    }
    return a >> static_cast<std::uint64_t>(std::min(bits, Integer(2 * most_integer_bits)).small());
}

Integer integer_arithmetic(Operator op, const Integer& a, const Integer& b) {
    if ((op == Operator::divide || op == Operator::modulo) && b == 0) {
        fault(Exception::zero_division, tr("division by zero."));
    }
    switch (op) {
        case Operator::add: return a + b;
        case Operator::subtract: return a - b;
        case Operator::multiply: return a * b;
        case Operator::divide: return a / b;
        case Operator::modulo: return a % b;
        case Operator::power: return raised(a, b);
        case Operator::bit_and: return a & b;
        case Operator::bit_or: return a | b;
        case Operator::bit_xor: return a ^ b;
        default: return shifted(op, a, b);
    }
}

Value numbers(Machine& machine, Operator op, const Value& a, const Value& b) {
    if (a.is(Type::real) || b.is(Type::real) || op == Operator::true_divide ||
        (op == Operator::power && integer_of(b) < 0)) {
        return real_arithmetic(op, a, b);
    }
    if (a.is(Type::boolean) && b.is(Type::boolean) && op >= Operator::bit_and) {
        return Value::boolean(integer_arithmetic(op, a.word(), b.word()) != 0);
    }
    const Integer left = integer_of(a);
    Integer result = integer_arithmetic(op, left, integer_of(b));
    const auto words =
        static_cast<std::int64_t>(std::max(left.bit_length(), result.bit_length()) / 64);
    machine.heap().budget().tick(words + words * words / 64);
    return make_integer(machine.heap(), std::move(result));
}

Value repeated(Machine& machine, const Value& sequence, const Value& count, bool in_place) {
    const std::size_t size =
        sequence.is_sequence() ? items_of(sequence).size() : text_of(sequence).size();
    const Integer times = size == 0 ? 0 : std::max(Integer(), integer_of(count));
    machine.heap().budget().require_memory(
        times * size * (sequence.is_sequence() ? sizeof(Value) : sizeof(char32_t)),
        tr("{} of {} items", describe_type(sequence), times * size));
    const auto copies = static_cast<std::size_t>(times.small());
    if (sequence.is(Type::text)) {
        Value text = make_text(machine.heap(), U"");
        text.as<Text>().characters.reserve(copies * size);
        for (std::size_t i = 0; i < copies; ++i, machine.tick()) {
            text.as<Text>().characters += text_of(sequence);
        }
        return text;
    }
    Value result = make_sequence(machine.heap(), sequence.type());
    items_of(result).reserve(copies * size);
    for (std::size_t i = 0; i < copies * size; ++i, machine.tick()) {
        items_of(result).push_back(items_of(sequence)[i % size]);
    }
    result.as<Sequence>().longest = sequence.as<Sequence>().longest;
    trim(result, true);
    if (in_place && !sequence.is(Type::tuple)) {
        changing(sequence).swap(items_of(result));
        return sequence;
    }
    return result;
}

Value joined(Machine& machine, const Value& a, const Value& b) {
    if (a.is(Type::text)) {
        Value text = make_text(machine.heap(), text_of(a));
        text.as<Text>().characters += text_of(b);
        machine.heap().budget().tick(static_cast<std::int64_t>(text_of(text).size() / 64));
        return text;
    }
    Value result = make_sequence(machine.heap(), a.type());
    items_of(result).reserve(items_of(a).size() + items_of(b).size());
    extend(machine, items_of(result), a);
    extend(machine, items_of(result), b);
    result.as<Sequence>().longest = a.as<Sequence>().longest;
    trim(result, true);
    return result;
}

Value sets(Machine& machine, Operator op, const Value& a, const Value& b, bool in_place) {
    const Value other = a.is_same(b) ? collect(machine, Type::set, b) : b;
    Value result = in_place && a.is(Type::set) ? a : collect(machine, a.type(), a);
    Table& table = result.as<Table>();
    const Value walked = op == Operator::bit_and ? elements_in_order(a) : other;
    for_each_item(machine, walked, [&](const Value& item) {
        if (op == Operator::bit_or || (op == Operator::bit_xor && table.find(item) == nullptr)) {
            table.set(item, Value());
        } else if (op != Operator::bit_and || other.as<Table>().find(item) == nullptr) {
            table.erase(item);
        }
        return true;
    });
    return result;
}

/// The keys and the items of a dict act as sets.
bool is_set_view(const Value& value) {
    return value.is(Type::view) && items_of(value)[1].word() != 1;
}

bool contains(Machine& machine, const Value& container, const Value& item) {
    if (container.is_set() || container.is_dict()) {
        const bool thawed = container.is_set() && item.is(Type::set);
        return container.as<Table>().find(thawed ? collect(machine, Type::frozenset, item)
                                                 : item) != nullptr;
    }
    if (container.is(Type::text)) {
        if (!item.is(Type::text)) {
            fault(Exception::type,
                  tr("only a str can be 'in' a str, not {}.", describe_type(item)));
        }
        return find_text(machine.heap().budget(), text_of(container), text_of(item)) !=
               std::u32string_view::npos;
    }
    if (container.is(Type::range)) {
        if (item.is(Type::real)) {
            return std::isfinite(item.real()) && item.real() == std::trunc(item.real()) &&
                   contains(machine, container,
                            make_integer(machine.heap(), truncated(item.real())));
        }
        const Range& range = container.as<Range>();
        const auto [index, rest] =
            divmod(item.is_number() ? integer_of(item) - range.start : -range.step, range.step);
        return rest == 0 && index >= 0 && index < range.length;
    }
    if (container.is_sequence()) {
        machine.heap().budget().tick(static_cast<std::int64_t>(items_of(container).size() / 4));
        return std::ranges::any_of(items_of(container),
                                   [&](const Value& other) { return equal(other, item); });
    }
    if (container.is(Type::view) && items_of(container)[1].word() == 0) {
        return contains(machine, items_of(container)[0], item);
    }
    return !for_each_item(machine, container,
                          [&](const Value& other) { return !equal(other, item); });
}

}  // namespace

Value arithmetic(Machine& machine, Operator op, const Value& a, const Value& b, bool in_place) {
    if (a.is_number_or_real() && b.is_number_or_real()) {
        return numbers(machine, op, a, b);
    }
    const auto is_row = [](const Value& value) {
        return value.is_between(Type::text, Type::deque);
    };
    const bool on_sets = op == Operator::subtract || op >= Operator::bit_and;
    if (op == Operator::add && in_place && a.is_between(Type::list, Type::deque)) {
        machine.call_method(a, "extend", {b});
        return a;
    }
    if (op == Operator::add && is_row(a) && a.type() == b.type()) {
        return joined(machine, a, b);
    }
    if (op == Operator::multiply &&
        ((is_row(a) && b.is_number()) || (a.is_number() && is_row(b)))) {
        return is_row(a) ? repeated(machine, a, b, in_place) : repeated(machine, b, a, false);
    }
    if (on_sets && (is_set_view(a) || is_set_view(b))) {
        return sets(machine, op, collect(machine, Type::set, a), collect(machine, Type::set, b),
                    true);
    }
    if (on_sets && a.is_set() && b.is_set()) {
        return sets(machine, op, a, b, in_place);
    }
    const bool counts = a.is(Type::counter) && (b.is(Type::counter) || (in_place && b.is_dict()));
    if ((op == Operator::modulo && a.is(Type::text)) ||
        (op == Operator::bit_or && a.is_dict() && (b.is_dict() || in_place)) ||
        ((on_sets || op == Operator::add) && op != Operator::bit_xor && counts)) {
        return machine.call_method(
            a, "_operate", {make_text(machine.heap(), spelling(op)), b, Value::boolean(in_place)});
    }
    std::string_view mend;
    if (op == Operator::add && a.is_sequence() != b.is_sequence()) {
        mend = tr(" A tuple of one item is written (x,).");
    } else if (op == Operator::add && a.is_sequence()) {
        mend = tr(" Convert one with tuple() or list(). A position is always a tuple.");
    }
    // CPython takes types, as in `int | None`.
    fault(a.is_callable() || b.is_callable() ? Exception::refusal : Exception::type,
          tr("'{}' cannot take {} and {}.{}", spelling(op), describe_type(a), describe_type(b),
             mend));
}

Value unary(Machine& machine, Operator op, const Value& operand) {
    if (op == Operator::logical_not) {
        return Value::boolean(!is_true(operand));
    }
    if (operand.is_number()) {
        const Integer number = integer_of(operand);
        return make_integer(machine.heap(), op == Operator::plus
                                                ? number
                                                : -number - (op == Operator::invert ? 1 : 0));
    }
    if (operand.is(Type::real) && op != Operator::invert) {
        return Value::real(op == Operator::plus ? operand.real() : -operand.real());
    }
    if (operand.is(Type::end) && op == Operator::negate) {
        return Value::end(outcome_of_sign(-operand.word()));
    }
    if (operand.is(Type::counter) && op != Operator::invert) {
        return arithmetic(machine, op == Operator::plus ? Operator::add : Operator::subtract,
                          make_table(machine.heap(), Type::counter), operand);
    }
    fault(Exception::type, tr("'{}' cannot take {}.", spelling(op), describe_type(operand)));
}

bool compare(Machine& machine, Operator op, const Value& a, const Value& b) {
    switch (op) {
        case Operator::in: return contains(machine, b, a);
        case Operator::not_in: return !contains(machine, b, a);
        case Operator::is: return a.is_same(b);
        case Operator::is_not: return !a.is_same(b);
        default: break;
    }
    if (a.is(Type::real) && b.is(Type::real) && std::isnan(a.real())) {
        return op == Operator::unequal;
    }
    if (a.is(Type::ranked) && b.is(Type::ranked)) {
        const std::array pair{items_of(a)[1], items_of(b)[1]};
        return compare(machine, op, machine.call(items_of(a)[0], {.values = pair}),
                       Value::integer(0));
    }
    if ((is_set_view(a) && (b.is_set() || is_set_view(b))) || (a.is_set() && is_set_view(b))) {
        return compare(machine, op, collect(machine, Type::set, a), collect(machine, Type::set, b));
    }
    if (op == Operator::equal || op == Operator::unequal) {
        return equal(a, b) == (op == Operator::equal);
    }
    if (a.is(Type::counter) && b.is(Type::counter)) {
        return is_true(
            machine.call_method(a, "_compare", {make_text(machine.heap(), spelling(op)), b}));
    }
    return is_ordered(op, a, b);
}

}  // namespace bouton::rules
