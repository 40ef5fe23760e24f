// Game with Marbles (Codeforces 1914E). Who picks a colour keeps all but one of their marbles of
// it, and the opponent keeps none.
//
// Theorem: picking in falling order of a[i] + b[i] is best for both. Suppose Bob had every colour.
// Each that Alice gets instead raises her margin by (a[i] - 1) + (b[i] - 1), so the two are simply
// taking turns at a pile of these amounts, and the largest is always the best to take.
//
// A State has one part: the tuple of the colours picked so far, counted from 0. Its score leaves
// out the marbles that those picks kept, which were their points.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "bouton/text/columns.hpp"
#include "bouton/games/marbles/radix_sort.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/games/position_text.hpp"
#include "bouton/search/dense/pick_game.hpp"

namespace bouton {

namespace {

constexpr std::string_view picks_opening = " before the picks ";

State start() { return {.parts = {Literal::of(Literal::Kind::tuple, {})}}; }

std::size_t side(Player player) { return static_cast<std::size_t>(player); }

std::size_t last_pick(const Play& play) {
    return static_cast<std::size_t>(play.into[0].items.back().number.small());
}

struct Hands {
    std::array<std::vector<Integer>, 2> counts;  // Alice's, then Bob's

    std::size_t colours() const { return counts[0].size(); }
    const Integer& count(Player player, std::size_t colour) const {
        return counts[side(player)][colour];
    }
    bool is_shared(std::size_t colour) const {
        return counts[0][colour] != 0 && counts[1][colour] != 0;
    }

    /// A player's marbles of the colours that could never be picked.
    Integer unshared(Player player) const {
        Integer total;
        for (std::size_t colour = 0; colour < colours(); ++colour) {
            total += is_shared(colour) ? 0 : count(player, colour);
        }
        return total;
    }

    std::vector<std::size_t> open_colours(const State& state) const {
        std::vector<bool> picked(colours());
        for (const Literal& colour : state.parts[0].items) {
            picked[static_cast<std::size_t>(colour.number.small())] = true;
        }
        std::vector<std::size_t> open;
        for (std::size_t colour = 0; colour < colours(); ++colour) {
            if (!picked[colour] && is_shared(colour)) {
                open.push_back(colour);
            }
        }
        return open;
    }

    PickGame pick_game(const State& state) const {
        PickGame game;
        for (const std::size_t colour : open_colours(state)) {
            game.gains[0].push_back(count(state.mover, colour) - 1);
            game.gains[1].push_back(count(opponent(state.mover), colour) - 1);
        }
        return game;
    }

    Play picking(const State& state, std::size_t colour) const {
        Play play{.into = state.parts, .points = count(state.mover, colour) - 1};
        play.into[0].items.push_back(Literal::of(colour));
        return play;
    }
};

/// Answers everything from the margin of each first pick.
class MarblesSolver : public Solver {
public:
    explicit MarblesSolver(const Hands& hands) : hands_(hands) {}

    Outcome outcome(const State& state) final { return score(state).outcome(); }

    Score score(const State& state) final {
        const std::vector<Integer> margins = margins_of_picks(state);
        return Score(lead(state) + (margins.empty() ? 0 : std::ranges::max(margins)));
    }

    Choices choices(const State& state, std::size_t most) final {
        const std::vector<Integer> margins = margins_of_picks(state);
        const std::vector<std::size_t> open = hands_.open_colours(state);
        const Integer best = margins.empty() ? 0 : std::ranges::max(margins);
        const Integer behind = -lead(state);
        Choices choices;
        for (std::size_t i = 0; i < open.size(); ++i) {
            choices.winning += margins[i] > behind ? 1 : 0;
            choices.best += margins[i] == best ? 1 : 0;
            if (margins[i] == best && choices.first_best.size() < most) {
                choices.first_best.push_back(hands_.picking(state, open[i]));
            }
        }
        return choices;
    }

    std::optional<Play> best_play(const State& state) override {
        Choices best = choices(state, 1);
        return best.first_best.empty() ? std::nullopt
                                       : std::optional(std::move(best.first_best[0]));
    }

