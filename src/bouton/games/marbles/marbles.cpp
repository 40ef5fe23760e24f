// Game with Marbles (Codeforces 1914E). Who picks a colour keeps all but one of their marbles of
// it, and the opponent keeps none.
//
// A State has one part: the tuple of the colours picked so far, counted from 0. Its score leaves
// out the marbles that those picks kept, which were their points.
#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/games/marbles/hands.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/games/position_text.hpp"
#include "bouton/text/columns.hpp"

namespace bouton::game_list {

namespace {

using marbles::Hands;
using marbles::last_pick;
using marbles::side;

constexpr const char* english_opening = tr_later(" before the picks ");

State start() { return {.parts = {Literal::of(Literal::Kind::tuple, {})}}; }

class Marbles final : public Game {
public:
    Marbles(Hands hands, Budget& budget)
        : hands_(std::move(hands)),
          theorem_(marbles::theorem_for(hands_, budget)),
          search_(marbles::search_for(hands_, budget)) {}

    std::string title() const override { return tr_later("Marbles"); }
    Traits traits() const override { return {.partizan = true, .scoring = true}; }
    Solver* theorem() override { return theorem_.get(); }
    Solver& search(Method /*method*/) override { return *search_; }
    std::string player_name(Player player) const override {
        return player == Player::left ? "Alice" : "Bob";
    }

    /// The start, or a later position as describe() gives it.
    std::vector<Literal> read_position(const std::vector<std::string>& words) override {
        State state = start();
        const std::string text = joined(words, " ");
        const std::string_view picks_opening =
            text.find(english_opening) != std::string::npos ? english_opening : tr(english_opening);
        if (const std::size_t at = text.find(picks_opening); at != std::string::npos) {
            for (const Integer& colour :
                 read_numbers({text.substr(at + picks_opening.size())}, tr("pick"), 1)) {
                if (std::ranges::count(hands_.open_colours(state), colour - 1) == 0) {
                    throw input_error("the colour {} cannot be picked.",
                                      abridged(colour.to_string()));
                }
                state.parts =
                    hands_.picking(state, static_cast<std::size_t>(colour.small() - 1)).into;
            }
        }
        if (!words.empty() && text != describe(state)) {
            throw input_error(
                "marbles takes no position, found {}. Give the counts as -p a=4,2,1 -p b=1,2,4, "
                "with no spaces in a list. A position that was printed needs the same counts.",
                quote(text));
        }
        return state.parts;
    }

    std::vector<Play> plays(const State& state, std::size_t most) override {
        std::vector<Play> plays;
        for (const std::size_t colour : hands_.open_colours(state)) {
            if (plays.size() < most) {
                plays.push_back(hands_.picking(state, colour));
            }
        }
        return plays;
    }

    std::string describe(const State& state) override {
        const auto hand = [&](Player player) {
            return tr("{} holds {}", player_name(player),
                      hands_.colours() == 0 ? tr("nothing")
                                            : numbers_text(hands_.counts[side(player)], "colours"));
        };
        const auto picks =
            mapped(state.parts[0].items, [](const Literal& colour) { return colour.number + 1; });
        return fmt::format("{}, {}{}{}", hand(Player::left), hand(Player::right),
                           picks.empty() ? "" : tr(english_opening),
                           picks.empty() ? "" : numbers_text(picks, "picks"));
    }

    Figure figure(const Literal& part) override {
        Figure figure{.shape = Figure::Shape::colours, .data = {.kind = Literal::Kind::tuple}};
        const std::vector<std::size_t> open = hands_.open_colours({.parts = {part}});
        for (std::size_t colour = 0; colour < hands_.colours(); ++colour) {
            figure.data.items.push_back(
                Literal::of(Literal::Kind::tuple,
                            {Literal::of(hands_.count(Player::left, colour)),
                             Literal::of(hands_.count(Player::right, colour)),
                             Literal::of(std::ranges::binary_search(open, colour) ? 1 : 0)}));
        }
        return figure;
    }

    MoveName name_of(const State& state, const Play& play) override {
        const Player other = opponent(state.mover);
        return {Action::pick_colour,
                {std::to_string(last_pick(play) + 1), play.points.to_string(), player_name(other),
                 hands_.count(other, last_pick(play)).to_string()},
                {last_pick(play)}};
    }

    std::vector<std::string> explain(const State& state, Solver& solver,
                                     std::size_t most) override {
        std::vector<std::string> lines{
            tr("Who picks a colour keeps all but one of their own marbles of it, and the other "
               "player "
               "keeps none."),
            "",
            &solver == theorem() ? tr("So getting colour i instead of the opponent is worth a[i] + "
                                      "b[i] - 2 to either "
                                      "player, and each picks the largest a + b that is left.")
                                 : tr("Each pick below is one that minimax found to be best."),
            ""};
        const Player first = state.mover;
        Integer running = hands_.unshared(first) - hands_.unshared(opponent(first));
        std::vector<Row> rows{{tr("turn"), tr("player"), tr("colour"), "a", "b", "a + b",
                               tr("gain"), tr("{}'s lead", player_name(first))}};
        if (hands_.unshared(first) + hands_.unshared(opponent(first)) != 0) {
            rows.push_back({"", "", tr("unshared"), "", "", "", "", running.to_string()});
        }
        State now = state;
        std::optional<Play> play = solver.best_play(now);
        for (std::size_t turn = 1; play && turn <= most; ++turn, play = solver.best_play(now)) {
            const Integer& a = hands_.count(Player::left, last_pick(*play));
            const Integer& b = hands_.count(Player::right, last_pick(*play));
            running += now.mover == first ? play->points : -play->points;
            rows.push_back({std::to_string(turn), player_name(now.mover),
                            std::to_string(last_pick(*play) + 1), a.to_string(), b.to_string(),
                            (a + b).to_string(), play->points.to_string(), running.to_string()});
            now = after(std::move(now), *play);
        }
        if (play) {
            rows.push_back({"...", "", "", "", "", "", "", solver.score(state).to_string()});
        }
        std::ranges::move(in_columns(rows, "rlrrrrrr"), std::back_inserter(lines));
        return lines;
    }

private:
    Hands hands_;
    std::unique_ptr<Solver> theorem_;
    std::unique_ptr<Solver> search_;
};

std::unique_ptr<Game> open_marbles(const Setup& setup, Budget& budget) {
    if (setup.misere) {
        throw InputError(tr("--misere does not apply to marbles, which is played for a score."));
    }
    Hands hands{.counts = {setup.parameters.integers("a", 0), setup.parameters.integers("b", 0)}};
    if (hands.counts[0].size() != hands.counts[1].size()) {
        throw input_error(
            "parameter a has {} and parameter b has {}: expected one count of each colour in both.",
            counted(hands.counts[0].size(), "number"), hands.counts[1].size());
    }
    return std::make_unique<Marbles>(std::move(hands), budget);
}

}  // namespace

BuiltIn marbles() {
    return {
        .name = "marbles",
        .rules =
            tr("Alice and Bob hold marbles of several colours. In turn, each picks a colour that "
               "both still hold, and discards one marble of it; the other discards all of theirs. "
               "Each wants to end with as many more marbles than the other as they can."),
        .parameters =
            {{.name = "a", .meaning = tr("Alice's count of each colour"), .example = "4,2,1"},
             {.name = "b", .meaning = tr("Bob's count of each colour"), .example = "1,2,4"}},
        .open = open_marbles,
        .tally = bouton::marbles::tally,
        .code = plain_rules("marbles"),
    };
}

}  // namespace bouton::game_list
