// The `bouton` program: parse, call the library, render.
#include <new>

#include "bouton/base/wording.hpp"
#include "bouton/platform/process.hpp"
#include "cli/files.hpp"
#include "cli/verbs.hpp"
#include "front/json_output.hpp"
#include "front/text_output.hpp"

namespace bouton::cli {

namespace {

enum Status : std::uint8_t {
    answered = 0,
    refuted = 1,
    bad_input = 2,
    limit_reached = 3,
    internal_error = 70,
    interrupted = 130,
};

void show_answer(const Answer& answer, const Command& command, Terminal& terminal) {
    if (command.json) {
        terminal.print(front::to_json(front::tree_of(answer)));
    } else if (!answer.verdict.empty()) {
        terminal.print(front::to_text(answer, Terminal::colour()));
    } else if (!answer.fields.empty()) {
        terminal.print(front::fields_line(answer.fields, command.request.fields));
    }
    if (!command.json && !answer.statistics.empty()) {
        terminal.note(front::to_text(answer.statistics));
    }
}

/// Dask is Python's, so the Python package's command takes this process's place.
[[noreturn]] void hand_to_cluster(std::vector<std::string> words) {
    words.insert(words.begin(), {find_program("bouton-sweep", true), "solve", "--lang",
                                 voice().language == Language::chinese ? "zh" : "en"});
    become(std::move(words));
    throw InputError(
        tr("--workers and --scheduler need the command bouton-sweep on the PATH. It comes with the "
           "Python package and its extra 'sweep'."));
}

void run_solve(const Command& command, Terminal& terminal) {
    if (command.for_cluster) {
        hand_to_cluster(*command.for_cluster);
    }
    const std::string limit = show_known([&] { return solve(command.request); },
                                         [&](const Answer& answer) {
                                             show_answer(answer, command, terminal);
                                             return answer.limit;
                                         });
    if (!limit.empty()) {
        throw LimitError(limit);
    }
}

template <class Partial>
void raise_what_stopped(const Partial& answer) {
    if (answer.interrupted) {
        throw Interrupted();
    }
    if (!answer.limit.empty()) {
        throw LimitError(answer.limit);
    }
}

void run_period(const Command& command, Terminal& terminal) {
    const SolveRequest& given = command.request;
    const PeriodAnswer answer = period({.game = given.game,
                                        .parameters = given.parameters,
                                        .fields = given.fields,
                                        .up_to = command.up_to,
                                        .checkpoint = given.checkpoint,
                                        .limits = given.limits,
                                        .native = given.native,
                                        .on_message = given.on_message,
                                        .certificate = given.certificate});
    if (command.json) {
        terminal.print(front::to_json(front::tree_of(answer)));
    } else if (given.fields.empty()) {
        terminal.print(front::to_text(answer, Terminal::colour()));
    } else if (answer.fields.size() == given.fields.size()) {
        terminal.print(front::fields_line(answer.fields));
    } else {
        if (!answer.fields.empty()) {
            terminal.print(front::fields_line(answer.fields, given.fields));
        }
        terminal.hint(answer.verdict);
    }
    raise_what_stopped(answer);
}

void run_quotient(const Command& command, Terminal& terminal) {
    const SolveRequest& given = command.request;
    const QuotientAnswer answer = quotient({.game = given.game,
                                            .parameters = given.parameters,
                                            .fields = given.fields,
                                            .up_to = command.up_to,
                                            .limits = given.limits,
                                            .on_message = given.on_message});
    if (command.json) {
        terminal.print(front::to_json(front::tree_of(answer)));
    } else if (given.fields.empty()) {
        terminal.print(front::to_text(answer, Terminal::colour()));
    } else if (answer.limit.empty() ||
               std::ranges::count(answer.fields, "status", &Field::name) > 0) {
        terminal.print(front::fields_line(answer.fields));
    } else {  // the fields alone would pass for those that were asked for
        terminal.hint(answer.verdict);
    }
    raise_what_stopped(answer);
}

Status run(Command command, Terminal& terminal) {
    terminal.watch(command.request.limits,
                   command.verb == Verb::period || command.verb == Verb::quotient ||
                       command.verb == Verb::serve || !command.request.checkpoint.empty());
    command.request.on_message = [&](std::string_view text) { terminal.note(text); };
    require_outputs(command);
    switch (command.verb) {
        case Verb::show_text: terminal.print(command.text); break;
        case Verb::solve: run_solve(command, terminal); break;
        case Verb::judge: return run_judge(command, terminal) ? answered : refuted;
        case Verb::table: run_table(command, terminal); break;
        case Verb::guess: return run_guess(command, terminal) ? answered : refuted;
        case Verb::check: return run_check(command, terminal) ? answered : refuted;
        case Verb::prove: return run_prove(command, terminal) ? answered : refuted;
        case Verb::period: run_period(command, terminal); break;
        case Verb::quotient: run_quotient(command, terminal); break;
        case Verb::value: run_value(command, terminal); break;
        case Verb::suite: {
            const SuiteAnswer answer = run_suite(command, terminal);
            return !answer.errors.empty() ? bad_input : answer.failed > 0 ? refuted : answered;
        }
        case Verb::play: run_play(command, terminal); break;
        case Verb::serve: run_serve(command, terminal); break;
        case Verb::manual: terminal.print(manual()); break;
        case Verb::completion:
            terminal.print(completion(command.request.game, command.request.position));
            break;
        case Verb::games: {
            const std::string& name = command.request.game;
            const std::vector<GameInfo> list =
                name.empty() ? games() : std::vector{game_info(name)};
            terminal.print(command.json ? front::to_json(front::tree_of(list))
                                        : front::to_text(list, Terminal::colour()));
            break;
        }
        case Verb::bench:
            show_known([&] { return bench(command.request.limits); },
                       [&](const std::vector<BenchResult>& results) {
                           terminal.print(command.json ? front::to_json(front::tree_of(results))
                                                       : front::to_text(results));
                       });
            break;
    }
    return answered;
}

Status run_and_report(std::span<char*> words) {
    Terminal terminal;
    try {
        std::vector<std::string> rest(words.begin(), words.end());
        set_usual_language(language_of_user());  // in case --lang is itself wrong
        set_usual_language(take_language(rest));
        return run(parse_arguments(rest), terminal);
    } catch (const InputError& error) {
        terminal.report(tr("error"), error.what());
        return bad_input;
    } catch (const OutputError& error) {
        terminal.report(tr("error"), error.what());
        return bad_input;
    } catch (const LimitError& error) {
        terminal.report(tr_as("report", "unknown"), error.what());
        return limit_reached;
    } catch (const std::bad_alloc&) {
        terminal.report(
            tr_as("report", "unknown"),
            tr("the system ran out of memory. That is its own limit, which --max-memory "
               "cannot raise."));
        return limit_reached;
    } catch (const Interrupted&) {
        terminal.report(tr("interrupted"), "");
        return interrupted;
    } catch (const std::exception& error) {
        terminal.report(tr("internal error"), error.what());
        return internal_error;
    }
}

}  // namespace

}  // namespace bouton::cli

int main(int argc, char** argv) {
    return bouton::cli::run_and_report(
        std::span(argv, static_cast<std::size_t>(argc)).subspan(argc > 0 ? 1 : 0));
}
