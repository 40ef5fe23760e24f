#include "bouton/logic/automata.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/logic/automata/encoding.hpp"
#include "bouton/logic/automata/reader.hpp"

namespace bouton::logic {

namespace {

constexpr std::int64_t steps_of_an_effort = 12'000'000;
constexpr std::int64_t steps_to_check_an_example = 1'000'000;

Assignment example_from(automata::Witness witness, const automata::Program& program) {
    Assignment example;
    for (const auto& [variable, names, is_position] : program.variables) {
        const std::vector<std::uint64_t>& ones = witness[names.set];
        example[variable] =
            is_position ? ones.at(0)
                        : automata::number_of(!witness[names.sign].empty(), ones, program.system);
    }
    Evaluator evaluator(example);
    for (const auto& [variable, value] : program.replaced) {
        example[variable] = evaluator.value(value);
    }
    return example;
}

/// False if it takes too long to tell.
bool is_no_example(const Assignment& example, Term condition) {
    bool fails = false;
    try {
        condition.store().budget().ration(steps_to_check_an_example,
                                          [&] { fails = !Evaluator(example).holds(condition); });
    } catch (const TooLarge&) {
        return false;
    }
    return fails;
}

}  // namespace

bool suits_automata(Term condition) { return automata::encoded(condition).has_value(); }

Finding ask_automata(Term condition, Effort effort) {
    std::optional<automata::Program> program = automata::encoded(condition);
    if (!program) {
        return {.obstacle = tr("automata cannot express the condition")};
    }
    std::optional<automata::Witness> witness;
    try {
        automata::Allowance allowance(condition.store().budget(),
                                      steps_of_an_effort * (std::int64_t{effort} + 1));
        witness = automata::witness_of(program->text, allowance);
    } catch (const automata::Overgrown&) {
        return {.obstacle = tr("the automata grew too large")};
    }
    if (!witness) {
        return {.kind = Finding::Kind::impossible,
                .solver = tr("automata"),
                .script = std::move(program->text),
                .suffix = ".mona"};
    }
    Assignment example = example_from(std::move(*witness), *program);
    if (is_no_example(example, condition)) {
        return {.obstacle = tr("the automata gave an example that does not hold")};
    }
    std::erase_if(example, [&](const auto& entry) { return !condition.mentions(entry.first); });
    return {.kind = Finding::Kind::possible, .example = std::move(example)};
}

}  // namespace bouton::logic
