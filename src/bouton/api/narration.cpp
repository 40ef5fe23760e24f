#include "bouton/api/narration.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bouton/core/columns.hpp"
#include "bouton/core/wording.hpp"

namespace bouton {

namespace {

using namespace std::chrono_literals;

MoveText move_text(Inquiry& inquiry, const State& state, const Play& play) {
    inquiry.budget().poll();  // a long number is slow to write
    return {.player = inquiry.name_of(state.mover), .text = inquiry.game().describe(state, play)};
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

/// With `hurry`, the winner takes the fastest way and the loser the slowest. Without it, a winner
/// may go round in circles, and then the result is empty.
std::optional<MoveList> play_out(Inquiry& inquiry, bool hurry) {
    MoveList line{.heading = "Best play"};
    std::vector<State> seen;
    State now = inquiry.state();
    while (true) {
        const std::optional<Play> play =
            hurry ? inquiry.search().fastest_play(now) : inquiry.solver().best_play(now);
        if (!play) {
            line.closing =
                fmt::format("{} has no move. {}.", inquiry.subject(now.mover), result_of(inquiry));
            return line;
        }
        if (line.moves.size() == inquiry.max_moves()) {
            line.complete = false;
            line.closing = fmt::format("Cut short after {}; --max-moves shows more. {}.",
                                       counted(line.moves.size(), "move"), result_of(inquiry));
            return line;
        }
        line.moves.push_back(move_text(inquiry, now, *play));
        if (play->ending) {
            line.closing = result_of(inquiry) + ".";
            return line;
        }
        if (!inquiry.uses_theorem()) {
            seen.push_back(now);
        }
        now = after(std::move(now), *play);
        inquiry.budget().tick(static_cast<std::int64_t>(seen.size() + now.parts.size()));
        if (std::ranges::find(seen, now) != seen.end()) {
            if (inquiry.solver().outcome(now) != Outcome::draw) {
                return std::nullopt;
            }
            line.closing = "The position repeats, and play goes on for ever. It is a draw.";
            return line;
        }
    }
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
    const bool plies_are_cheap =
        !inquiry.uses_theorem() && !inquiry.traits().scoring &&
        inquiry.budget().attempt(1s, [&] { inquiry.search().finish(inquiry.state()); });
    std::optional<MoveList> line = play_out(inquiry, plies_are_cheap);
    return line ? std::move(*line) : play_out(inquiry, true).value_or(MoveList());
}

std::vector<std::string> explanation_of(Inquiry& inquiry) {
    const State& state = inquiry.state();
    std::vector<std::string> lines =
        inquiry.game().explain(state, inquiry.solver(), inquiry.max_moves());
    if (!lines.empty()) {
        return lines;
    }
    std::vector<Row> rows;
    for (const Play& play : inquiry.game().plays(state, inquiry.max_moves() + 1)) {
        rows.push_back(rows.size() == inquiry.max_moves()
                           ? Row{"...", "--max-moves shows more"}
                           : Row{worth_of(inquiry, play), move_text(inquiry, state, play).text});
    }
    if (rows.empty()) {
        return {fmt::format("{} has no move, so the game is over.", inquiry.subject(state.mover))};
    }
    lines = {
        "A position is worth as much as its best move. With best play after it, each move gives:",
        ""};
    std::ranges::move(in_columns(rows, "ll"), std::back_inserter(lines));
    return lines;
}

}  // namespace bouton