    std::optional<std::array<Integer, 2>> totals(const State& state) final {
        std::array totals{hands_.unshared(state.mover), hands_.unshared(opponent(state.mover))};
        Player mover = state.mover;
        for (const std::size_t colour : best_order(state)) {
            totals[mover == state.mover ? 0 : 1] += hands_.count(mover, colour) - 1;
            mover = opponent(mover);
        }
        return totals;
    }

protected:
    const Hands& hands() const { return hands_; }

    /// For each open colour, the mover's margin from the picks if they start with it.
    virtual std::vector<Integer> margins_of_picks(const State& state) = 0;
    /// The colours that best_play() picks, to the end.
    virtual std::vector<std::size_t> best_order(const State& state) = 0;

private:
    Integer lead(const State& state) const {
        return hands_.unshared(state.mover) - hands_.unshared(opponent(state.mover));
    }

    const Hands& hands_;
};

class MarblesTheorem final : public MarblesSolver {
public:
    MarblesTheorem(const Hands& hands, Budget& budget)
        : MarblesSolver(hands), budget_(budget), order_(hands.colours()) {
        std::iota(order_.begin(), order_.end(), 0);
        std::ranges::stable_sort(order_, std::greater(), [&](std::size_t colour) {
            return hands.counts[0][colour] + hands.counts[1][colour];
        });
    }

    std::string method() const override {
        return "the theorem that picking in falling order of a + b is best";
    }

    std::optional<Play> best_play(const State& state) override {
        const std::vector<std::size_t> order = best_order(state);
        return order.empty() ? std::nullopt : std::optional(hands().picking(state, order[0]));
    }

private:
    std::vector<std::size_t> best_order(const State& state) override {
        budget_.tick(static_cast<std::int64_t>(order_.size()));
        const std::vector<std::size_t> open = hands().open_colours(state);
        std::vector<std::size_t> order;
        std::ranges::copy_if(order_, std::back_inserter(order), [&](std::size_t colour) {
            return std::ranges::binary_search(open, colour);
        });
        return order;
    }

    // After the k-th colour in order is picked, those before it change hands and the others do not.
    std::vector<Integer> margins_of_picks(const State& state) override {
        const std::vector<std::size_t> order = best_order(state);
        const auto gain = [&](std::size_t colour, std::size_t turn) {
            return turn % 2 == 0 ? hands().count(state.mover, colour) - 1
                                 : 1 - hands().count(opponent(state.mover), colour);
        };
        Integer others;
        for (std::size_t k = 0; k < order.size(); ++k) {
            others += gain(order[k], k);
        }
        std::vector<Integer> by_colour(hands().colours());
        for (std::size_t k = 0; k < order.size(); ++k) {
            others -= gain(order[k], k);
            by_colour[order[k]] = gain(order[k], 0) + others;
            others += gain(order[k], k + 1);
        }
        std::vector<Integer> margins;
        for (const std::size_t colour : hands().open_colours(state)) {
            margins.push_back(by_colour[colour]);
        }
        return margins;
    }

    Budget& budget_;
    std::vector<std::size_t> order_;
};

class MarblesSearch final : public MarblesSolver {
public:
    MarblesSearch(const Hands& hands, Budget& budget) : MarblesSolver(hands), budget_(budget) {}

    std::string method() const override {
        return "minimax over the subsets of " + counted(most_colours_, "colour");
    }

private:
    std::vector<std::size_t> best_order(const State& state) override {
        std::vector<std::size_t> order;
        State now = state;
        for (auto play = best_play(now); play; play = best_play(now)) {
            order.push_back(last_pick(*play));
            now = after(std::move(now), *play);
        }
        return order;
    }

    std::vector<Integer> margins_of_picks(const State& state) override {
        const std::pair key(state.mover, hands().open_colours(state));
        if (!known_.contains(key)) {
            known_.emplace(key, margins_of_first_picks(hands().pick_game(state), budget_));
            most_colours_ = std::max(most_colours_, key.second.size());
        }
        return known_.at(key);
    }

