#include "bouton/api/match.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bouton/api/answers.hpp"
#include "bouton/api/families.hpp"
#include "bouton/api/narration.hpp"
#include "bouton/api/opponent.hpp"
#include "bouton/api/typed_move.hpp"
#include "bouton/core/wording.hpp"

namespace bouton {

namespace {

constexpr std::ptrdiff_t repeats_for_a_draw = 3;

std::string name_in(const std::string& description) {
    return description.substr(0, description.find(", leaving "));
}

std::vector<std::size_t> cells_of(const std::string& name, const std::optional<Diagram>& diagram) {
    std::vector<std::size_t> cells;
    for (std::string& atom : atoms_of(diagram ? name.substr(0, name.find(' ')) : "")) {
        atom.erase(atom.find_last_of("0123456789") + 1);
        const auto found = std::ranges::find(diagram->names, atom);
        if (found != diagram->names.end()) {
            cells.push_back(static_cast<std::size_t>(found - diagram->names.begin()));
        }
    }
    return cells;
}

}  // namespace

struct Match::Parts {
    struct Step {
        State state;
        Integer lead;                   // yours, on arriving there
        std::optional<Outcome> ending;  // for you
        std::optional<MoveChoice> choice;
        std::size_t numbered = 0;  // the moves after these were added as they were typed
        Scene::Turn turn;          // that led there
    };

    Parts(SolveRequest given, bool you_start)
        : request(joined(std::move(given))),
          budget(request.limits),
          family(family_for(request, budget)),
          game(family->open(settings_of(request.parameters))),
          you(you_start ? request.first : opponent(request.first)),
          steps{{.state = state_for(request, game)}} {}

    Step& now() {
        budget.restart_clock();
        return steps.back();
    }

    Inquiry inquiry(const State& state) {
        return {game, state, request.method, request.max_moves, budget};
    }

    /// Where they are too many to list, the solver's own is added.
    MoveChoice& choice() {
        Step& step = now();
        if (!step.choice) {
            MoveChoice found = step.ending ? MoveChoice() : moves_of(game, step.state);
            const std::optional<Play> best =
                found.complete ? std::nullopt : inquiry(step.state).solver().best_play(step.state);
            if (best && index_in(found, *best) == found.plays.size()) {
                found.plays.push_back(*best);
            }
            step.numbered = found.plays.size();
            step.choice = std::move(found);
        }
        return *step.choice;
    }

    static std::size_t index_in(const MoveChoice& choice, const Play& play) {
        const auto found = std::ranges::find_if(
            choice.plays, [&](const Play& one) { return is_same_move(one, play); });
        return static_cast<std::size_t>(found - choice.plays.begin());
    }

    const Play& play_at(std::size_t move) {
        if (move >= choice().plays.size()) {
            throw InputError(fmt::format("there is no move {} here: the position has {}.", move + 1,
                                         counted(choice().plays.size(), "move")));
        }
        return choice().plays[move];
    }

    /// For the mover, from there on. Without points, a result is an infinite score.
    Score score_of(const State& state) {
        Inquiry asked = inquiry(state);
        return game.traits().scoring ? asked.solver().score(state)
                                     : Score(asked.solver().outcome(state));
    }

    /// Yours at the end, with best play from there.
    Score forecast(const Step& step) {
        if (step.ending) {
            return Score(*step.ending) + step.lead;
        }
        const Score rest = score_of(step.state);
        return (step.state.mover == you ? rest : -rest) + step.lead;
    }

    std::ptrdiff_t visits() const {
        return std::ranges::count(steps, steps.back().state, &Step::state);
    }

    std::vector<NamedMove> named(const State& state, std::span<const Play> plays) {
        std::vector<NamedMove> moves;
        for (const Play& play : plays) {
            budget.poll();
            NamedMove& move = moves.emplace_back(name_in(game.describe(state, play)));
            move.leaves = play.ending ? "" : game.describe(after(state, play));
            const std::optional<Diagram> diagram = game.diagram(state.parts[play.part]);
            move.in_any_order =
                diagram && std::ranges::all_of(cells_of(move.name, diagram), [&](std::size_t cell) {
                    return diagram->cells[cell] == Diagram::Cell::empty;
                });
        }
        return moves;
    }

