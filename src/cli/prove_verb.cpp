// `prove`: from a command to the library, and its verdict to the terminal and a folder.
#include "bouton/api/field_names.hpp"
#include "bouton/base/wording.hpp"
#include "cli/verbs.hpp"
#include "front/json_output.hpp"
#include "front/proof_folder.hpp"
#include "front/text_output.hpp"

namespace bouton::cli {

namespace {

using Verdict = ProveResult::Verdict;

void require_options(const Command& command) {
    if (command.claims > 1) {
        throw InputError(tr("prove takes at most one of --win, --grundy and --score."));
    }
    if (command.claims == 1 && command.formula.empty()) {
        throw InputError(tr("the formula is empty. To have one guessed, leave its option out."));
    }
    if (command.latex && (command.json || !command.request.fields.empty())) {
        throw InputError(tr("--latex goes with neither --print nor --json."));
    }
    for (const std::string& field : command.request.fields) {
        require_field_name("prove", field);
    }
    if (command.proof_folder) {
        front::require_proof_folder(*command.proof_folder);
    }
}

std::vector<Field> fields_of(const ProveResult& result) {
    const auto field = [](const char* name, const std::string& value) {
        return Field{.name = name, .value = value.empty() ? "none" : printable(value)};
    };
    return {field("verdict", front::name_of(result.verdict)), field("formula", result.formula),
            field("claim", result.claim), field("method", result.method),
            field("counterexample", result.counterexample ? result.counterexample->position : "")};
}

void show_proof(const ProveResult& result, const Command& command, Terminal& terminal) {
    if (command.json) {
        terminal.print(front::to_json(front::tree_of(result)));
    } else if (!command.request.fields.empty()) {
        terminal.print(front::fields_line(fields_of(result), command.request.fields));
    } else if (result.verdict == Verdict::unknown) {
        if (result.is_guessed && !result.formula.empty()) {
            terminal.note(tr("The guessed formula is `{}`.\n", result.formula));
        }
    } else if (!command.latex) {
        terminal.print(front::to_text(result, Terminal::colour()));
    } else if (result.verdict == Verdict::proved) {
        terminal.print(result.latex);
    } else {
        terminal.note(front::to_text(result, false));
    }
}

}  // namespace

bool run_prove(const Command& command, Terminal& terminal) {
    require_options(command);
    // A field is the same in every language, and these two are made with the rest of the proof.
    const bool prints_words = std::ranges::any_of(command.request.fields, [](const auto& field) {
        return folded(field) == "claim" || folded(field) == "method";
    });
    const Speaking speaking(prints_words ? Voice() : voice());
    const ProveResult result =
        prove({.domain = domain_of(command), .target = command.target, .formula = command.formula});
    take_time_to_print();
    show_proof(result, command, terminal);
    if (const auto& folder = command.proof_folder; folder && result.verdict == Verdict::proved) {
        front::save_proof(*folder, front::to_text(result, false), result.latex, result.obligations);
        terminal.note(tr("Saved the proof and {} in {}.\n",
                         counted(result.obligations.size(), "obligation"), *folder));
    } else if (folder) {
        terminal.note(tr("There is no proof, so nothing was saved in {}.\n", *folder));
    }
    if (result.verdict == Verdict::unknown) {
        throw LimitError(front::why_unknown(result));
    }
    return result.verdict == Verdict::proved;
}

}  // namespace bouton::cli
