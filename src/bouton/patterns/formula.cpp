#include "bouton/patterns/formula.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/patterns/formula_library.hpp"
#include "bouton/rules/machine/comparison.hpp"
#include "bouton/rules/machine/conversion.hpp"
#include "bouton/rules/machine/machine.hpp"

namespace bouton {

using rules::Value;

struct Formula::Compiled {
    rules::Machine& machine;
    rules::Source source;
    Value function;

    template <class Convert>
    auto run(const std::vector<std::string>& names, const Lookup& lookup, Convert convert) const {
        try {
            rules::Values arguments(machine.heap());
            for (const std::string& name : names) {
                arguments.push_back(rules::value_of(machine.heap(), lookup(name)));
            }
            return convert(machine.call(function, {.values = arguments.span()}));
        } catch (const rules::Fault& fault) {
            source.fail(fault.place, fault.cause);
        }
    }
};

FormulaRunner::FormulaRunner(Budget& budget)
    : machine_(std::make_unique<rules::Machine>(budget, nullptr)) {}
FormulaRunner::~FormulaRunner() = default;

Formula::Formula(FormulaRunner& runner, const std::string& title, std::string_view text,
                 std::span<const std::string> names, const std::string& definitions) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    rules::Machine& machine = *runner.machine_;
    compiled_ = std::make_unique<Compiled>(
        Compiled{.machine = machine, .source = rules::Source(title, text)});
    const std::string_view library =
        definitions.empty() ? formula_library()
                            : std::string_view(runner.definitions_.emplace_front(definitions));
    compiled_->function =
        machine.load_expression(compiled_->source, names, machine.hidden_file(library));
    for (const rules::Node* const parameter :
         compiled_->function.as<rules::Function>().code.function->kids) {
        names_.push_back(parameter->name);
    }
}

Formula::Formula(Formula&& other) noexcept = default;
Formula::~Formula() = default;

bool Formula::truth(const Lookup& lookup) const {
    return compiled_->run(names_, lookup, [](const Value& value) {
        if (value.is(rules::Type::iterator)) {
            rules::fault(tr("a generator is always true. Put any() or all() around it."));
        }
        return rules::is_true(value);
    });
}

Integer Formula::number(const Lookup& lookup) const {
    return compiled_->run(names_, lookup, [](const Value& value) {
        if (!value.is_number()) {
            rules::fault(
                tr("this gives {}, which is no integer.", abridged(rules::represent(value))));
        }
        return rules::integer_of(value);
    });
}

}  // namespace bouton
