
#include <map>
#include <sstream>

#include "bouton/base/mapped.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/text/columns.hpp"
#include "cli/verbs.hpp"

namespace bouton::cli {

namespace {

constexpr const char* domains =
    tr_later(R"(A domain stands in place of a field, or of the value of a -p:
  0..60          whole numbers; a bound may name a parameter, as in 1..N
  [0..7]*1..3    tuples of one to three entries, each 0 to 7
  ['RB']*1..6    strings of those letters
  trees(2..6)    lists of edges; so is graphs(N)
)");

/// With an empty line before.
std::string examples(std::string_view lines) {
    return fmt::format("\n{}{}", tr("Examples:"), lines);
}

Help solve_help() {
    return {
        .summary = tr("Who wins, the value, the best moves and the method"),
        .usage = "bouton solve GAME [POSITION...] [options]",
        .closing =
            tr(R"help(GAME is a built-in game, which `bouton games` lists, a code such as 0.77, a sum of
positions and values, or a rule file:

  def moves(n):
      for k in (1, 3, 4):
          if k <= n:
              yield n - k

Fields for --print:
  outcome        win, loss or draw, for the player to move
  class          N, P, L or R, with both players tried as first; none if either draws
  grundy         the nim-value
  value          the canonical form; also left-stop, right-stop, mean, temperature,
                 atomic-weight, thermograph and latex
  plies          the length of the game when the winner hurries and the loser delays
  score          the mover's total minus the opponent's
  first-total    the mover's own total under best play; second-total is the opponent's
  winning-moves  how many moves win
  move           one best move, in words
  symmetry       a canonical() to add to a rule file, if it seems to have a symmetry
)help") + examples(R"help(
  bouton solve nim 3 4 5 --explain
  bouton solve bash 23 -p m=2 --line
  bouton solve kayles 10**18 77
  bouton solve marbles -p a=4,2,1 -p b=1,2,4 --first right
  bouton solve domineering 6x6
  bouton solve 'clobber("xo|ox") + kayles(7) - 1/2'
  bouton solve my_game.py 100 --stats
  bouton solve nim 7 14 --method search --print grundy,winning-moves)help")};
}

Help judge_help() {
    const auto rows = mapped(judge_formats(), [](const FormatInfo& format) {
        return Row{format.name, format.game, format.input, "-> " + format.output};
    });
    std::string closing = tr(
        "It reads standard input if there is no FILE. With a formula it answers by that, once\nthe "
        "smallest tests have agreed with the search.\n\nFormats:\n");
    for (const std::string& line : in_columns(rows, "llll")) {
        closing += line + "\n";
    }
    return {.summary = tr("Answer a contest problem's input exactly as its judge expects"),
            .usage =
                "bouton judge FORMAT [FILE] [options]\n       bouton judge GAME [FILE] --layout "
                "LAYOUT [options]",
            .closing = closing + examples(R"(
  echo 2 23 2 4 3 | bouton judge hdu1846
  bouton judge cf1914e input.txt --method search
  bouton judge my_game.py input.txt --win 'any(x % 2 for x in heaps)'
  bouton judge my_game.py input.txt --layout 'until 0: n / piles[n] -> Alice Bob')")};
}

Help table_help() {
    return {.summary = tr("Values over a domain, as text, CSV, JSON, a b-file or a plot"),
            .usage = "bouton table GAME [DOMAIN...] [options]",
            .closing = std::string(tr(domains)) + examples(R"(
  bouton table bash 0..20 -p m=1..5
  bouton table my_game.py 0..200 --wrap 12
  bouton table my_game.py 0..99 0..99 --for win --plot wythoff.svg
  bouton table nim '[1..4]*3' --losing)")};
}

Help guess_help() {
    return {.summary = tr("Find a formula for a table, and try to break it on larger cases"),
            .usage = "bouton guess GAME [DOMAIN...] [options]",
            .closing = std::string(tr(domains)) + examples(R"(
  bouton guess my_game.py
  bouton guess bash 0..60 -p m=1..6 --for grundy
  bouton guess my_game.py '[0..7]*1..3' --cpp
  bouton guess nim '[0..7]*1..3' --solution python --layout 't: n / heaps[n] -> Yes No')")};
}

Help check_help() {
    return {
        .summary = tr("Hold a formula or a contest solution against the exact answers"),
        .usage = "bouton check GAME [DOMAIN...] (--win|--grundy|--score EXPR | --program COMMAND)",
        .closing = std::string(tr(domains)) + tr(R"(
A formula is Python over the fields and parameters. It may also use xor, mex and runs;
popcount, v2, digits, zeckendorf, isqrt, gcd, factors, is_prime and divisors; and of a list
of edges, neighbours, distances, diameter, components, subtree_sizes and matching.
)") + examples(R"(
  bouton check bash 0..500 -p m=1..9 --grundy 'n % (m + 1)'
  bouton check nim '[0..9]*1..4' --program ./a.out --layout 't: n / heaps[n] -> Yes No')")};
}

Help prove_help() {
    return {.summary = tr("Prove a formula for every position of a domain that may have no end"),
            .usage = "bouton prove GAME [DOMAIN...] [--win|--grundy|--score EXPR] [options]",
            .closing =
                tr(R"help(It takes the domains and formulas of check, and ranges with no upper end:
  0..            every whole number from 0 on; for a parameter, -p M=1..
  [0..]*3        tuples of three such numbers
  [0..]*1..      tuples of any length from 1 on

With no formula it guesses one first. It runs the program z3.

Fields for --print:
  verdict         proved, refuted or unknown; the exit status is 0, 1 or 3
  formula, claim  the formula, and what is claimed of it as a sentence
  method          how it was proved
  counterexample  a position where it is wrong
)help") + examples(R"help(
  bouton prove my_game.py 0.. --for grundy
  bouton prove my_game.py 0.. -p M=1.. --win 'n % (M + 1) != 0'
  bouton prove my_game.py 0.. --save-proof proof)help")};
}

Help period_help() {
    return {
        .summary = tr("The proved period of a heap game's Grundy values"),
        .usage = "bouton period GAME [options]",
        .closing =
            tr(R"(GAME is a code such as 0.77, a built-in heap game, or a rule file with one number.
It runs until there is a proof. At a limit or Ctrl-C it prints what is known.

Fields for --print:
  status                     proved, observed or unknown
  preperiod, period, saltus  the least n0 and p with G(n + p) = G(n) + saltus for all n >= n0
  computed                   how many values there are so far
  largest, largest-at        the largest of them, and its first heap
  rare-mask                  the bits whose parity leaves the fewest rare heaps
  rare-heaps, last-rare      how many those are, and the last
)") + examples(R"(
  bouton period kayles
  bouton period subtraction -p s=2,5,7 --print preperiod,period
  bouton period 0.6 --max-time 10m --checkpoint officers.values)")};
}

Help quotient_help() {
    return {
        .summary = tr("The misere quotient of a heap game"),
        .usage = "bouton quotient GAME [options]",
        .closing =
            tr(R"(GAME is a code such as 0.77, a built-in heap game, or a rule file with one number.
It runs until the quotient is proved for all heaps. At a limit or Ctrl-C it prints
that of the heaps so far.

Fields for --print:
  status             complete, or partial
  order, p-elements  how many elements there are, and how many of them the mover loses
  preperiod, period  from which heap on, and how soon, the elements of the heaps repeat
  computed           the largest heap that was computed
)") + examples(R"(
  bouton quotient kayles
  bouton quotient dawson --to 33 --print order,p-elements)")};
}

Help value_help() {
    return {.summary = tr("Calculate with game values: canonical forms, temperatures and more"),
            .usage = "bouton value [EXPRESSION | FILE] [options]",
            .closing = tr(
                "With neither, it reads standard input, or on a terminal gives a prompt.\n\n{}{}",
                notation_help(), tr(R"help(
Fields for --print: value, class, left-stop, right-stop, mean, temperature, atomic-weight,
birthday, left-options, right-options, incentives, reduced, uptimal-expansion, thermograph, latex
)help") + examples(R"help(
  bouton value '{2|1} + ^*' --print value,mean,temperature
  bouton value '{0,*|1,*2}' --explain
  bouton value 'domineering("3x4")' --plot thermograph.svg)help"))};
}

Help suite_help() {
    return {
        .summary = tr("Run .test files, in the language of the MCGS solver"),
        .usage = "bouton suite PATH... [options]",
        .closing =
            tr(R"(A PATH is a file, or a folder to search for .test files. --max-time is for each case.

  {version 1.7}
  [clobber_1xn] XOXO OXX [up_star] (-2 *) {B loss, W win}
  [impartial domineering] ...|... {N 1, winning moves N}
)") + examples(R"(
  bouton suite examples/boards.test
  bouton suite examples --max-time 0.5 --json)")};
}

Help play_help() {
    return {
        .summary = tr("Play a game against the solver"),
        .usage = "bouton play GAME [POSITION...] [options]",
        .closing =
            tr(R"(Type a move in words, such as take 2 from heap 1 or a1-a2, or its number in the list.
There are also hint, why, moves, undo and quit. The budget holds for each turn.
)") + examples(R"(
  bouton play nim 3 4 5
  bouton play domineering 4x4 --as second
  bouton play my_game.py 20
  bouton play --certificate domineering.cert)")};
}

Help serve_help() {
    return {
        .summary = tr("Open a page for playing and exploring games"),
        .usage = "bouton serve [[RULES] --certificate FILE] [options]",
        .closing =
            tr(R"(It listens on 127.0.0.1 only, until Ctrl-C, and answers only those who have the token
in the address that it prints. The budget holds for each request, and is by default a
minute and an eighth of the free memory.
)") + examples(R"(
  bouton serve
  bouton serve --port 8000 --no-open)")};
}

Help games_help() {
    return {.summary = tr("List the built-in games, with their rules and an example"),
            .usage = "bouton games [GAME] [options]",
            .closing = tr("Examples:\n  bouton games\n  bouton games marbles --json")};
}

Help bench_help() {
    return {.summary = tr("Run a fixed workload, and print its times and its count of nodes"),
            .usage = "bouton bench [options]",
            .closing = tr("With --threads 1, the count is the same on every run and machine.\n\n"
                          "Examples:\n  bouton bench\n  bouton bench --threads 1 --json")};
}

Help manual_help() {
    return {.summary = tr("Print the man page"),
            .usage = "bouton manual",
            .closing = tr("Examples:\n  bouton manual | man -l -")};
}

Help completion_help() {
    return {
        .summary = tr("Print a script that makes Tab complete verbs, options, games and fields"),
        .usage = "bouton completion bash|zsh|fish",
        .closing = tr(R"(Put the line for your shell into its start-up file.
)") + examples(R"(
  source <(bouton completion bash)
  source <(bouton completion zsh)
  bouton completion fish | source)")};
}

constexpr std::array<VerbRule, 16> verbs{{
    {"solve", Verb::solve, solve_help, tr_later("a game"), std::string::npos},
    {"judge", Verb::judge, judge_help, tr_later("a format"), 2},
    {"table", Verb::table, table_help, tr_later("a game"), std::string::npos},
    {"guess", Verb::guess, guess_help, tr_later("a game"), std::string::npos},
    {"check", Verb::check, check_help, tr_later("a game"), std::string::npos},
    {"prove", Verb::prove, prove_help, tr_later("a game"), std::string::npos},
    {"period", Verb::period, period_help, tr_later("a game"), 1},
    {"quotient", Verb::quotient, quotient_help, tr_later("a game"), 1},
    {"value", Verb::value, value_help, "", std::string::npos},
    {"suite", Verb::suite, suite_help, tr_later("a file or a folder"), std::string::npos},
    {"play", Verb::play, play_help, tr_later("a game"), std::string::npos},
    {"serve", Verb::serve, serve_help, "", 0},
    {"games", Verb::games, games_help, "", 1},
    {"bench", Verb::bench, bench_help, "", 0},
    {"manual", Verb::manual, manual_help, "", 0},
    {"completion", Verb::completion, completion_help, tr_later("a shell"), std::string::npos},
}};

constexpr std::string_view closing_sections = R"(.SH ENVIRONMENT
.TP
.B CC
The C compiler for rule files; by default cc, gcc, clang or Zig.
.TP
.B BOUTON_ZIG
The program zig; by default one on PATH, or the python\-zig that pip installs.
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
.B LANG
A Chinese locale makes Bouton speak Chinese. LANGUAGE, LC_ALL and LC_MESSAGES count too.
.TP
.B BOUTON_Z3
The program z3; by default one beside bouton, or on PATH.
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

std::span<const VerbRule> verb_rules() { return verbs; }

Help program_help() {
    return {.summary = tr("Bouton solves two-player games of perfect information, exactly."),
            .usage = "bouton VERB ... [options]",
            .closing = tr(R"(Examples:
  bouton solve nim 3 4 5 --explain
  bouton guess my_game.py 0..100
  bouton judge cf1914e input.txt
  bouton solve --help

Exit status: 0 answered, 1 refuted or no formula, 2 bad input, 3 a limit was reached,
130 interrupted.)")};
}

std::string_view notation_help() {
    return tr(
        R"help(Games:      3/4  *  *2  ^  vv  ^3*  1/2v*  ^<2>  ^[2]  +-1  Tiny(2)  {0,*|0}  {2|1||0}
Positions:  domineering("..|..")  clobber("xoxo")  kayles(7)  subtraction(9, "s=1,3,4")
Operators:  G + H  G - H  3 * G  G:H (ordinal sum)  2^(10)
            ==  !=  <  <=  >  >=  <> (confused with)  <|  |>
Functions:  G.Temperature or Temperature(G), G.Cool(1) or Cool(G, 1), and so on
Variables:  g := {2|0}; g + g
1*2 is 1 + *2, and 2^3 is 2 plus three ups. To multiply, put spaces around the *.
)help");
}

std::string manual() {
    const Speaking english(Language::english);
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
