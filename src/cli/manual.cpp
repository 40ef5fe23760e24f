#include "cli/manual.hpp"

#include <fmt/core.h>

#include <map>
#include <sstream>

#include "cli/options.hpp"

namespace bouton::cli {

namespace {

constexpr std::string_view closing_sections = R"(.SH ENVIRONMENT
.TP
.B CC
The C compiler for rule files; cc by default.
.TP
.B XDG_CACHE_HOME
Compiled rules are kept in bouton/ under this folder, or under \(ti/.cache.
.TP
.B XDG_STATE_HOME
The page's drafts are kept in bouton/drafts under this folder, or under \(ti/.local/state.
.TP
.B BOUTON_TOKEN
The token of serve; random by default.
.TP
.B NO_COLOR
Turns colour off.
.TP
.B BOUTON_VECTORS
The widest instructions to use: scalar, baseline, sse4, avx2 or avx512.
.SH SEE ALSO
The pages in share/doc/bouton, from README.md on, describe rule files, values, formulas and limits.
)";

/// So that roff shows it as it is, and it can be pasted into a shell.
std::string escaped(std::string_view line) {
    const std::map<char, std::string_view> names{{'\\', "\\e"},  {'-', "\\-"},   {'\'', "\\(aq"},
                                                 {'`', "\\(ga"}, {'^', "\\(ha"}, {'~', "\\(ti"}};
    std::string text = line.starts_with('.') ? "\\&" : "";
    for (const char letter : line) {
        text += names.contains(letter) ? names.at(letter) : std::string_view(&letter, 1);
    }
    return text + "\n";
}

/// A line with two spaces in a row keeps its layout.
std::string paragraphs(const std::string& text) {
    std::string roff = ".PP\n";
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        const bool is_laid_out = line.find("  ") != std::string::npos;
        roff += line.empty()  ? ".PP\n"
                : is_laid_out ? ".nf\n" + escaped(line) + ".fi\n"
                              : escaped(line);
    }
    return roff;
}

std::string entry(const std::string& term, const std::string& meaning) {
    return ".TP\n.B " + escaped(term) + escaped(meaning);
}

}  // namespace

std::string manual() {
    std::string page = fmt::format(
        ".TH BOUTON 1 \"\" \"bouton {}\"\n.nh\n.ad l\n.SH NAME\nbouton \\- solve two-player games "
        "of perfect "
        "information, exactly\n.SH SYNOPSIS\n{}.SH DESCRIPTION\nGive it a game and a position, and "
        "it tells you who wins, by which moves, and why.\n{}.SH VERBS\n",
        version(), escaped(program_help().usage), paragraphs(program_help().closing));
    for (const VerbRule& rule : verb_rules()) {
        const Help help = rule.help();
        page += fmt::format(".SS {}\n{}", rule.name, escaped(help.summary + "."));
        std::istringstream usages(help.usage);
        for (std::string usage; std::getline(usages >> std::ws, usage);) {
            page += ".PP\n.B " + escaped(usage);
        }
        for (const OptionInfo& option : options_of(rule.verb)) {
            const std::string letter = option.letter.empty() ? "" : option.letter + ", ";
            page += option.name == "--help"
                        ? ""
                        : entry(letter + option.name + " " + option.value, option.meaning + ".");
        }
        page += paragraphs(help.closing);
    }
    page += ".SH GAMES\n";
    for (const GameInfo& game : games()) {
        page += entry(game.example, game.rules);
    }
    return page.append(closing_sections);
}

}  // namespace bouton::cli