    Budget& budget_;
    std::map<std::pair<Player, std::vector<std::size_t>>, std::vector<Integer>> known_;
    std::size_t most_colours_ = 0;
};

class Marbles final : public Game {
public:
    Marbles(Hands hands, Budget& budget)
        : hands_(std::move(hands)), theorem_(hands_, budget), search_(hands_, budget) {}

    std::string title() const override { return "Marbles"; }
    Traits traits() const override { return {.partizan = true, .scoring = true}; }
    Solver* theorem() override { return &theorem_; }
    Solver& search() override { return search_; }
    std::string player_name(Player player) const override {
        return player == Player::left ? "Alice" : "Bob";
    }

    /// The start, or a later position as describe() gives it.
    std::vector<Literal> read_position(const std::vector<std::string>& words) override {
        State state = start();
        const std::string text = fmt::format("{}", fmt::join(words, " "));
        if (const std::size_t at = text.find(picks_opening); at != std::string::npos) {
            for (const Integer& colour :
                 read_numbers({text.substr(at + picks_opening.size())}, "pick", 1)) {
                if (std::ranges::count(hands_.open_colours(state), colour - 1) == 0) {
                    throw InputError(fmt::format("the colour {} cannot be picked.",
                                                 abridged(colour.to_string())));
                }
                state.parts =
                    hands_.picking(state, static_cast<std::size_t>(colour.small() - 1)).into;
            }
        }
        if (!words.empty() && text != describe(state)) {
            throw InputError(fmt::format(
                "marbles takes no position, found {}. Give the counts as -p a=4,2,1 -p b=1,2,4, "
                "with no spaces in a list. A position that was printed needs the same counts.",
                quote(text)));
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
            return fmt::format("{} holds {}", player_name(player),
                               hands_.colours() == 0
                                   ? "nothing"
                                   : numbers_text(hands_.counts[side(player)], "colours"));
        };
        std::vector<Integer> picks;
        for (const Literal& colour : state.parts[0].items) {
            picks.push_back(colour.number + 1);
        }
        return fmt::format("{}, {}{}{}", hand(Player::left), hand(Player::right),
                           picks.empty() ? "" : picks_opening,
                           picks.empty() ? "" : numbers_text(picks, "picks"));
    }

    std::string describe(const State& state, const Play& play) override {
        const Player other = opponent(state.mover);
        return fmt::format("pick colour {}: keep {}, and {} discards {}", last_pick(play) + 1,
                           play.points.to_string(), player_name(other),
                           hands_.count(other, last_pick(play)).to_string());
    }

