#include "bouton/rules/machine/errors.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/conversion.hpp"
#include "bouton/rules/machine/machine.hpp"

namespace bouton::rules {

namespace {

struct ExceptionFamily {
    std::string_view name;
    Exception parent = Exception::ordinary;
};

/// In the order of Exception, after the refusal.
constexpr auto exception_families = std::to_array<ExceptionFamily>({
    {"BaseException", Exception::refusal},
    {"Exception", Exception::base},
    {"ArithmeticError"},
    {"ZeroDivisionError", Exception::arithmetic},
    {"OverflowError", Exception::arithmetic},
    {"LookupError"},
    {"IndexError", Exception::lookup},
    {"KeyError", Exception::lookup},
    {"ValueError"},
    {"TypeError"},
    {"AttributeError"},
    {"NameError"},
    {"AssertionError"},
    {"StopIteration"},
    {"RuntimeError"},
    {"NotImplementedError", Exception::runtime},
    {"RecursionError", Exception::runtime},
    {"MemoryError"},
    {"ImportError"},
    {"EOFError"},
    {"KeyboardInterrupt", Exception::base},
});
static_assert(exception_families.size() == static_cast<std::size_t>(Exception::keyboard));

Value make_exception(Heap& heap, Exception kind, std::span<const Value> arguments) {
    return {Type::raised, heap.create<Raised>(kind, make_sequence(heap, Type::tuple, arguments))};
}

template <std::size_t... Index>
constexpr std::array<Builtin, sizeof...(Index)> exception_makers(std::index_sequence<Index...>) {
    return {Builtin{.name = exception_families[Index].name,
                    .least = 0,
                    .most = Builtin::many,
                    .run =
                        [](Machine& machine, const Arguments& a) {
                            return make_exception(machine.heap(), static_cast<Exception>(Index + 1),
                                                  a.values);
                        },
                    .makes = Type::raised}...};
}

constexpr auto all_exception_classes =
    exception_makers(std::make_index_sequence<exception_families.size()>());

Exception kind_made_by(const Builtin& type) {
    return static_cast<Exception>(&type - all_exception_classes.data() + 1);
}

}  // namespace

std::span<const Builtin> exception_classes() { return all_exception_classes; }

const Builtin& class_of(Exception kind) {
    return all_exception_classes[static_cast<std::size_t>(kind) - 1];
}

bool is_kind_of(Exception kind, const Builtin& type) {
    while (kind != Exception::refusal && kind != kind_made_by(type)) {
        kind = exception_families[static_cast<std::size_t>(kind) - 1].parent;
    }
    return kind != Exception::refusal;
}

void raise(Heap& heap, const Value& exception, bool in_library) {
    if (exception.is(Type::builtin) && exception.builtin().makes == Type::raised) {
        raise(heap, make_exception(heap, kind_made_by(exception.builtin()), {}), in_library);
    }
    if (exception.is(Type::none)) {
        fault(tr("a bare 'raise' has to stand in an 'except'."));
    }
    if (!exception.is(Type::raised)) {
        fault(Exception::type,
              tr("{} cannot be raised. Write 'raise ValueError(...)'.", describe_type(exception)));
    }
    const Raised& raised = exception.as<Raised>();
    std::string cause = raised.cause;
    if (cause.empty()) {
        const std::string message = message_of(exception);
        const std::string start = raised.kind == Exception::assertion
                                      ? tr("this assertion failed")
                                      : tr("this raises {}", class_of(raised.kind).name);
        cause = in_library ? printable(message)
                           : start + (message.empty() ? "." : ": " + abridged(message));
    }
    throw Fault{.cause = cause, .place = raised.place, .kind = raised.kind, .raised = exception};
}

Value caught(Heap& heap, const Fault& fault) {
    Value exception = fault.raised;
    if (!exception.is(Type::raised)) {
        exception = make_exception(heap, fault.kind, std::array{make_text(heap, fault.cause)});
    }
    exception.as<Raised>().cause = fault.cause;
    exception.as<Raised>().place = fault.place;
    return exception;
}

std::string message_of(const Value& exception) {
    const Raised& raised = exception.as<Raised>();
    const Values& arguments = items_of(raised.arguments);
    if (arguments.size() != 1) {
        return arguments.empty() ? "" : represent(raised.arguments);
    }
    const bool is_shown = raised.kind == Exception::key || arguments[0].is(Type::raised);
    return is_shown ? represent(arguments[0]) : display(arguments[0]);
}

}  // namespace bouton::rules
