// A rule file that has been loaded and run, with its parameters set: its functions and its traits.
#pragma once

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "bouton/core/ruleset.hpp"
#include "bouton/rules/machine/machine.hpp"

namespace bouton::rules {

struct ProgramSetup {
    std::vector<std::pair<std::string, std::string>> parameters;  ///< Names, and values as typed.
    bool misere = false;
    Machine::Printer printer;  ///< Gets what print() writes, and warnings.
};

class Program {
public:
    /// Throws InputError.
    Program(Source source, const ProgramSetup& setup, Budget& budget);

    const Source& source() const { return source_; }
    const Node& file() const { return file_; }
    Machine& machine() { return machine_; }
    Heap& heap() { return machine_.heap(); }
    const Traits& traits() const { return traits_; }

    const std::vector<std::string>& fields() const { return fields_; }
    const Value& moves(Player mover) const { return moves_[static_cast<std::size_t>(mover)]; }
    /// These three are unbound if the file lacks them.
    const Value& result() const { return result_; }
    const Value& canonical() const { return canonical_; }
    const Value& start() const { return start_; }

    /// Calls a function of the fields. Requires a position that has the right number of them.
    Value call(const Value& function, const Value& position);

    /// Throws a Fault as an InputError, with a last line that says what was being done.
    [[noreturn]] void report(const Fault& fault, std::string_view doing) const;

private:
    void run(const ProgramSetup& setup);
    Value global(std::string_view name) const;
    Value function_named(std::string_view name) const;
    void find_functions();
    void find_traits(bool misere);

    Source source_;
    Machine machine_;
    Node& file_;
    std::array<Value, 2> moves_;
    Value result_;
    Value canonical_;
    Value start_;
    std::vector<std::string> fields_;
    Traits traits_;
};

/// The definition of a function.
inline const Node& definition_of(const Value& function) {
    return *function.as<Function>().code.function;
}

/// The parameters that take plain arguments and have no default.
std::vector<std::string> required_parameters(const Node& function);

}  // namespace bouton::rules