    SolveRequest request;
    Budget budget;
    std::unique_ptr<Family> family;
    Game& game;
    Player you;
    std::vector<Step> steps;
};

Match::Match(SolveRequest request, bool you_start)
    : parts_(std::make_unique<Parts>(std::move(request), you_start)) {}
Match::~Match() = default;

Scene Match::scene() {
    Game& game = parts_->game;
    const Parts::Step& now = parts_->now();
    Scene scene{.game = game.title() + (game.traits().misere ? ", misere" : ""),
                .position = game.describe(now.state),
                .picture = game.draw(now.state),
                .your_name = game.traits().partizan ? game.player_name(parts_->you) : "",
                .is_your_turn = now.state.mover == parts_->you,
                .moves = parts_->choice().plays.size(),
                .has_all_moves = parts_->choice().complete};
    for (const Literal& part : now.state.parts) {
        scene.parts.push_back({part, game.diagram(part)});
    }
    for (const Parts::Step& step : std::span(parts_->steps).subspan(1)) {
        scene.turns.push_back(step.turn);
    }
    Score lead(now.lead);
    if (scene.moves == 0) {
        lead = parts_->forecast(now);
        scene.result = lead.outcome();
    } else if (parts_->visits() >= repeats_for_a_draw && prospect() == Outcome::draw) {
        scene.result = Outcome::draw;
    }
    if (game.traits().scoring && lead.finite()) {
        scene.lead = lead.to_string();
    }
    return scene;
}

std::vector<MoveOption> Match::options(std::size_t most) {
    const std::span plays(parts_->choice().plays);
    const State& state = parts_->now().state;
    std::vector<MoveOption> options;
    for (const Play& play : plays.first(std::min(plays.size(), most))) {
        parts_->budget.poll();
        MoveOption& option = options.emplace_back(parts_->game.describe(state, play));
        option.part = play.part;
        option.into = play.into;
        option.cells = cells_of(name_in(option.text), parts_->game.diagram(state.parts[play.part]));
    }
    return options;
}

Worth Match::worth(std::size_t move) {
    const Play& play = parts_->play_at(move);
    const Parts::Step& now = parts_->now();
    const Traits traits = parts_->game.traits();
    const State next = play.ending ? now.state : after(now.state, play);
    const Score rest = play.ending ? Score(*play.ending) : parts_->score_of(next);
    const Score gain = (play.ending || play.again ? rest : -rest) + play.points +
                       (now.state.mover == parts_->you ? now.lead : -now.lead);
    Worth worth{.outcome = gain.outcome()};
    if (traits.scoring) {
        worth.score = gain.to_string();
    } else if (Inquiry inquiry = parts_->inquiry(next);
               traits.has_grundy_values() && !traits.endings) {
        try {
            inquiry.attempt(std::chrono::milliseconds(20), [&] {
                worth.grundy = inquiry.solver(Target::grundy).grundy(next).to_string();
            });
        } catch (const Unanswerable&) {
            worth.grundy.reset();
        }
    }
    return worth;
}

std::size_t Match::move_named(std::string_view typed) {
    MoveChoice& choice = parts_->choice();
    State state = parts_->now().state;
    choice.plays.resize(parts_->now().numbered);
    if (parts_->now().ending || choice.plays.empty()) {
        throw InputError("the game is over.");
    }
    if (const std::optional<Integer> number = Integer::parse(typed)) {
        if (*number < 1 || *number > choice.plays.size()) {
            throw InputError(fmt::format("a number alone is one of the list, from 1 to {}.",
                                         choice.plays.size()));
        }
        return static_cast<std::size_t>(number->small() - 1);
    }
    for (Play& play : moves_with(parts_->game, state,
                                 choice.complete ? std::vector<std::string>() : atoms_of(typed))) {
        if (Parts::index_in(choice, play) == choice.plays.size()) {
            choice.plays.push_back(std::move(play));
        }
    }
    const std::vector<NamedMove> moves = parts_->named(state, choice.plays);
    const std::vector<std::size_t> meant = moves_meant(typed, moves);
    if (meant.size() == 1) {
        return meant[0];
    }
    if (meant.size() > 1) {
        throw InputError(fmt::format("{} fits {}, such as {} and {}. Say more.", quote(typed),
                                     counted(meant.size(), "move"), quote(moves[meant[0]].name),
                                     quote(moves[meant[1]].name)));
    }
    state.mover = opponent(state.mover);
    if (parts_->game.traits().partizan &&
        !moves_meant(typed, parts_->named(state, moves_of(parts_->game, state).plays)).empty()) {
        throw InputError(fmt::format("{} is a move of {}'s, and you are {}.", quote(typed),
                                     parts_->game.player_name(state.mover),
                                     parts_->game.player_name(opponent(state.mover))));
    }
    std::string mend = choice.complete ? mend_for(typed, moves) : "";
    if (mend.empty() && !moves.empty()) {
        mend = fmt::format("A move looks like {}.", quote(moves[0].name));
    }
    throw InputError(fmt::format(
        "{} is {}. {}", quote(typed),
        choice.complete ? "not a legal move here" : "not among the moves that can be listed",
        mend));
}

std::size_t Match::best_move() {
    const MoveChoice& choice = parts_->choice();
    Inquiry inquiry = parts_->inquiry(parts_->now().state);
    std::size_t move = Parts::index_in(choice, perfect_move(inquiry, parts_->visits() > 1));
    if (move == choice.plays.size()) {  // it lies beyond the list, or is written in another way
        const Parts::Step& now = parts_->now();
        const Score due =
            now.state.mover == parts_->you ? parts_->forecast(now) : -parts_->forecast(now);
        for (move = choice.plays.size(); move-- > 1;) {
            const Worth found = worth(move);
            if (found.score ? *found.score == due.to_string() : found.outcome == due.outcome()) {
                break;
            }
        }
    }
    return move;
}

std::string Match::describe(std::size_t move) {
    return parts_->game.describe(parts_->now().state, parts_->play_at(move));
}

void Match::play(std::size_t move) {
    const Play play = parts_->play_at(move);
    const Parts::Step& now = parts_->now();
    const bool is_yours = now.state.mover == parts_->you;
    Parts::Step next{.state = play.ending ? now.state : after(now.state, play),
                     .lead = now.lead + (is_yours ? play.points : -play.points),
                     .turn = {std::to_string(move + 1), is_yours, describe(move)}};
    if (move >= now.numbered) {
        next.turn.typed = name_in(next.turn.text);
    }
    if (play.ending) {
        next.ending = is_yours ? *play.ending : -*play.ending;
    }
    parts_->steps.back().choice.reset();
    parts_->steps.push_back(std::move(next));
}

bool Match::undo() {
    std::vector<Parts::Step>& steps = parts_->steps;
    for (std::size_t size = steps.size(); size-- > 1;) {
        if (steps[size].turn.is_yours) {
            steps.resize(size);
            return true;
        }
    }
    return false;
}

Outcome Match::prospect() {
    const Parts::Step& now = parts_->now();
    const Outcome yours = parts_->forecast(now).outcome();
    return now.state.mover == parts_->you ? yours : -yours;
}

std::vector<std::string> Match::explanation() {
    Inquiry inquiry = parts_->inquiry(parts_->now().state);
    return parts_->now().ending ? std::vector<std::string>() : explanation_of(inquiry);
}

std::optional<Blunder> Match::blunder() {
    std::optional<Blunder> found;
    parts_->now();
    for (std::size_t turn = 1; turn < parts_->steps.size(); ++turn) {
        const Parts::Step& before = parts_->steps[turn - 1];
        const Parts::Step& step = parts_->steps[turn];
        if (!step.turn.is_yours) {
            continue;
        }
        const Score had = parts_->forecast(before);
        const Score has = parts_->forecast(step);
        const bool is_decisive = has.outcome() != had.outcome();
        if (is_decisive ||
            (!found && has.finite() && had.finite() && has.points() < had.points())) {
            Inquiry inquiry = parts_->inquiry(before.state);
            found = {.turn = turn,
                     .played = step.turn.text,
                     .better = parts_->game.describe(before.state, perfect_move(inquiry, false)),
                     .had = had.outcome()};
            if (is_decisive) {
                break;
            }
            found->points = (had.points() - has.points()).to_string();
        }
    }
    return found;
}

}  // namespace bouton
