// `table`, `guess` and `check`: from a command to the library, and its answer to the terminal.
#include "bouton/api/field_names.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/platform/command_words.hpp"
#include "bouton/platform/output_file.hpp"
#include "cli/files.hpp"
#include "cli/verbs.hpp"
#include "front/json_output.hpp"
#include "front/table_output.hpp"
#include "front/text_output.hpp"

namespace bouton::cli {

namespace {

void show_table(Table& result, const Command& command, Terminal& terminal) {
    if (!command.plot.empty()) {
        save_file(command.plot, FileKind::picture, to_svg(result, command.wrap));
        if (command.format == TableFormat::text && !command.json && !command.losing) {
            return terminal.note(tr("Drew {} in {}.\n{}",
                                    counted(result.entries.size(), "position"), command.plot,
                                    front::sampling_line(result)));
        }
    }
    if (command.losing) {
        std::erase_if(result.entries, [](const Table::Entry& entry) { return !entry.losing; });
    }
    if (command.json) {
        return terminal.print(front::to_json(result));
    }
    if (command.format == TableFormat::text && !command.losing) {
        return terminal.print(front::to_text(result, command.wrap, Terminal::colour()));
    }
    if (command.format == TableFormat::text) {
        terminal.print(front::positions_text(result));
    } else {
        terminal.print(command.format == TableFormat::csv ? to_csv(result)
                                                          : to_b_file(result, command.losing));
    }
    terminal.note(front::sampling_line(result));
}

bool show_guess(const Guess& result, const Command& command, Terminal& terminal) {
    const bool found = !result.formula.empty();
    std::vector<std::string> values;
    for (const std::string& field : command.request.fields) {
        const std::string& text = folded(field) == "formula" ? result.formula : result.status;
        values.push_back(folded(field) == "positions" ? std::to_string(result.positions)
                                                      : (found ? text : "none"));
    }
    if (command.json) {
        terminal.print(front::to_json(front::tree_of(result)));
    } else if (!values.empty()) {
        terminal.print(fmt::format("{}\n", fmt::join(values, "\t")));
    } else if (command.cpp && found && result.cpp.empty()) {
        throw input_error("{}\nThe formula is {}.",
                          result.hints.empty() ? tr("there is no C++.") : result.hints.back(),
                          result.formula);
    } else if (command.cpp && found) {
        terminal.print(tr("// Guessed by Bouton, and {}.{}\n{}", result.summary,
                          result.method.empty() ? tr(" That is no proof.") : "", result.cpp));
        if (!result.limits.empty()) {
            terminal.note(front::paragraph(joined(result.limits, " ")));
        }
    } else if (command.cpp) {
        terminal.note(front::to_text(result, false));
    } else {
        terminal.print(front::to_text(result, Terminal::colour()));
    }
    return found;
}

bool show_check(const CheckResult& result, const Command& command, Terminal& terminal) {
    const bool has_input = result.counterexample && !command.target;
    // The finding is shown even if it cannot be saved.
    std::string saved;
    std::exception_ptr failure;
    try {
        saved = has_input ? save_counterexample(command, result.counterexample->input) : "";
    } catch (const InputError&) {
        failure = std::current_exception();
    }
    terminal.print(command.json ? front::to_json(front::tree_of(result, saved))
                                : front::to_text(result, saved, Terminal::colour()));
    if (failure) {
        std::rethrow_exception(failure);
    }
    return !result.counterexample;
}

/// Standard output gets the program alone.
bool run_solution(const Command& command, Terminal& terminal) {
    if (command.cpp || !command.request.fields.empty() || command.claims > 1) {
        throw InputError(
            tr("--solution goes with neither --cpp nor --print, and with at most one of --win, "
               "--grundy and --score."));
    }
    const auto start = std::chrono::steady_clock::now();
    SolutionRequest request{.domain = domain_of(command),
                            .target = command.target.value_or(Target::win),
                            .formula = command.formula,
                            .language = *command.solution,
                            .layout = text_or_file(command.layout)};
    front::Tree guessed;
    if (command.claims == 0) {
        const Target needed = target_for(request);
        const Guess found =
            guess({.domain = request.domain, .target = command.target.value_or(needed)});
        guessed = front::tree_of(found);
        if (!command.json) {
            terminal.note(front::to_text(found, false));
        }
        if (found.formula.empty()) {
            terminal.print(
                command.json ? front::to_json(front::tree_of(Solution{.language = request.language})
                                                  .with("guess", guessed))
                             : "");
            return false;
        }
        request.target = found.target;
        request.formula = found.formula;
    }
    if (auto& time = request.domain.limits.max_time) {
        const auto spent = std::chrono::duration_cast<std::chrono::milliseconds>(
            std::chrono::steady_clock::now() - start);
        time = std::max(*time - spent, std::chrono::milliseconds(1));
    }
    const Solution result = solution(request);
    if (command.json) {
        terminal.print(front::to_json(front::tree_of(result).with("guess", guessed)));
    } else {
        terminal.note(front::to_text(result));
        terminal.print(result.program);
    }
    return !result.program.empty();
}

}  // namespace

DomainRequest domain_of(const Command& command) {
    const SolveRequest& given = command.request;
    return {.game = given.game,
            .position = given.position,
            .parameters = given.parameters,
            .where = command.where,
            .first = given.first,
            .misere = given.misere,
            .at = given.at,
            .method = given.method,
            .native = given.native,
            .samples = command.samples,
            .seed = command.seed,
            .on_message = given.on_message,
            .limits = given.limits};
}

void run_table(const Command& command, Terminal& terminal) {
    TableRequest request{.domain = domain_of(command), .fields = command.request.fields};
    if (command.target) {
        request.fields.emplace_back(
            std::array{"outcome", "grundy", "score"}[static_cast<std::size_t>(*command.target)]);
    } else if (command.losing && request.fields.empty() && command.plot.empty()) {
        request.fields = {"outcome"};
    }
    show_known([&] { return table(request); },
               [&](Table& result) { show_table(result, command, terminal); });
}

bool run_guess(const Command& command, Terminal& terminal) {
    if (command.solution) {
        return run_solution(command, terminal);
    }
    if (command.claims > 0 || !command.layout.empty()) {
        throw InputError(
            tr("guess takes a formula or a layout only with --solution. To test a formula, use "
               "check."));
    }
    for (const std::string& field : command.request.fields) {
        require_field_name("guess", field);
    }
    return show_known(
        [&] { return guess({.domain = domain_of(command), .target = command.target}); },
        [&](const Guess& result) { return show_guess(result, command, terminal); });
}

bool run_check(const Command& command, Terminal& terminal) {
    if (command.claims != 1) {
        throw InputError(tr("check needs exactly one of --win, --grundy, --score and --program."));
    }
    const auto work = [&] {
        return command.target
                   ? check(FormulaCheck{.domain = domain_of(command),
                                        .target = *command.target,
                                        .formula = command.formula})
                   : check(ProgramCheck{.domain = domain_of(command),
                                        .command = command_words(command.program, "--program"),
                                        .layout = text_or_file(command.layout),
                                        .time_limit = command.time_limit});
    };
    return show_known(
        work, [&](const CheckResult& result) { return show_check(result, command, terminal); });
}

}  // namespace bouton::cli