    std::vector<std::string> explain(const State& state, Solver& solver,
                                     std::size_t most) override {
        std::vector<std::string> lines{
            "Who picks a colour keeps all but one of their own marbles of it, and the other player "
            "keeps none.",
            "",
            &solver == &theorem_
                ? "So getting colour i instead of the opponent is worth a[i] + b[i] - 2 to either "
                  "player, and each picks the largest a + b that is left."
                : "Each pick below is one that minimax found to be best.",
            ""};
        const Player first = state.mover;
        Integer running = hands_.unshared(first) - hands_.unshared(opponent(first));
        std::vector<Row> rows{{"turn", "player", "colour", "a", "b", "a + b", "gain",
                               player_name(first) + "'s lead"}};
        if (hands_.unshared(first) + hands_.unshared(opponent(first)) != 0) {
            rows.push_back({"", "", "unshared", "", "", "", "", running.to_string()});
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
    MarblesTheorem theorem_;
    MarblesSearch search_;
};

/// The theorem in machine words. Colours with a larger count wait in a list of their own.
class MarblesTally final : public Tally {
public:
    explicit MarblesTally(Budget& budget) : budget_(budget), amounts_(&budget) {}

    void take_all(std::size_t argument, std::span<const std::uint64_t> counts) override {
        if (argument == 1) {
            // Memory costs time only once it is touched, so one long step is cheaper than doubling.
            if (constexpr std::size_t plenty = 1 << 18;
                amounts_.size() > 4096 && budget_.has_room(16 * plenty)) {
                amounts_.reserve(plenty);
            }
            amounts_.insert(amounts_.end(), counts.begin(), counts.end());
            return;
        }
        for (const std::uint64_t b : counts) {
            const std::uint64_t a = amounts_[colours_];
            if (a == too_large) {
                take(argument, b);
                continue;
            }
            ++colours_;
            if (a == 0 || b == 0) {
                margin_ += Int128{a} - b;
            } else {
                margin_ -= b - 1;
                amounts_[shared_++] = a + b - 2;
            }
        }
    }

    void take(std::size_t argument, const Integer& count) override {
        budget_.charge(count.bit_length() / 8);
        charged_ += count.bit_length() / 8;
        if (argument == 1) {
            large_counts_.emplace(amounts_.size(), count);
            amounts_.push_back(too_large);
            return;
        }
        const Integer a = amounts_[colours_] == too_large ? large_counts_.at(colours_)
                                                          : Integer(amounts_[colours_]);
        ++colours_;
        const Integer amount = a + count - 2;
        if (a == 0 || count == 0) {
            large_margin_ += a - count;
            return;
        }
        large_margin_ -= count - 1;
        if (amount.bit_length() > 64) {
            large_amounts_.push_back(amount);
        } else {
            amounts_[shared_++] = static_cast<std::uint64_t>(amount.to_int128());
        }
    }

    // Alice gets every other amount, from the largest down.
    Score finish() override {
        std::ranges::sort(large_amounts_, std::greater());
        for (std::size_t turn = 0; turn < large_amounts_.size(); turn += 2) {
            large_margin_ += large_amounts_[turn];
        }
        radix_sort(std::span(amounts_).first(shared_), budget_);
        for (std::size_t turn = large_amounts_.size() % 2; turn < shared_; turn += 2) {
            margin_ += amounts_[shared_ - 1 - turn];
        }
        amounts_.clear();
        large_counts_.clear();
        large_amounts_.clear();
        colours_ = shared_ = 0;
        budget_.release(std::exchange(charged_, 0));
        return Score(std::exchange(large_margin_, 0) +
                     Integer::from_int128(std::exchange(margin_, 0)));
    }

private:
    static constexpr std::uint64_t too_large = ~std::uint64_t{0};

    Budget& budget_;
    BudgetVector<std::uint64_t> amounts_;  // Alice's counts, until Bob's turn them into amounts
    std::size_t colours_ = 0;
    std::size_t shared_ = 0;
    Int128 margin_ = 0;
    std::map<std::size_t, Integer> large_counts_;
    std::vector<Integer> large_amounts_;
    Integer large_margin_;
    std::uint64_t charged_ = 0;
};

std::unique_ptr<Game> open_marbles(const Setup& setup, Budget& budget) {
    if (setup.misere) {
        throw InputError("--misere does not apply to marbles, which is played for a score.");
    }
    Hands hands{.counts = {setup.parameters.integers("a", 0), setup.parameters.integers("b", 0)}};
    if (hands.counts[0].size() != hands.counts[1].size()) {
        throw InputError(fmt::format(
            "parameter a has {} and parameter b has {}: expected one count of each colour in both.",
            counted(hands.counts[0].size(), "number"), hands.counts[1].size()));
    }
    return std::make_unique<Marbles>(std::move(hands), budget);
}

}  // namespace

namespace game_list {

BuiltIn marbles() {
    return {
        .name = "marbles",
        .rules =
            "Alice and Bob hold marbles of several colours. In turn, each picks a colour that "
            "both still hold, and discards one marble of it; the other discards all of theirs. "
            "Each wants to end with as many more marbles than the other as they can.",
        .parameters = {{.name = "a", .meaning = "Alice's count of each colour", .example = "4,2,1"},
                       {.name = "b", .meaning = "Bob's count of each colour", .example = "1,2,4"}},
        .open = open_marbles,
        .tally = [](Budget& budget) -> std::unique_ptr<Tally> {
            return std::make_unique<MarblesTally>(budget);
        },
    };
}

}  // namespace game_list

}  // namespace bouton
