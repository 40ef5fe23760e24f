#include "bouton/api/narration.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bouton/api/stop.hpp"
#include "bouton/core/columns.hpp"
#include "bouton/core/interner.hpp"
#include "bouton/core/wording.hpp"

namespace bouton {

namespace {

using namespace std::chrono_literals;

MoveText move_text(Inquiry& inquiry, const State& state, const Play& play) {
    inquiry.budget().poll();  // a long number is slow to write
    MoveText move{.player = inquiry.name_of(state.mover),
                  .text = inquiry.game().describe(state, play)};
    inquiry.hold(move.text);
    return move;
}

MoveList headed_list(Inquiry& inquiry, bool several) {
    const Outcome outcome = inquiry.solver().outcome(inquiry.state());
    std::string_view kind = outcome == Outcome::draw ? "Drawing" : "Winning";
    kind = inquiry.traits().scoring ? "Best" : kind;
    return {.heading = fmt::format("{} move{}", kind, several ? "s" : "")};
}

std::string result_of(Inquiry& inquiry) {
    const State& state = inquiry.state();
    const Outcome outcome = inquiry.solver().outcome(state);
    if (outcome == Outcome::draw) {
        return "It is a draw";
    }
    std::string text =
        inquiry.subject(outcome == Outcome::win ? state.mover : opponent(state.mover)) + " wins";
    if (inquiry.traits().scoring) {
        if (const Score score = inquiry.solver().score(state); score.finite()) {
            text += " by " + abs(score.points()).to_string();
        }
    }
    return text;
}

std::string text_of_state(const State& state) {
    std::string text = state.mover == Player::left ? "L" : "R";
    for (const Literal& part : state.parts) {
        text += to_string(part) + ";";
    }
    return text;
}

/// With `hurry`, the winner takes the fastest way and the loser the slowest. Without it, a winner
/// may go round in circles, and then it returns false.
bool play_out(Inquiry& inquiry, bool hurry, MoveList& line) {
    line.moves.clear();
    Interner seen(inquiry.budget());
    State now = inquiry.state();
    while (true) {
        if (const std::uint64_t before = seen.size();
            !inquiry.uses_theorem() && seen.intern(text_of_state(now)) < before) {
            line.closing = "The position repeats, and play goes on for ever. It is a draw.";
            return inquiry.solver().outcome(now) == Outcome::draw;
        }
        const std::optional<Play> play =
            hurry ? inquiry.search().fastest_play(now) : inquiry.solver().best_play(now);
        if (!play) {
            line.closing =
                fmt::format("{} has no move. {}.", inquiry.subject(now.mover), result_of(inquiry));
            return true;
        }
        if (line.moves.size() == inquiry.max_moves()) {
            line.complete = false;
            line.closing = fmt::format("Cut short after {}; --max-moves shows more. {}.",
                                       counted(line.moves.size(), "move"), result_of(inquiry));
            return true;
        }
        line.moves.push_back(move_text(inquiry, now, *play));
        if (play->ending) {
            line.closing = result_of(inquiry) + ".";
            return true;
        }
        now = after(std::move(now), *play);
    }
}

bool are_plies_cheap(Inquiry& inquiry) {
    bool are_cheap = false;
    inquiry.despite_growth([&] {
        are_cheap = !inquiry.uses_theorem() && !inquiry.traits().scoring &&
                    inquiry.budget().attempt(1s, [&] { inquiry.search().finish(inquiry.state()); });
    });
    return are_cheap;
}

std::string worth_of(Inquiry& inquiry, const Play& play) {
    const State& state = inquiry.state();
    if (inquiry.traits().scoring) {
        Score rest = play.ending ? Score(*play.ending) : inquiry.solver().score(after(state, play));
        rest = play.ending || play.again ? rest : -rest;
        return "score " + (rest + play.points).to_string();
    }
    const Outcome outcome =
        play.ending ? *play.ending : -inquiry.solver().outcome(after(state, play));
    return outcome == Outcome::loss ? "loses" : std::string(name_of(outcome)) + "s";
}

/// In a game that keeps growing, a move may have no result that can be proved.
std::string worth_if_known(Inquiry& inquiry, const Play& play, Budget::Clock::duration allowance) {
    std::string worth = "unknown";
    const auto weigh = [&] { worth = worth_of(inquiry, play); };
    if (inquiry.saw_growth()) {
        inquiry.despite_growth([&] { inquiry.attempt(allowance, weigh); });
    } else {
        weigh();
    }
    return worth;
}

}  // namespace

std::string verdict_of(Inquiry& inquiry) {
    const std::string result = result_of(inquiry);
    return inquiry.traits().partizan ? fmt::format("{} when {} moves first.", result,
                                                   inquiry.name_of(inquiry.state().mover))
                                     : result + ".";
}

MoveList all_best_moves(Inquiry& inquiry) {
    const Choices& choices = inquiry.choices();
    MoveList list = headed_list(inquiry, choices.best != 1);
    for (const Play& play : choices.first_best) {
        list.moves.push_back(move_text(inquiry, inquiry.state(), play));
    }
    if (choices.best == 0) {
        list.closing = inquiry.solver().best_play(inquiry.state()) ? "None: every move loses."
                                                                   : "None: there is no move.";
    } else if (choices.best > list.moves.size()) {
        if (list.moves.size() < inquiry.max_moves()) {
            inquiry.refuse_more_moves();
        }
        list.complete = false;
        list.closing = fmt::format("And {} more; --max-moves shows them.",
                                   (choices.best - list.moves.size()).to_string());
    }
    return list;
}

MoveList one_best_move(Inquiry& inquiry) {
    const std::optional<Play> play = inquiry.solver().best_play(inquiry.state());
    if (!play ||
        (!inquiry.traits().scoring && inquiry.solver().outcome(inquiry.state()) == Outcome::loss)) {
        return all_best_moves(inquiry);
    }
    MoveList list = headed_list(inquiry, false);
    list.moves.push_back(move_text(inquiry, inquiry.state(), *play));
    list.complete = false;
    list.closing = "There may be others.";
    return list;
}

MoveList line_of_play(Inquiry& inquiry) {
    MoveList line{.heading = "Best play"};
    if (const std::optional<Stop> stop = until_stopped([&] {
            if (!play_out(inquiry, are_plies_cheap(inquiry), line)) {
                play_out(inquiry, true, line);
            }
        })) {
        line.complete = false;
        line.closing =
            fmt::format("The work stopped after {}.", counted(line.moves.size(), "move"));
        line.moves.empty() ? stop->raise() : stop->raise(std::move(line));
    }
    return line;
}

std::vector<std::string> explanation_of(Inquiry& inquiry) {
    const State& state = inquiry.state();
    const std::size_t most = inquiry.moves_that_fit();
    std::vector<std::string> lines = inquiry.game().explain(state, inquiry.solver(), most);
    if (!lines.empty()) {
        if (most < inquiry.max_moves() && lines.size() >= most) {
            inquiry.refuse_more_moves();
        }
        return lines;
    }
    const std::vector<Play> plays = inquiry.game().plays(state, most + 1);
    if (plays.empty()) {
        return {fmt::format("{} has no move, so the game is over.", inquiry.subject(state.mover))};
    }
    const auto allowance = std::max<Budget::Clock::duration>(50ms, 2000ms / plays.size());
    std::vector<Row> rows;
    const std::optional<Stop> stop = until_stopped([&] {
        for (const Play& play : std::span(plays).first(std::min(most, plays.size()))) {
            std::string worth = worth_if_known(inquiry, play, allowance);
            std::string text = move_text(inquiry, state, play).text;
            rows.push_back({std::move(worth), std::move(text)});
        }
        if (plays.size() > most && most < inquiry.max_moves()) {
            inquiry.refuse_more_moves();
        }
    });
    if (rows.size() < plays.size()) {
        rows.push_back({"...", stop ? "the work stopped here" : "--max-moves shows more"});
    }
    lines = {
        "A position is worth as much as its best move. With best play after it, each move gives:",
        ""};
    std::ranges::move(in_columns(rows, "ll"), std::back_inserter(lines));
    if (stop) {
        rows.size() == 1 ? stop->raise() : stop->raise(std::move(lines));
    }
    return lines;
}

}  // namespace bouton
