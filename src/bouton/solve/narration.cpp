// Puts a solved position into words: the verdict, the best moves, the line of play and the reasons.
#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/search/tables/position_table.hpp"
#include "bouton/solve/answers.hpp"
#include "bouton/solve/stop.hpp"
#include "bouton/text/columns.hpp"

namespace bouton {

namespace {

using namespace std::chrono_literals;

MoveText move_text(Analysis& analysis, const State& state, const Play& play) {
    analysis.budget().poll();  // a long number is slow to write
    MoveText move{.player = analysis.name_of(state.mover),
                  .text = analysis.game().describe_move(state, play)};
    analysis.hold(move.text);
    return move;
}

MoveList headed_list(Analysis& analysis, bool several) {
    const Outcome outcome = analysis.solver().outcome(analysis.state());
    if (analysis.traits().scoring) {
        return {.heading = several ? tr("Best moves") : tr("Best move")};
    }
    return {.heading = outcome == Outcome::draw
                           ? (several ? tr("Drawing moves") : tr("Drawing move"))
                           : (several ? tr("Winning moves") : tr("Winning move"))};
}

std::string result_of(Analysis& analysis) {
    const State& state = analysis.state();
    const Outcome outcome = analysis.solver().outcome(state);
    if (outcome == Outcome::draw) {
        return tr("It is a draw");
    }
    std::string text = tr(
        "{} wins", analysis.subject(outcome == Outcome::win ? state.mover : opponent(state.mover)));
    if (analysis.traits().scoring) {
        if (const Score score = analysis.solver().score(state); score.finite()) {
            text += tr(" by {}", abs(score.points()).to_string());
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
bool play_out(Analysis& analysis, bool hurry, MoveList& line) {
    line.moves.clear();
    PositionTable seen(analysis.budget());
    std::vector<Word> words;
    State now = analysis.state();
    while (true) {
        const std::uint64_t before = seen.size();
        if (analysis.traits().may_not_end &&
            (seen.store(pack_bytes(text_of_state(now), words), 1), seen.size() == before)) {
            line.closing =
                tr("The position repeats, and play goes on for ever. {}.", result_of(analysis));
            return analysis.traits().scoring || analysis.solver().outcome(now) == Outcome::draw;
        }
        std::optional<Play> play =
            hurry ? analysis.search().fastest_play(now) : analysis.solver().best_play(now);
        if (!play) {
            line.closing =
                tr("{} has no move. {}.", analysis.subject(now.mover), result_of(analysis));
            return true;
        }
        if (line.moves.size() == analysis.max_moves()) {
            line.complete = false;
            line.closing = tr("Cut short after {}; --max-moves shows more. {}.",
                              counted(line.moves.size(), "move"), result_of(analysis));
            return true;
        }
        if (analysis.game().has_own_names()) {
            play = analysis.game().as_written(now, *play);
        }
        line.moves.push_back(move_text(analysis, now, *play));
        if (play->ending) {
            line.closing = tr("{}.", result_of(analysis));
            return true;
        }
        now = after(std::move(now), *play);
    }
}

bool are_plies_cheap(Analysis& analysis) {
    bool are_cheap = false;
    analysis.despite_growth([&] {
        are_cheap =
            !analysis.uses_shortcuts() && !analysis.traits().scoring &&
            analysis.budget().attempt(1s, [&] { analysis.search().finish(analysis.state()); });
    });
    return are_cheap;
}

std::string worth_of(Analysis& analysis, const Play& play) {
    const State& state = analysis.state();
    if (analysis.traits().scoring) {
        Score rest =
            play.ending ? Score(*play.ending) : analysis.solver().score(after(state, play));
        rest = play.ending || play.again ? rest : -rest;
        return tr("score {}", (rest + play.points).to_string());
    }
    const Outcome outcome =
        play.ending ? *play.ending : -analysis.solver().outcome(after(state, play));
    return outcome == Outcome::loss  ? tr("loses")
           : outcome == Outcome::win ? tr("wins")
                                     : tr("draws");
}

/// In a game that keeps growing, a move may have no result that can be proved.
std::string worth_if_known(Analysis& analysis, const Play& play,
                           Budget::Clock::duration allowance) {
    std::string worth = tr("unknown");
    const auto weigh = [&] { worth = worth_of(analysis, play); };
    if (analysis.saw_growth()) {
        analysis.despite_growth([&] { analysis.attempt(allowance, weigh); });
    } else {
        try {
            weigh();
        } catch (const Unanswerable&) {
            worth = tr("no score");  // cycles have left none
        }
    }
    return worth;
}

}  // namespace

std::string verdict_of(Analysis& analysis) {
    const std::string result = result_of(analysis);
    return analysis.traits().partizan
               ? tr("{} when {} moves first.", result, analysis.name_of(analysis.state().mover))
               : tr("{}.", result);
}

MoveList all_best_moves(Analysis& analysis) {
    const Choices& choices = analysis.choices();
    MoveList list = headed_list(analysis, choices.best != 1);
    for (const Play& play : choices.first_best) {
        list.moves.push_back(move_text(analysis, analysis.state(), play));
    }
    if (choices.best == 0) {
        list.closing = analysis.solver().best_play(analysis.state())
                           ? tr("None: every move loses.")
                           : tr("None: there is no move.");
    } else if (choices.best > list.moves.size()) {
        if (list.moves.size() < analysis.max_moves()) {
            analysis.refuse_more_moves();
        }
        list.complete = false;
        list.closing = tr("And {} more; --max-moves shows them.", choices.best - list.moves.size());
    }
    return list;
}

MoveList one_best_move(Analysis& analysis) {
    const std::optional<Play> play = analysis.solver().best_play(analysis.state());
    if (!play || (!analysis.traits().scoring &&
                  analysis.solver().outcome(analysis.state()) == Outcome::loss)) {
        return all_best_moves(analysis);
    }
    MoveList list = headed_list(analysis, false);
    list.moves.push_back(move_text(analysis, analysis.state(), *play));
    list.complete = false;
    list.closing = tr("There may be others.");
    return list;
}

MoveList line_of_play(Analysis& analysis) {
    MoveList line{.heading = tr("Best play")};
    if (const std::optional<Stop> stop = until_stopped([&] {
            if (!play_out(analysis, are_plies_cheap(analysis), line)) {
                play_out(analysis, true, line);
            }
        })) {
        line.complete = false;
        line.closing = tr("The work stopped after {}.", counted(line.moves.size(), "move"));
        line.moves.empty() ? stop->raise() : stop->raise(std::move(line));
    }
    return line;
}

std::vector<std::string> explanation_of(Analysis& analysis) {
    const State& state = analysis.state();
    if (analysis.proved() != nullptr) {
        return analysis.proved()->lesson(state);
    }
    const std::size_t most = analysis.moves_that_fit();
    std::vector<std::string> lines = analysis.game().explain(state, analysis.solver(), most);
    if (!lines.empty()) {
        if (most < analysis.max_moves() && lines.size() >= most) {
            analysis.refuse_more_moves();
        }
        return lines;
    }
    const std::vector<Play> plays = analysis.game().plays(state, most + 1);
    if (plays.empty()) {
        return {tr("{} has no move, so the game is over.", analysis.subject(state.mover))};
    }
    const auto allowance = std::max<Budget::Clock::duration>(50ms, 2000ms / plays.size());
    std::vector<Row> rows;
    const std::optional<Stop> stop = until_stopped([&] {
        for (const Play& play : std::span(plays).first(std::min(most, plays.size()))) {
            std::string worth = worth_if_known(analysis, play, allowance);
            std::string text = move_text(analysis, state, play).text;
            rows.push_back({std::move(worth), std::move(text)});
        }
        if (plays.size() > most && most < analysis.max_moves()) {
            analysis.refuse_more_moves();
        }
    });
    if (rows.size() < plays.size()) {
        rows.push_back({"...", stop ? tr("the work stopped here") : tr("--max-moves shows more")});
    }
    lines = {tr("A position is worth as much as its best move. With best play after it, each move "
                "gives:"),
             ""};
    std::ranges::move(in_columns(rows, "ll"), std::back_inserter(lines));
    if (stop) {
        rows.size() == 1 ? stop->raise() : stop->raise(std::move(lines));
    }
    return lines;
}

}  // namespace bouton
