#include "bouton/api/match.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "bouton/base/mapped.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/certificates/strategy.hpp"
#include "bouton/play/opponent.hpp"
#include "bouton/play/typed_move.hpp"
#include "bouton/solve/answers.hpp"
#include "bouton/solve/open_game.hpp"

namespace bouton {

namespace {

constexpr std::ptrdiff_t repeats_for_endless_play = 3;
constexpr std::chrono::seconds time_to_resist{2};
constexpr std::chrono::milliseconds time_for_a_review{100};
constexpr std::chrono::milliseconds time_for_a_grundy_value{20};

/// Without what it leaves.
std::string short_text(MoveName name) {
    name.leaves.clear();
    return in_words(name);
}

}  // namespace

struct Match::Parts {
    struct Step {
        State state;
        Integer lead;                   // yours, on arriving there
        std::optional<Outcome> ending;  // for you
        std::optional<MoveChoice> choice;
        std::size_t numbered = 0;          // the moves after these were added as they were typed
        Scene::Turn turn;                  // that led there
        std::vector<std::size_t> origins;  // of the parts
    };

    Parts(SolveRequest given, bool you_start, TimeLimit limit)
        : request(with_whole_sum(std::move(given))),
          time_limit(limit),
          budget(request.limits),
          family(open(GameSpec::of(request), budget)),
          game(family->with(settings_of(request.parameters))),
          you(you_start ? request.first : opponent(request.first)),
          steps{{.state = state_for(request, game)}} {
        steps[0].origins.resize(steps[0].state.parts.size());
        std::iota(steps[0].origins.begin(), steps[0].origins.end(), 0);
    }

    Step& now() {
        if (time_limit == TimeLimit::for_each_call) {
            budget.restart_clock();
        } else {
            budget.poll();
        }
        return steps.back();
    }

    /// For work that the answer can do without. Such work never eats into the last half of the
    /// time.
    Budget::Clock::duration spare_time(Budget::Clock::duration wanted) const {
        const auto& limit = request.limits.max_time;
        return limit ? std::min(wanted, (*limit / 2 - budget.elapsed()) / 2) : wanted;
    }

    Play perfect(const State& state, bool has_repeated) {
        if (const std::optional<Play> play =
                strategy ? strategy->move(solved(state)) : std::nullopt) {
            return game.as_written(state, *play);
        }
        Analysis asked = analysis(state);
        return game.as_written(state,
                               perfect_move(asked, has_repeated, spare_time(time_to_resist)));
    }

    State solved(State state) {
        for (Literal& part : state.parts) {
            part = game.representative(part);
        }
        return state;
    }

    Analysis analysis(const State& state) {
        return {game, state, request.method, request.max_moves, budget};
    }

    /// Where they are too many to list, the solver's own is added.
    MoveChoice& choice() {
        Step& step = now();
        if (!step.choice) {
            MoveChoice found = step.ending ? MoveChoice() : moves_of(game, step.state);
            const std::optional<Play> best =
                found.complete ? std::nullopt : analysis(step.state).solver().best_play(step.state);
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
            throw input_error("there is no move {} here: the position has {}.", move + 1,
                              counted(choice().plays.size(), "move"));
        }
        return choice().plays[move];
    }

