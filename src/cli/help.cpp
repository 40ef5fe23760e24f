#include "cli/help.hpp"

#include "bouton/bouton.hpp"
#include "bouton/core/columns.hpp"

namespace bouton::cli {

Help program_help() {
    return {.summary = "Bouton solves two-player games of perfect information, exactly.",
            .usage = "bouton VERB ... [options]",
            .closing = R"(Examples:
  bouton solve nim 3 4 5 --explain
  bouton judge cf1914e input.txt
  bouton solve --help

Exit status: 0 answered, 2 bad input, 3 a limit was reached, 130 interrupted.)"};
}

Help solve_help() {
    return {
        .summary = "Who wins, the value, the best moves and the method",
        .usage = "bouton solve GAME [POSITION...] [options]",
        .closing = R"(GAME is a built-in game, which `bouton games` lists, or a rule file such as:

  def moves(n):
      for k in (1, 3, 4):
          if k <= n:
              yield n - k

Fields for --print:
  outcome        win, loss or draw, for the player to move
  class          N, P, L or R, with both players tried as first; none if either draws
  grundy         the nim-value
  plies          the length of the game when the winner hurries and the loser delays
  score          the mover's total minus the opponent's
  first-total    the mover's own total under best play; second-total is the opponent's
  winning-moves  how many moves win
  move           one best move, in words

Examples:
  bouton solve nim 3 4 5 --explain
  bouton solve bash 23 -p m=2 --line
  bouton solve marbles -p a=4,2,1 -p b=1,2,4 --first right
  bouton solve my_game.py 100 --stats
  bouton solve nim 7 14 --method search --print grundy,winning-moves)"};
}

Help judge_help() {
    std::vector<Row> rows;
    for (const FormatInfo& format : judge_formats()) {
        rows.push_back({format.name, format.game, format.input, "-> " + format.output});
    }
    std::string closing = "It reads standard input if there is no FILE.\n\nFormats:\n";
    for (const std::string& line : in_columns(rows, "llll")) {
        closing += line + "\n";
    }
    return {.summary = "Answer a contest problem's input exactly as its judge expects",
            .usage = "bouton judge FORMAT [FILE] [options]",
            .closing = closing + R"(
Examples:
  echo 2 23 2 4 3 | bouton judge hdu1846
  bouton judge cf1914e input.txt --method search)"};
}

Help games_help() {
    return {.summary = "List the built-in games, with their rules and an example",
            .usage = "bouton games [GAME] [options]",
            .closing = "Examples:\n  bouton games\n  bouton games marbles --json"};
}

Help bench_help() {
    return {.summary = "Run a fixed workload, and print its times and its count of nodes",
            .usage = "bouton bench [options]",
            .closing =
                "The count is the same on every run and machine.\n\n"
                "Examples:\n  bouton bench\n  bouton bench --threads 1 --json"};
}

}  // namespace bouton::cli
