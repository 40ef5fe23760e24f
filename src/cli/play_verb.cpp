
#include "bouton/api/match.hpp"
#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/platform/process.hpp"
#include "bouton/text/columns.hpp"
#include "cli/line_editor.hpp"
#include "cli/verbs.hpp"
#include "front/text_output.hpp"

namespace bouton::cli {

namespace {

constexpr std::size_t moves_shown = 20;
constexpr std::int64_t most_stones_drawn = 40;
constexpr std::size_t longest_line = 1 << 16;

constexpr const char* commands =
    tr_later("Type a move in words or by its number; or hint, why, moves, undo or quit.");

/// In ASCII where it can be, and without the blanks at its ends.
std::string cleaned(std::string_view line) {
    std::string text;
    for (const char32_t code : from_utf8(line)) {
        if (code == ' ' || is_blank(code) || code == '\r' || code == '\n') {
            text += text.empty() || text.back() == ' ' ? "" : " ";
        } else if (code != 0 && !is_invisible(code)) {
            append_utf8(text, as_ascii(code));
        }
    }
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

/// The line in lower case, with a command that is typed in Chinese put into English.
std::string command_in(std::string_view line) {
    const Speaking chinese(Language::chinese);
    const std::array<std::pair<const char*, std::string_view>, 6> known{{
        {"hint", tr_as("command", "hint")},
        {"why", tr_as("command", "why")},
        {"moves", tr_as("command", "moves")},
        {"undo", tr_as("command", "undo")},
        {"help", tr_as("command", "help")},
        {"quit", tr_as("command", "quit")},
    }};
    const auto own = std::ranges::find(known, line, [](const auto& one) { return one.second; });
    return own != known.end() ? own->first : folded(line);
}

std::optional<std::string> piped_line() {
    std::string line;
    int letter = std::getchar();
    for (; letter != EOF && letter != '\n' && letter != '\r'; letter = std::getchar()) {
        line.append(line.size() < longest_line ? 1 : 0, static_cast<char>(letter));
    }
    if (const int next = letter == '\r' ? std::getchar() : '\n'; next != '\n') {
        std::ungetc(next, stdin);
    }
    check_interrupt();
    return letter == EOF && line.empty() ? std::nullopt : std::optional(line);
}

std::string stones_of(const Scene& scene) {
    std::vector<Row> rows;
    for (const Scene::Part& part : scene.parts) {
        const Integer& size = part.position.number;
        if (part.position.kind != Literal::Kind::integer || size < 0 || size > most_stones_drawn) {
            return "";
        }
        std::string stones;
        for (std::int64_t i = 0; i < size.small(); ++i) {
            stones += i > 0 && i % 5 == 0 ? " o" : "o";
        }
        rows.push_back({tr("heap {}", rows.size() + 1), size.to_string(), stones});
    }
    return rows.size() > moves_shown ? "" : joined(in_columns(rows, "lrl"), "\n");
}

std::string review_of(const std::optional<Blunder>& blunder, Outcome result) {
    if (!blunder) {
        return result == Outcome::loss
                   ? tr("You made no mistake: the game was lost from the start.")
                   : tr("You made no mistake.");
    }
    const std::string cost = blunder->points ? tr("cost you {} in points", *blunder->points)
                                             : tr("threw the {} away", in_words(blunder->had));
    return tr("Move {} {}:\n  you played  {}\n  better was  {}", blunder->turn, cost,
              in_words(blunder->played), in_words(blunder->better));
}

class PlayRun {
public:
    PlayRun(const Command& command, Terminal& terminal,
            std::shared_ptr<const Certificate> certificate)
        : terminal_(terminal),
          match_(command.request, you_start(command), Match::TimeLimit::for_each_call,
                 std::move(certificate)),
          has_heaps_(!folded(command.request.game).ends_with(".py")) {
        if (!command.request.certificate.empty() && !match_.scene().is_certified) {
            throw input_error("{} is about other rules, parameters or options than these.",
                              quote(command.request.certificate));
        }
        if (is_terminal(Stream::input)) {
            editor_.emplace([] {
                return std::vector<std::string>{"hint", "why",  "moves", "undo",
                                                "quit", "take", "leave"};
            });
        }
    }

    void run() {
        const Scene start = match_.scene();
        say(tr("{}. You {}move {}.", start.game,
               start.your_name.empty() ? "" : tr("are {}, and ", start.your_name),
               start.is_your_turn ? tr("first") : tr("second")));
        terminal_.print(front::paragraph(tr(commands)));
        for (bool goes_on = true; goes_on;) {
            const Scene scene = match_.scene();
            if (scene.is_your_turn || scene.result || scene.turns.empty()) {
                draw(scene);
            }
            if (scene.result) {
                goes_on = finish(scene);
            } else if (scene.is_your_turn) {
                list_moves(scene, moves_shown);
                goes_on = take_turn(scene);
            } else {
                const std::size_t move = match_.best_move();
                say(tr("Bouton: {}", match_.describe(move)));
                match_.play(move);
            }
        }
    }

private:
    static bool you_start(const Command& command) {
        return command.side.empty() || command.side == "first" ||
               command.side == (command.request.first == Player::left ? "left" : "right");
    }

    void say(std::string_view line) { terminal_.print(fmt::format("{}\n", line)); }

    std::optional<std::string> read() {
        std::optional<std::string> line = editor_ ? editor_->read("> ") : piped_line();
        take_interrupt();
        line = line ? std::optional(cleaned(*line)) : std::nullopt;
        if (line && !editor_) {
            say("> " + printable(*line));
        }
        const std::string word = command_in(line.value_or("quit"));
        return word == "quit" || word == "q" || word == "exit" ? std::nullopt : line;
    }

    void draw(const Scene& scene) {
        std::string picture = joined(scene.picture, "\n");
        picture = picture.empty() && has_heaps_ ? stones_of(scene) : picture;
        say(tr("\nPosition: {}{}", position_in_words(scene.position),
               scene.lead && !scene.result ? tr(". Your lead is {}", *scene.lead) : ""));
        if (!picture.empty()) {
            say("\n" + picture);
        }
    }

    void list_moves(const Scene& scene, std::size_t most) {
        std::vector<Row> rows;
        for (const MoveOption& option : match_.options(most)) {
            rows.push_back({fmt::format("{}.", rows.size() + 1), in_words(option.name)});
        }
        say(tr("\nYour move:\n{}", fmt::join(in_columns(rows, "rl"), "\n")));
        if (rows.size() < scene.moves) {
            say(tr("  And {}{} more. Type moves to see them.",
                   scene.has_all_moves ? "" : tr("at least "), scene.moves - rows.size()));
        } else if (!scene.has_all_moves) {
            say(tr(
                "  The rest are too many to list. A best move is among these: type hint for it."));
        }
    }

    std::string prospect() {
        const Outcome outcome = match_.prospect();
        if (outcome == Outcome::draw) {
            return tr("Best play gives a draw.");
        }
        return outcome == Outcome::win ? tr("You can win.") : tr("You lose against best play.");
    }

    /// Returns whether the position changed.
    bool obey(const std::string& line, const Scene& scene) {
        const std::string word = command_in(line);
        if (word == "hint") {
            const std::size_t move = match_.best_move();
            say(tr("{} Try {}: {}", prospect(), move + 1, match_.describe(move)));
        } else if (word == "why") {
            say(prospect());
            terminal_.print(front::indented(match_.explanation()));
        } else if (word == "moves" || word == "list") {
            list_moves(scene, scene.moves);
        } else if (word == "help" || word == "?") {
            terminal_.print(front::paragraph(tr(commands)));
        } else if (word == "undo") {
            if (!match_.undo()) {
                throw InputError(tr("you have made no move yet."));
            }
            return true;
        } else if (!word.empty()) {
            const std::size_t move = match_.move_named(line);
            say(tr("You: {}", match_.describe(move)));
            match_.play(move);
            return true;
        }
        return false;
    }

    /// These two return false to quit.
    bool take_turn(const Scene& scene) {
        while (const std::optional<std::string> line = read()) {
            try {
                if (obey(*line, scene)) {
                    return true;
                }
            } catch (const Interrupted&) {
                terminal_.report(tr("interrupted"), "");
            } catch (const LimitError& error) {
                terminal_.report(tr_as("report", "unknown"), error.what());
            } catch (const InputError& error) {
                terminal_.print(front::paragraph(std::string(tr("Try again: ")) + error.what()));
            }
            take_interrupt();
        }
        return false;
    }

    bool finish(const Scene& scene) {
        const Outcome result = scene.result.value_or(Outcome::draw);
        std::string margin = scene.lead && result != Outcome::draw ? tr(" by {}", *scene.lead) : "";
        std::erase(margin, '-');
        say(result == Outcome::draw
                ? tr("\nIt is a draw.")
                : "\n" + tr("{}.",
                            (result == Outcome::win ? tr("You win") : tr("Bouton wins")) + margin));
        const std::optional<Blunder> blunder = match_.blunder();
        if (blunder || match_.has_reviewed_all()) {
            say(review_of(blunder, result));
        }
        if (!blunder) {
            return false;
        }
        say(tr("Type undo to go back, or press Enter to leave."));
        const std::optional<std::string> line = read();
        return line && command_in(*line) == "undo" && match_.undo();
    }

    Terminal& terminal_;
    Match match_;
    bool has_heaps_;
    std::optional<LineEditor> editor_;
};

}  // namespace

void run_play(const Command& command, Terminal& terminal) {
    Command own = command;
    std::shared_ptr<const Certificate> certificate;
    if (!command.request.certificate.empty()) {
        certificate = read_certificate(command.request.certificate, command.request.limits);
        own.request = request_of(*certificate, command.request);
        own.side = own.side.empty() && result_in(*certificate) == "win" ? "second" : own.side;
    }
    PlayRun(own, terminal, std::move(certificate)).run();
}

}  // namespace bouton::cli
