// The verb `value`: an expression, a script, or a prompt.
#include <algorithm>
#include <filesystem>
#include <system_error>

#include "bouton/base/wording.hpp"
#include "bouton/platform/output_file.hpp"
#include "cli/files.hpp"
#include "cli/line_editor.hpp"
#include "cli/verbs.hpp"
#include "front/json_output.hpp"
#include "front/text_output.hpp"

namespace bouton::cli {

namespace {

constexpr std::size_t largest_script = 64 << 20;

std::string script_in(Input& input) {
    std::string text;
    std::array<char, 1 << 16> piece{};
    while (const std::size_t size = input.read(piece)) {
        if (text.append(piece.data(), size).size() > largest_script) {
            throw InputError(tr("cannot read {}: it is larger than 64 MiB.", quote(input.name())));
        }
    }
    return text;
}

class ValueRun {
public:
    ValueRun(const Command& command, Terminal& terminal)
        : command_(command), terminal_(terminal), calculator_(command.request.limits) {
        if (!command.request.fields.empty()) {
            request_.fields = command.request.fields;
        }
        request_.explain = command.request.explain;
        if (!command.plot.empty()) {
            request_.plot =
                command.tree ? ValueRequest::Plot::tree : ValueRequest::Plot::thermograph;
        }
    }

    /// Returns whether any line had a result.
    bool run(std::string text, std::string source) {
        request_.text = std::move(text);
        request_.source = std::move(source);
        std::optional<std::string> svg;
        calculator_.run(request_, [&](const ValueAnswer& answer) {
            terminal_.print(command_.json ? front::to_json_line(front::tree_of(answer))
                                          : front::to_text(answer));
            if (!command_.json && !request_.explain && command_.request.fields.empty()) {
                for (const std::string& reading : answer.readings) {
                    terminal_.report(tr("note"), reading);
                }
            }
            svg = answer.svg;
        });
        if (svg && !svg->empty()) {
            save_file(command_.plot, FileKind::picture, *svg);
        }
        return svg.has_value();
    }

    void prompt() {
        terminal_.hint(tr("Type a game such as {2|1} + ^*, or help. Ctrl-D ends."));
        LineEditor editor([&] { return calculator_.names(); });
        while (const std::optional<std::string> line = editor.read("> ")) {
            std::string word = folded(*line);
            std::erase_if(word, [](char letter) { return letter == ' ' || letter == '\n'; });
            if (word == "quit" || word == "exit") {
                return;
            }
            try {
                if (word == "help" || word == "?") {
                    terminal_.print(std::string(notation_help()) + "\n" +
                                    front::paragraph(tr("Tab completes these: {}.",
                                                        listed(calculator_.names()))));
                } else {
                    run(*line, "input");
                }
            } catch (const Interrupted&) {
                terminal_.report(tr("interrupted"), "");
            } catch (const LimitError& error) {
                terminal_.report(tr_as("report", "unknown"), error.what());
            } catch (const InputError& error) {
                terminal_.report(tr("error"), error.what());
            }
            take_interrupt();
        }
    }

private:
    const Command& command_;
    Terminal& terminal_;
    ValueCalculator calculator_;
    ValueRequest request_;
};

}  // namespace

void run_value(const Command& command, Terminal& terminal) {
    const std::string& first = command.request.game;
    const std::vector<std::string>& more = command.request.position;
    ValueRun run(command, terminal);
    std::error_code ignored;
    const bool has_letter = std::ranges::any_of(first, [](char letter) {
        return std::isalpha(static_cast<unsigned char>(letter)) != 0 && letter != 'v';
    });
    const bool reads_input = !command.has_words || (first == "-" && more.empty());
    if (Input input(reads_input ? "" : first); !command.has_words && input.is_typed()) {
        run.prompt();
    } else if (reads_input ||
               (more.empty() && has_letter && std::filesystem::exists(first, ignored))) {
        run.run(script_in(input), input.name());
    } else if (!run.run(more.empty() ? first : fmt::format("{} {}", first, fmt::join(more, " ")),
                        tr("expression"))) {
        throw InputError(tr("the expression has no result."));
    }
}

}  // namespace bouton::cli
