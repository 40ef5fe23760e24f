// `bouton suite`: reports each case that did not simply pass, and then the counts.

#include "bouton/base/wording.hpp"
#include "bouton/platform/process.hpp"
#include "cli/verbs.hpp"
#include "front/json_output.hpp"

namespace bouton::cli {

namespace {

std::string line_for(const SuiteCase& one) {
    std::string result = one.limit.empty() ? printable(one.found) : tr("unknown: {}", one.limit);
    if (one.status == SuiteCase::Status::failed) {
        result = tr("FAILED: expected {}, found {}", printable(one.expected), result);
    }
    return fmt::format("{}:{}: {}: {}\n", printable(one.file), one.line, one.question, result);
}

void show_totals(const SuiteAnswer& answer, Terminal& terminal) {
    if (answer.answered + answer.skipped > 0) {
        terminal.print(tr("With no expected result: {} answered, {} skipped\n", answer.answered,
                          answer.skipped));
    }
    terminal.print(fmt::format("{} passed, {} failed\n", answer.passed, answer.failed));
}

}  // namespace

SuiteAnswer run_suite(const Command& command, Terminal& terminal) {
    SuiteRequest request{.paths = command.request.position, .limits = command.request.limits};
    request.paths.insert(request.paths.begin(), command.request.game);
    std::size_t count = 0;
    request.on_case = [&](const SuiteCase& one) {
        if (command.json) {
            terminal.print(front::to_json(one, count++));
        } else if (one.status != SuiteCase::Status::passed) {
            terminal.print(line_for(one));
        }
    };
    if (command.json && is_terminal(Stream::output)) {
        request.limits.on_progress = nullptr;  // it would wipe the line that is being written
    }
    return show_known([&] { return bouton::run_suite(request); },
                      [&](const SuiteAnswer& answer) {
                          if (command.json) {
                              terminal.print(front::to_json(answer, count));
                          }
                          for (const std::string& warning : answer.warnings) {
                              terminal.report(tr("warning"), warning);
                          }
                          for (const std::string& error : answer.errors) {
                              terminal.report(tr("error"), error);
                          }
                          if (!command.json) {
                              show_totals(answer, terminal);
                          }
                          return answer;
                      });
}

}  // namespace bouton::cli
