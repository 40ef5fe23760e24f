// `bouton judge`: connects a file or standard input, and standard output, to the library.
#include "bouton/base/wording.hpp"
#include "cli/files.hpp"
#include "cli/verbs.hpp"
#include "front/text_output.hpp"

namespace bouton::cli {

namespace {

/// Answers are held back up to this size, so that a bad input usually prints only its error.
constexpr std::size_t most_held_back = 256 << 10;

}  // namespace

bool run_judge(const Command& command, Terminal& terminal) {
    if (command.claims > 1) {
        throw InputError(tr("judge takes at most one of --win, --grundy and --score."));
    }
    const SolveRequest& given = command.request;
    Input input(given.position.empty() || given.position[0] == "-" ? "" : given.position[0]);
    const bool typed = input.is_typed();
    bool prompted = false;
    std::string answers;
    JudgeRequest request{
        .format = given.game,
        .read =
            [&](std::span<char> buffer) {
                if (typed && !std::exchange(prompted, true)) {
                    terminal.hint(tr("Type or paste the input, and end it with Ctrl-D."));
                }
                return input.read(buffer);
            },
        .on_answer =
            [&](std::string_view answer) {
                answers.append(answer).push_back('\n');
                if (typed || answers.size() > most_held_back) {
                    terminal.print(answers);
                    answers.clear();
                }
            },
        .source = input.name(),
        .method = given.method,
        .limits = given.limits,
        .layout = text_or_file(command.layout),
        .parameters = given.parameters,
        .first = given.first,
        .misere = given.misere,
        .native = given.native,
        .on_message = given.on_message,
        .may_wait = !typed};
    if (typed) {
        request.limits.on_progress = nullptr;
    }
    std::optional<JudgedByFormula> judged;
    try {
        if (command.claims == 0) {
            judge(request);
        } else {
            judged = judge(FormulaJudge{
                .judge = request, .target = *command.target, .formula = command.formula});
        }
    } catch (const LimitError&) {
        terminal.print(answers);
        throw;
    } catch (const Interrupted&) {
        take_time_to_print();
        terminal.print(answers);
        throw;
    }
    terminal.print(answers);
    if (judged) {
        terminal.note(front::to_text(*judged));
    }
    return !judged || judged->refutation.empty();
}

}  // namespace bouton::cli
