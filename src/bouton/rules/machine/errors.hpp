// Exceptions as values: their classes, `raise`, and what an `except` catches.
#pragma once

#include <span>
#include <string>

#include "bouton/rules/machine/builtins.hpp"

namespace bouton::rules {

struct Raised final : Object {
    Raised(Heap& heap, Exception its_kind, Value its_arguments)
        : Object(heap), kind(its_kind), arguments(std::move(its_arguments)) {}
    void trace(const ValueVisitor& visit) override { visit(arguments); }

    Exception kind;
    Value arguments;  ///< A tuple.
    /// Of the fault that it was caught as, for when it is raised again.
    std::string cause;
    Place place;
};

/// Exception, ValueError and the rest.
std::span<const Builtin> exception_classes();
const Builtin& class_of(Exception kind);
/// Requires one of exception_classes().
bool is_kind_of(Exception kind, const Builtin& type);

/// Python's `raise`, of an exception or of its class. The library's messages stand as they are.
[[noreturn]] void raise(Heap& heap, const Value& exception, bool in_library);

/// What `except ... as` gets. Requires a fault that is no refusal.
Value caught(Heap& heap, const Fault& fault);

/// Python's str() of an exception.
std::string message_of(const Value& exception);

}  // namespace bouton::rules