    /// For the mover, from there on. Without points, a result is an infinite score.
    Score score_of(const State& state) {
        if (std::optional<Score> score = strategy ? strategy->score(solved(state)) : std::nullopt) {
            return std::move(*score);
        }
        Analysis asked = analysis(state);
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

    /// A game that needs a certificate may be far too large to search.
    bool is_soon_weighed(const Step& step) {
        const bool is_weighed =
            !strategy || budget.attempt(spare_time(time_for_a_review), [&] { forecast(step); });
        has_reviewed_all = has_reviewed_all && is_weighed;
        return is_weighed;
    }

    /// The mover's at the end, with best play from here, or after that move.
    Score due() {
        const Step& step = now();
        return step.state.mover == you ? forecast(step) : -forecast(step);
    }
    Score gain(const Play& play) {
        const Step& step = now();
        const Score rest = play.ending ? Score(*play.ending) : score_of(after(step.state, play));
        return (play.ending || play.again ? rest : -rest) + play.points +
               (step.state.mover == you ? step.lead : -step.lead);
    }

    std::ptrdiff_t visits() const {
        return std::ranges::count(steps, steps.back().state, &Step::state);
    }

    std::vector<NamedMove> named(const State& state, std::span<const Play> plays) {
        std::vector<NamedMove> moves;
        for (const Play& play : plays) {
            budget.poll();
            const std::optional<Diagram> diagram = game.diagram(state.parts[play.part]);
            const std::string leaves = play.ending ? "" : game.describe(after(state, play));
            for (MoveName& name : game.names_of(state, play)) {
                NamedMove& move = moves.emplace_back(std::move(name));
                move.option = static_cast<std::size_t>(&play - plays.data());
                move.leaves = leaves;
                move.in_any_order =
                    diagram && std::ranges::all_of(move.name.cells, [&](std::size_t cell) {
                        return diagram->cells[cell] == Diagram::Cell::empty;
                    });
            }
        }
        return moves;
    }

    SolveRequest request;
    TimeLimit time_limit;
    Budget budget;
    std::unique_ptr<Family> family;
    Game& game;
    Player you;
    std::vector<Step> steps;
    std::optional<certificates::Strategy> strategy;
    bool has_reviewed_all = true;
};

Match::Match(SolveRequest request, bool you_start, TimeLimit time_limit,
             std::shared_ptr<const Certificate> certificate)
    : parts_(std::make_unique<Parts>(std::move(request), you_start, time_limit)) {
    if (certificate && !names_sum(parts_->request)) {
        parts_->strategy = certificates::Strategy::of(std::move(certificate), parts_->request,
                                                      parts_->game, parts_->budget);
    }
}
Match::~Match() = default;

Scene Match::scene() {
    Game& game = parts_->game;
    const Parts::Step& now = parts_->now();
    Scene scene{.game = game.shown_title(game.traits().misere),
                .position = game.describe(now.state),
                .picture = game.draw(now.state),
                .your_name = game.traits().partizan ? game.player_name(parts_->you) : "",
                .is_your_turn = now.state.mover == parts_->you,
                .moves = parts_->choice().plays.size(),
                .has_all_moves = parts_->choice().complete,
                .is_certified = parts_->strategy.has_value()};
    for (std::size_t i = 0; i < now.state.parts.size(); ++i) {
        scene.parts.push_back({now.state.parts[i], now.origins[i]});
    }
    const Traits traits = game.traits();
    if (traits.partizan) {
        scene.players = {game.player_name(Player::left), game.player_name(Player::right)};
    }
    scene.has_misere_variant =
        !traits.scoring && !traits.results && traits.misere == parts_->request.misere;
    for (const Parts::Step& step : std::span(parts_->steps).subspan(1)) {
        scene.turns.push_back(step.turn);
    }
    Score lead(now.lead);
    if (scene.moves == 0) {
        lead = parts_->forecast(now);
        scene.result = lead.outcome();
    } else if (const Outcome endless = game.traits().endless;
               parts_->visits() >= repeats_for_endless_play &&
               prospect() == (now.state.mover == Player::left ? endless : -endless)) {
        scene.result = parts_->you == Player::left ? endless : -endless;
    }
    if (game.traits().scoring && lead.finite()) {
        scene.lead = lead.to_string();
    }
    return scene;
}

std::vector<DrawnPart> Match::figures(bool of_opening) {
    Game& game = parts_->game;
    std::vector<DrawnPart> figures;
    for (const Literal& part : (of_opening ? parts_->steps[0] : parts_->now()).state.parts) {
        parts_->budget.poll();
        figures.push_back({game.figure(part), abridged(game.describe({.parts = {part}})),
                           game.bare(part) != part});
    }
    return figures;
}

std::vector<MoveOption> Match::options(std::size_t most) {
    std::vector<MoveOption> options;
    while (options.size() < std::min(parts_->choice().plays.size(), most)) {
        parts_->budget.poll();
        options.push_back(option(options.size()));
    }
    return options;
}

MoveOption Match::option(std::size_t move) {
    const Play& play = parts_->play_at(move);
    const State& state = parts_->now().state;
    const std::vector<MoveName> names = parts_->game.names_of(state, play);
    return {.name = names.at(0),
            .part = play.part,
            .into = play.into,
            .bare = mapped(play.into, [&](const Literal& one) { return parts_->game.bare(one); }),
            .ways = mapped(names, &MoveName::cells)};
}

Worth Match::worth(std::size_t move) {
    const Play& play = parts_->play_at(move);
    const Traits traits = parts_->game.traits();
    const Score gain = parts_->gain(play);
    Worth worth{.outcome = gain.outcome()};
    if (traits.scoring) {
        worth.score = gain.to_string();
    } else if (traits.has_grundy_values() && !traits.endings) {
        const State next = after(parts_->now().state, play);
        Analysis analysis = parts_->analysis(next);
        try {
            analysis.attempt(parts_->spare_time(time_for_a_grundy_value), [&] {
                parts_->budget.poll();
                worth.grundy = analysis.solver(Target::grundy).grundy(next).to_string();
            });
        } catch (const Unanswerable&) {
            worth.grundy.reset();
        }
    }
    return worth;
}

std::vector<std::size_t> Match::best_moves(std::size_t from, std::size_t most) {
    const std::vector<Play>& plays = parts_->choice().plays;
    std::vector<std::size_t> best;
    if (from >= plays.size()) {
        return best;
    }
    const Score due = parts_->due();
    const bool is_lost = !due.finite() && due.outcome() == Outcome::loss;
    for (std::size_t move = from; !is_lost && move < plays.size() && best.size() < most; ++move) {
        if (parts_->gain(plays[move]) == due) {
            best.push_back(move);
        }
    }
    return best;
}

std::size_t Match::move_named(std::string_view typed, bool has_numbered_list) {
    MoveChoice& choice = parts_->choice();
    State state = parts_->now().state;
    choice.plays.resize(parts_->now().numbered);
    if (parts_->now().ending || choice.plays.empty()) {
        throw InputError(tr("the game is over."));
    }
    if (const std::optional<Integer> number = Integer::parse(typed); number && has_numbered_list) {
        if (*number < 1 || *number > choice.plays.size()) {
            throw input_error("a number alone is one of the list, from 1 to {}.",
                              choice.plays.size());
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
    std::vector<std::size_t> meant = moves_meant(typed, moves);
    meant.erase(
        std::ranges::unique(meant, {}, [&](std::size_t i) { return moves[i].option; }).begin(),
        meant.end());
    if (meant.size() == 1) {
        return moves[meant[0]].option;
    }
    if (meant.size() > 1) {
        throw input_error("{} fits {}, such as {} and {}. Say more.", quote(typed),
                          counted(meant.size(), "move"), quote(short_text(moves[meant[0]].name)),
                          quote(short_text(moves[meant[1]].name)));
    }
    state.mover = opponent(state.mover);
    if (parts_->game.traits().partizan &&
        !moves_meant(typed, parts_->named(state, moves_of(parts_->game, state).plays)).empty()) {
        throw input_error("{} is a move of {}'s, and you are {}.", quote(typed),
                          parts_->game.player_name(state.mover),
                          parts_->game.player_name(opponent(state.mover)));
    }
    std::string mend = choice.complete ? mend_for(typed, moves) : "";
    if (mend.empty() && !moves.empty()) {
        mend = tr("A move looks like {}.", quote(short_text(moves[0].name)));
    }
    throw input_error("{} is {}. {}", quote(typed),
                      choice.complete ? tr("not a legal move here")
                                      : tr("not among the moves that can be listed"),
                      mend);
}

std::size_t Match::best_move() {
    const MoveChoice& choice = parts_->choice();
    const std::size_t move =
        Parts::index_in(choice, parts_->perfect(parts_->now().state, parts_->visits() > 1));
    if (move < choice.plays.size()) {
        return move;
    }
    // It lies beyond the list, or is written in another way.
    const std::vector<std::size_t> best = best_moves(0, 1);
    return best.empty() ? 0 : best[0];
}

std::string Match::describe(std::size_t move) {
    return parts_->game.describe_move(parts_->now().state, parts_->play_at(move));
}

void Match::play(std::size_t move) {
    const Play play = parts_->play_at(move);
    const Parts::Step& now = parts_->now();
    const bool is_yours = now.state.mover == parts_->you;
    Parts::Step next{.state = play.ending ? now.state : after(now.state, play),
                     .lead = now.lead + (is_yours ? play.points : -play.points),
                     .turn = {std::to_string(move + 1), is_yours, option(move).name,
                              now.state.mover, now.origins[play.part]},
                     .origins = now.origins};
    if (!play.ending) {
        const auto at = next.origins.begin() + static_cast<std::ptrdiff_t>(play.part);
        next.origins.insert(next.origins.erase(at), play.into.size(), next.turn.origin);
    }
    if (move >= now.numbered) {
        next.turn.typed = in_english([&] { return short_text(next.turn.name); });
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

Outcome Match::prospect() { return parts_->due().outcome(); }

std::vector<std::string> Match::explanation() {
    Analysis analysis = parts_->analysis(parts_->now().state);
    return parts_->now().ending ? std::vector<std::string>() : explanation_of(analysis);
}

bool Match::has_reviewed_all() const { return parts_->has_reviewed_all; }

std::optional<Blunder> Match::blunder() {
    std::optional<Blunder> found;
    parts_->has_reviewed_all = true;
    parts_->now();
    for (std::size_t turn = 1; turn < parts_->steps.size(); ++turn) {
        const Parts::Step& before = parts_->steps[turn - 1];
        const Parts::Step& step = parts_->steps[turn];
        if (!step.turn.is_yours || !parts_->is_soon_weighed(before) ||
            !parts_->is_soon_weighed(step)) {
            continue;
        }
        const Score had = parts_->forecast(before);
        const Score has = parts_->forecast(step);
        const bool is_decisive = has.outcome() != had.outcome();
        if (is_decisive ||
            (!found && has.finite() && had.finite() && has.points() < had.points())) {
            found = {
                .turn = turn,
                .played = step.turn.name,
                .better = parts_->game.name_of(before.state, parts_->perfect(before.state, false)),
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
