// The loop that runs bytecode.
#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/classes.hpp"
#include "bouton/rules/machine/comparison.hpp"
#include "bouton/rules/machine/conversion.hpp"
#include "bouton/rules/machine/errors.hpp"
#include "bouton/rules/machine/iteration.hpp"
#include "bouton/rules/machine/operators.hpp"
#include "bouton/rules/machine/subscripts.hpp"

namespace bouton::rules {

namespace {

struct Operands {
    Value* registers;
    const Value* constants;

    [[gnu::always_inline]] const Value& operator[](std::int32_t operand) const {
        return operand >= 0 ? registers[operand] : constants[~operand];
    }
    std::span<const Value> row(std::int32_t first, std::int32_t count) const {
        return {registers + first, static_cast<std::size_t>(count)};
    }
};

template <Operator Which>
[[gnu::always_inline]] inline void binary(Machine& machine, const Instruction& in, Operands at) {
    const Value& a = at[in.b];
    const Value& b = at[in.c];
    std::int64_t word = 0;
    if (a.is(Type::integer) && b.is_word() && word_arithmetic(Which, a.word(), b.word(), word))
        [[likely]] {
        at.registers[in.a].assign(Type::integer, word);
    } else {
        at.registers[in.a] = arithmetic(machine, Which, a, b, in.flag);
    }
}

/// Makes a frame the innermost of the user's while it lives, unless it is the library's.
class InFrame : public Pinned {
public:
    InFrame(const Frame*& innermost, const Frame& frame)
        : innermost_(innermost), outer_(innermost) {
        innermost = frame.code->function->place.line != 0 ? &frame : innermost;
    }
    ~InFrame() { innermost_ = outer_; }

private:
    const Frame*& innermost_;
    const Frame* outer_;
};

[[noreturn]] void refuse_unbound(const Node& name) {
    fault(Exception::name,
          tr("{} has no value yet.{}", quote(name.name),
             name.variable->global
                 ? ""
                 : tr(" A function's own variable hides any outer one of that name.")));
}

}  // namespace

bool Machine::resume(Frame& frame, Value& result) {
    const InFrame in_frame(user_frame_, frame);
    while (true) {
        try {
            return nested([&] { return interpret(frame, result); });
        } catch (Fault& fault) {
            if (!handle(frame, fault)) {
                throw;
            }
        }
    }
}

/// Gives the fault its place, and moves the frame to its handler. Returns whether it has one.
bool Machine::handle(Frame& frame, Fault& fault) {
    if (fault.place.line == 0 && frame.next > 0) {
        fault.place = frame.code->origins[frame.next - 1]->place;
    }
    for (const Handler& handler : frame.code->handlers) {
        if (fault.kind != Exception::refusal && handler.begin < frame.next &&
            frame.next <= handler.end) {
            frame.registers[handler.exception] = caught(heap_, fault);
            frame.next = handler.target;
            return true;
        }
    }
    return false;
}

bool Machine::interpret(Frame& frame, Value& result) {
    const Code& code = *frame.code;
    const Instruction* const instructions = code.instructions.data();
    const Operands at{.registers = frame.registers, .constants = code.constants.data()};
    Value* const registers = frame.registers;
    const auto set_checked = [&](std::int32_t target, const Value& value) {
        if (value.is(Type::unbound)) [[unlikely]] {
            refuse_unbound(*code.origins[frame.next - 1]);
        }
        registers[target] = value;
    };
    for (std::size_t next = frame.next;;) {
        const Instruction& in = instructions[next++];
        frame.next = next;
        const auto target = static_cast<std::size_t>(in.c);
        switch (in.code) {
            case Op::add: binary<Operator::add>(*this, in, at); break;
            case Op::subtract: binary<Operator::subtract>(*this, in, at); break;
            case Op::multiply: binary<Operator::multiply>(*this, in, at); break;
            case Op::divide: binary<Operator::divide>(*this, in, at); break;
            case Op::true_divide: binary<Operator::true_divide>(*this, in, at); break;
            case Op::modulo: binary<Operator::modulo>(*this, in, at); break;
            case Op::power: binary<Operator::power>(*this, in, at); break;
            case Op::shift_left: binary<Operator::shift_left>(*this, in, at); break;
            case Op::shift_right: binary<Operator::shift_right>(*this, in, at); break;
            case Op::bit_and: binary<Operator::bit_and>(*this, in, at); break;
            case Op::bit_or: binary<Operator::bit_or>(*this, in, at); break;
            case Op::bit_xor: binary<Operator::bit_xor>(*this, in, at); break;
            case Op::compare:
                registers[in.a].assign(Type::boolean,
                                       holds(*this, in.op, at[in.b], at[in.c]) ? 1 : 0);
                break;
            case Op::move: registers[in.a] = at[in.b]; break;
            case Op::check: set_checked(in.a, registers[in.a]); break;
            case Op::get_global: set_checked(in.a, globals_[static_cast<std::size_t>(in.b)]); break;
            case Op::get_cell: set_checked(in.a, items_of(registers[in.b])[0]); break;
            case Op::set_cell: changing(registers[in.a])[0] = at[in.b]; break;
            case Op::loop: tick(); [[fallthrough]];
            case Op::jump: next = target; break;
            case Op::jump_to: next = static_cast<std::size_t>(at[in.a].word()); break;
            case Op::jump_unless_caught:
                next = is_instance(at[in.a], at[in.b]) ? next : target;
                break;
            case Op::jump_if: next = is_true(at[in.a]) == in.flag ? target : next; break;
            case Op::jump_compare:
                next = holds(*this, in.op, at[in.a], at[in.b]) == in.flag ? target : next;
                break;
            case Op::next:
                next = registers[in.b].as<Iterator>().next(*this, registers[in.a]) ? next : target;
                break;
            case Op::get_item: {
                const Value& container = at[in.b];
                const auto index = static_cast<std::size_t>(at[in.c].word());
                if (container.is_sequence() && at[in.c].is_word() &&
                    index < items_of(container).size()) {
                    registers[in.a] = items_of(container)[index];
                } else {
                    registers[in.a] = get_item(*this, container, at[in.c]);
                }
                break;
            }
            case Op::call:
                registers[in.a] = call(registers[in.b], {.values = at.row(in.b + 1, in.c),
                                                         .names = code.keywords[in.extra]});
                break;
            case Op::give_back:
            case Op::yield:
                result = at[in.a];
                if (const Place place = code.origins[next - 1]->place; place.line != 0) {
                    last_exit_ = place;
                }
                return in.code == Op::yield;
            default: interpret_rare(in, frame);
        }
    }
}

/// The instructions that allocate or call anyway. Keeping them apart keeps the loop's frame small.
[[gnu::noinline]] void Machine::interpret_rare(const Instruction& in, Frame& frame) {
    const Code& code = *frame.code;
    const Operands at{.registers = frame.registers, .constants = code.constants.data()};
    const auto set = [&](Value value) { frame.registers[in.a] = std::move(value); };
    switch (in.code) {
        case Op::unary: return set(unary(*this, in.op, at[in.b]));
        case Op::set_global:
            globals_[static_cast<std::size_t>(in.a)] =
                assigner_ ? assigner_(*code.origins[frame.next - 1], at[in.b]) : at[in.b];
            return;
        case Op::make_cell: return set(make_sequence(heap_, Type::cell, {at[in.b]}));
        case Op::iterate: return set(iterator_of(heap_, at[in.b]));
        case Op::build:
            return set(in.type >= Type::set ? make_table(heap_, in.type)
                                            : make_sequence(heap_, in.type, at.row(in.b, in.c)));
        case Op::add_item:
            if (at[in.a].is_dict()) {
                update_dict(*this, at[in.a], at[in.b]);
            } else if (at[in.a].is_set() && in.flag) {
                arithmetic(*this, Operator::bit_or, at[in.a], collect(*this, Type::set, at[in.b]),
                           true);
            } else if (at[in.a].is_set()) {
                at[in.a].as<Table>().set(at[in.b], Value());
            } else if (in.flag) {
                extend(*this, items_of(at[in.a]), at[in.b]);
            } else {
                items_of(at[in.a]).push_back(at[in.b]);
            }
            return;
        case Op::unpack:
        case Op::unpack_star: return unpack(in, at[in.b], frame.registers + in.a);
        case Op::set_item: return set_item(at[in.a], at[in.b], at[in.c]);
        case Op::get_slice: return set(get_slice(*this, at[in.b], at.row(in.c, 3)));
        case Op::set_slice: return set_slice(*this, at[in.a], at.row(in.b, 3), at[in.c]);
        case Op::call_spread: return set(call_spread(at.row(in.b, 3)));
        case Op::call_method:
            return set(call_method(at[in.b].word(), {.values = at.row(in.b + 1, in.c),
                                                     .names = code.keywords[in.extra]}));
        case Op::get_attribute: return set(attribute(at[in.b], in.c));
        case Op::make_function: {
            Code& inner = *code.inner[static_cast<std::size_t>(in.c)];
            const auto defaults = static_cast<std::int32_t>(inner.function->kids.size());
            Value function(Type::function, heap_.create<Function>(inner));
            function.as<Function>().defaults.replace(0, 0, at.row(in.b, defaults));
            function.as<Function>().cells.replace(
                0, 0,
                at.row(in.b + defaults,
                       static_cast<std::int32_t>(inner.function->scope->captures.size())));
            return set(std::move(function));
        }
        default: break;
    }
    const bool in_library = code.origins[frame.next - 1]->place.line == 0;
    if (in.code == Op::raise) {
        raise(heap_, at[in.a], in_library);
    }
    // The library asserts only what rule files lack.
    if (in_library) {
        fault(printable(display(at[in.a])));
    }
    const std::span<const Value> message(&at[in.a], at[in.a].is(Type::none) ? 0 : 1);
    raise(heap_, call(Value::builtin(class_of(Exception::assertion)), {.values = message}), false);
}

void Machine::unpack(const Instruction& in, const Value& source, Value* targets) {
    const auto count = static_cast<std::size_t>(in.c);
    const bool starred = in.code == Op::unpack_star;
    Value list = source;
    if (!source.is_sequence()) {
        list = make_sequence(heap_, Type::list);
        for_each_item(*this, source, [&](const Value& item) {
            items_of(list).push_back(item);
            return starred || items_of(list).size() <= count;
        });
    }
    const std::span<const Value> items = items_of(list).span();
    if (starred ? items.size() + 1 < count : items.size() != count) {
        fault(Exception::value,
              tr("expected {}{} to unpack, found {}.", starred ? tr("at least ") : "",
                 counted(count - (starred ? 1 : 0), "value"),
                 items.size() > count && !source.is_sequence() ? tr("more")
                                                               : std::to_string(items.size())));
    }
    if (!starred) {
        std::ranges::copy(items, targets);
        return;
    }
    std::ranges::copy(items.first(in.extra), targets);
    targets[in.extra] =
        make_sequence(heap_, Type::list, items.subspan(in.extra, items.size() + 1 - count));
    std::ranges::copy(items.last(count - 1 - in.extra), targets + in.extra + 1);
}

}  // namespace bouton::rules
