#include "front/text_output.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "bouton/base/wording.hpp"
#include "bouton/text/columns.hpp"
#include "bouton/text/wrapping.hpp"

namespace bouton::front {

namespace {

std::string bold(const std::string& text, bool colour) {
    return colour ? "\x1b[1m" + text + "\x1b[0m" : text;
}

std::string wrapped_with_formulas(std::string_view text, std::string_view indent = "") {
    return wrapped(printable(text), indent, true);
}

std::string heading(const std::string& title, bool colour) {
    return bold(tr("{}:", title), colour);
}

std::string table(const std::vector<Row>& rows, std::string_view alignment) {
    std::string text;
    for (const std::string& line : in_columns(rows, alignment)) {
        text += line + "\n";
    }
    return text;
}

std::string section(const MoveList& list, bool numbered, bool colour) {
    std::vector<Row> rows;
    rows.reserve(list.moves.size());
    for (const MoveText& move : list.moves) {
        rows.push_back(numbered ? Row{fmt::format("{}.", rows.size() + 1), move.player, move.text}
                                : Row{move.text});
    }
    return "\n" + heading(list.heading, colour) + "\n" + table(rows, numbered ? "rll" : "l") +
           (list.closing.empty() ? "" : wrapped(list.closing, "  "));
}

/// Text that came from outside, indented and made safe to show.
std::string block(std::string_view text) {
    std::string lines;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        lines += "  " +
                 printable(text.substr(0, end - (text.substr(0, end).ends_with('\r') ? 1 : 0))) +
                 "\n";
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return lines.empty() ? tr("  (nothing)\n") : lines;
}

std::string sentence(std::string text) {
    text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return tr("{}.", text);
}

/// For a value that may be an outcome.
std::string in_words(const std::string& value) {
    return value == "no win" ? tr("no win") : std::string(translated(value, "outcome"));
}

std::string sampling_note(const std::optional<std::uint64_t>& seed) {
    return seed
               ? tr(" The domain is too large to exhaust, so it was sampled with --seed {}.", *seed)
               : "";
}

}  // namespace

std::string indented(std::span<const std::string> paragraphs) {
    std::string text;
    for (const std::string& one : paragraphs) {
        text += one.starts_with(' ') ? "  " + one + "\n" : wrapped(one, "  ");
    }
    return text;
}

std::string to_text(std::span<const Field> fields) {
    const auto rows =
        mapped(fields, [](const Field& field) { return Row{field.name, field.value}; });
    return table(rows, "ll");
}

std::string to_text(const Answer& answer, bool colour) {
    std::string text = fmt::format("{}: {}\n", answer.game, position_in_words(answer.position));
    if (!answer.picture.empty()) {
        text += fmt::format("\n{}\n{}", fmt::join(answer.picture, "\n"),
                            answer.verdict.empty() ? "" : "\n");
    }
    text += answer.verdict.empty() ? "" : bold(answer.verdict, colour) + "\n";
    text += "\n" + to_text(answer.fields);
    if (answer.best_moves) {
        text += section(*answer.best_moves, false, colour);
    }
    if (!answer.explanation.empty()) {
        text += "\n" + bold(tr("Why:"), colour) + "\n";
    }
    text += indented(answer.explanation);
    if (answer.line) {
        text += section(*answer.line, true, colour);
    }
    text += "\n" + wrapped(tr("Proved by {}.", answer.method));
    for (const std::string& note : answer.notes) {
        text += wrapped(note);
    }
    return text;
}

std::string fields_line(std::span<const Field> fields) {
    std::string line;
    for (const Field& field : fields) {
        line += (line.empty() ? "" : "\t") + field.value;
    }
    return line + "\n";
}

std::string fields_line(std::span<const Field> fields, std::span<const std::string> names) {
    std::vector<Field> all;
    all.reserve(names.size());
    for (const std::string& name : names) {
        const auto known = std::ranges::find(fields, folded(name), &Field::name);
        all.push_back(known != fields.end() ? *known : Field{.value = "unknown"});
    }
    return fields_line(all);
}

std::string to_text(const PeriodAnswer& answer, bool colour) {
    std::string text = fmt::format("{}\n{}\n\n{}", answer.game, bold(answer.verdict, colour),
                                   to_text(answer.fields));
    for (const auto& [heading, values] :
         {std::pair{tr("Before the period:"), &answer.start}, {tr("The period:"), &answer.cycle}}) {
        if (!values->empty()) {
            text += fmt::format("\n{}\n{}", bold(heading, colour),
                                wrapped(fmt::format("{}", fmt::join(*values, " ")), "  "));
        }
    }
    if (!answer.method.empty()) {
        text += "\n" + wrapped(tr("Proved by {}.", answer.method));
    }
    for (const std::string& note : answer.notes) {
        text += "\n" + wrapped(note);
    }
    return text +
           (answer.plot_command.empty() ? "" : tr("\nTo see them: {}\n", answer.plot_command));
}

std::string to_text(const QuotientAnswer& answer, bool colour) {
    std::string text = fmt::format("{}\n{}\n\n{}", answer.game, bold(answer.verdict, colour),
                                   to_text(answer.fields));
    for (const auto& [heading, list] : {std::pair{tr("Generators:"), &answer.generators},
                                        {tr("Relations:"), &answer.relations},
                                        {tr("The mover loses:"), &answer.losing},
                                        {tr("The heaps, from 0:"), &answer.heaps}}) {
        std::string words = fmt::format("{}", fmt::join(*list, ","));
        std::erase(words, ' ');  // so that no line ends within a relation
        std::ranges::replace(words, ',', ' ');
        text += list->empty()
                    ? ""
                    : fmt::format("\n{}\n{}", bold(heading, colour), wrapped(words, "  "));
    }
    return text + "\n" + wrapped(tr("Proved by {}.", answer.method));
}

std::string to_text(const ValueAnswer& answer) {
    return fields_line(answer.fields) +
           (answer.explanation.empty() ? "" : "\n" + indented(answer.explanation));
}

std::string paragraph(std::string_view text) { return wrapped(text); }

std::string to_text(const Guess& guess, bool colour) {
    const std::string chosen = guess.domain.empty() ? "" : tr("The domain is {}\n\n", guess.domain);
    if (guess.formula.empty()) {
        std::string text =
            chosen + bold(tr("No formula was found."), colour) + sampling_note(guess.seed) + "\n";
        for (const std::string& hint : guess.hints) {
            text += "\n" + wrapped(hint);
        }
        return text;
    }
    const std::array claims{tr("The player to move wins exactly when"), tr("The Grundy value is"),
                            tr("The score of the player to move is")};
    const std::string beyond =
        guess.positions_beyond == 0
            ? tr(" None of them lies beyond the domain, as no larger case could be solved.")
            : tr(" {} of them lie beyond the domain.", guess.positions_beyond);
    return fmt::format(
        "{}{}\n\n  {}\n\n{}{}", chosen, claims[static_cast<std::size_t>(guess.target)],
        bold(guess.formula, colour),
        wrapped(guess.method.empty()
                    ? tr("{}{} That is no proof.{}", sentence(guess.summary), beyond,
                         sampling_note(guess.seed))
                    : tr("{} The proof is by {}.", sentence(guess.summary), guess.method)),
        guess.limits.empty() ? "" : "\n" + wrapped(joined(guess.limits, " ")));
}

std::string to_text(const Solution& solution) {
    std::string text;
    if (solution.test && solution.test->counterexample) {
        text = tr("The program failed its test, so it is not shown.\n{}",
                  to_text(*solution.test, "", false));
    } else if (solution.test) {
        text = wrapped(tr("The program was {}.{}", solution.test->summary,
                          sampling_note(solution.test->seed)));
    }
    for (const std::string& note : solution.notes) {
        text += wrapped(note);
    }
    return text;
}

std::string to_text(const JudgedByFormula& judged) {
    if (!judged.refutation.empty()) {
        return tr("The formula is wrong. In {}\n", judged.refutation);
    }
    if (judged.searched == 0) {
        return judged.tests == 0 ? ""
                                 : tr("No test was small enough to search, so the formula is NOT "
                                      "checked. `bouton check` tests it on a domain.\n");
    }
    return tr("The formula agrees with the exact answers in {}. That is no proof.\n",
              counted(judged.searched, "small case"));
}

std::string to_text(const CheckResult& result, const std::string& saved, bool colour) {
    if (!result.counterexample) {
        return bold(result.limit.empty() ? tr("No counterexample.")
                                         : tr("No counterexample before the work stopped."),
                    colour) +
               "\n" + wrapped(sentence(result.summary) + sampling_note(result.seed));
    }
    const Counterexample& example = *result.counterexample;
    std::string text;
    if (example.input.empty()) {
        text = fmt::format("{}\n\n{}", bold(tr("Refuted at {}.", example.position), colour),
                           table({{tr("formula"), in_words(example.claimed)},
                                  {tr("exact"), in_words(example.exact)}},
                                 "ll"));
        text += example.detail.empty() ? "" : "\n" + wrapped(example.detail);
    } else {
        const std::string kind = example.kind == "wrong-answer" ? tr("wrong answer")
                                 : example.kind == "crash"      ? tr("crash")
                                                                : tr("time-out");
        text = tr("{}\n\nInput{}:\n{}Expected:\n{}Printed:\n{}",
                  bold(sentence(tr("{} at {}", kind, example.position)), colour),
                  saved.empty() ? "" : tr(", saved in {}", printable(saved)), block(example.input),
                  block(example.exact), block(example.claimed));
        text += example.detail.empty() ? "" : "\n" + block(example.detail);
    }
    return text + (example.line ? section(*example.line, true, colour) : "");
}

std::string to_text(const ProveResult& result, bool colour) {
    const bool is_proved = result.verdict == ProveResult::Verdict::proved;
    std::string text =
        result.claim.empty()
            ? ""
            : wrapped_with_formulas((is_proved ? "" : tr("Claim: ")) + result.claim) + "\n";
    if (result.is_guessed && !result.formula.empty()) {
        text.insert(0, tr("The formula was guessed.\n"));
    }
    if (result.counterexample) {
        return text + to_text(CheckResult{.counterexample = result.counterexample}, "", colour);
    }
    if (!is_proved) {
        return text + bold(tr("Unknown:"), colour) + " " + why_unknown(result) + "\n";
    }
    text += bold(wrapped_with_formulas(tr("Proved by {}.", result.method)), colour);
    for (const ProofStep& step : result.steps) {
        text += "\n" + heading(printable(step.title), colour) + "\n";
        std::istringstream lines(step.text);
        for (std::string line; std::getline(lines, line);) {
            text += wrapped_with_formulas(line, "  ");
        }
    }
    return text;
}

std::string why_unknown(const ProveResult& result) {
    const std::string missing = result.missing.substr(0, result.missing.find_last_not_of('\n') + 1);
    return result.checked.empty()
               ? missing
               : tr("{}\nThe formula was {}. That is no proof.", missing, result.checked);
}

std::string to_text(std::span<const GameInfo> games, bool colour) {
    std::string text;
    for (const GameInfo& game : games) {
        std::vector<Row> rows;
        if (!game.position.empty()) {
            rows.push_back({tr("position"), game.position});
        }
        for (const ParameterInfo& parameter : game.parameters) {
            rows.push_back({"-p " + parameter.name, parameter.meaning});
        }
        rows.push_back({tr("example"), fmt::format("bouton solve {}", game.example)});
        text += fmt::format("{}{}\n{}{}", text.empty() ? "" : "\n", bold(game.name, colour),
                            wrapped(game.rules, "  "), table(rows, "ll"));
    }
    return text;
}

std::string to_text(std::span<const BenchResult> results) {
    std::vector<Row> rows{{tr("workload"), tr("answer"), tr("nodes"), "ms"}};
    std::uint64_t nodes = 0;
    for (const BenchResult& result : results) {
        rows.push_back({result.workload, result.answer, std::to_string(result.positions),
                        std::to_string(result.time.count() / 1000)});
        nodes += result.positions;
    }
    return fmt::format("{}\nNodes: {}\n", table(rows, "lrrr"), nodes);
}

}  // namespace bouton::front
