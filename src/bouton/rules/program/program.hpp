// A rule file that has been loaded, and then run with some parameters: its functions and its
// traits.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "bouton/rules/program/field_use.hpp"
#include "bouton/rules/program/inspection.hpp"
#include "bouton/rules/program/purity.hpp"

namespace bouton::rules {

/// What a file may say of a position, besides its moves and its representative.
enum class Query : std::uint8_t { result, hint_order, hint_bounds };
constexpr std::array<std::string_view, 3> query_names{"result", "hint_order", "hint_bounds"};

class Program {
public:
    /// Loads the file. `printer` gets what print() writes, and warnings. Throws InputError.
    Program(Source source, Machine::Printer printer, Budget& budget, Host host = {},
            Machine::MoveNames names = Machine::MoveNames::dropped);

    /// Runs the top level afresh. What follows requires it. Throws InputError.
    void run(const Settings& settings, bool misere);
    /// Unbound if there is none.
    Value global(std::string_view name) const;
    /// field_uses(), which is worked out once for each function.
    const std::vector<FieldUse>& uses(bool of_fields);

    const Source& source() const { return source_; }
    const Settings& settings() const { return settings_; }
    /// The same by the file's own names, sorted, and as Python writes the values.
    const Settings& given_parameters() const { return given_parameters_; }
    const Node& file() const { return file_; }
    Machine& machine() { return machine_; }
    Heap& heap() { return machine_.heap(); }
    const Traits& traits() const { return traits_; }

    const std::vector<std::string>& fields() const { return fields_; }
    const Value& moves(Player mover) const { return moves_[static_cast<std::size_t>(mover)]; }
    /// These four are unbound if the file lacks them.
    const Value& function(Query query) const { return queries_[static_cast<std::size_t>(query)]; }
    const Value& canonical() const { return canonical_; }
    const Value& start() const { return start_; }
    const Value& picture() const { return picture_; }
    bool names_moves() const { return machine_.has_met_names(); }

    /// Whether the rules have been seen to change a lasting object. From then on, each of the calls
    /// below goes through a PurityCheck.
    bool keeps_state() const { return machine_.changes() > 0; }
    /// PurityCheck::caveat().
    std::string caveat() const { return purity_->caveat(); }

    /// These four require a position that has the right number of fields.
    Value answer(Query query, const Value& position) {
        return call(query_names[static_cast<std::size_t>(query)], function(query),
                    arguments_for(position));
    }
    Value canonical_of(const Value& position) {
        return call("canonical", canonical_, arguments_for(position),
                    PurityCheck::Gives::representative);
    }
    Value picture_of(const Value& position) {
        return call("show_position", picture_, arguments_for(position));
    }
    /// Unless keeps_state(), it may be a generator. That is void once keeps_state() holds, and may
    /// throw LastingChange when it comes to.
    Value options(Player mover, const Value& position);
    Value start_from(std::span<const Value> arguments) { return call("start", start_, arguments); }

    /// Throws a Fault as a RuleFault, with a last line that says what was being done.
    [[noreturn]] void report(const Fault& fault, std::string_view doing,
                             std::optional<Literal> position = {}) const;

    void warn(Place place, const std::string& cause);

private:
    void run_top_level(const Node& file);
    Value function_named(const Node& file, std::string_view name);
    std::span<const Value> arguments_for(const Value& position) const {
        return fields_.size() == 1 ? std::span(&position, 1)
                                   : std::span<const Value>(items_of(position).span());
    }
    Value call(std::string_view name, const Value& function, std::span<const Value> arguments,
               PurityCheck::Gives gives = PurityCheck::Gives::value);
    void find_functions();
    void find_traits(bool misere);

    Source source_;
    Machine machine_;
    Node& file_;
    std::array<Value, 2> moves_;
    std::array<Value, query_names.size()> queries_;
    Value canonical_;
    Value start_;
    Value picture_;
    std::vector<std::string> fields_;
    Traits traits_;
    Settings settings_;
    Settings given_parameters_;
    std::vector<Assignment> lookalikes_;
    std::map<const Node*, std::vector<FieldUse>> uses_;
    std::optional<PurityCheck> purity_;
    const Node* second_copy_ = nullptr;  // of the file, for the check
    bool is_torn_ = false;  // a call was cut short, and may have left the state half changed
    bool warned_ = false;
};

/// The definition of a function.
inline const Node& definition_of(const Value& function) {
    return *function.as<Function>().code.function;
}

/// The parameters that take plain arguments and have no default.
std::vector<std::string> required_parameters(const Node& function);

}  // namespace bouton::rules
