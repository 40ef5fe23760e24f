// A rule file that has been loaded, and then run with some parameters: its functions and its
// traits.
#pragma once

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "bouton/core/game.hpp"
#include "bouton/rules/machine/machine.hpp"

namespace bouton::rules {

class Program {
public:
    /// Loads the file. `printer` gets what print() writes, and warnings. Throws InputError.
    Program(Source source, Machine::Printer printer, Budget& budget, Host host = {});

    /// Runs the top level afresh. What follows requires it. Throws InputError.
    void run(const Settings& settings, bool misere);
    /// Unbound if there is none.
    Value global(std::string_view name) const;
    /// Whether the code uses the first parameter of a function as a sequence.
    bool takes_sequence(const Value& function);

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

    /// Throws a Fault as a RuleFault, with a last line that says what was being done.
    [[noreturn]] void report(const Fault& fault, std::string_view doing,
                             std::optional<Literal> position = {}) const;

private:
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
    Settings settings_;
    std::map<const Node*, bool> takes_sequence_;
    bool warned_ = false;
};

/// The definition of a function.
inline const Node& definition_of(const Value& function) {
    return *function.as<Function>().code.function;
}

/// The parameters that take plain arguments and have no default.
std::vector<std::string> required_parameters(const Node& function);

}  // namespace bouton::rules
