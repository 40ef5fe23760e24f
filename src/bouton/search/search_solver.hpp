// The Solver that any ruleset gets for free: it turns States into keys, and asks the searches.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <string>
#include <vector>

#include "bouton/game/game.hpp"
#include "bouton/search/tables/interner.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/search/searches.hpp"

namespace bouton {

/// A ruleset that translates between its keys and the positions that users see.
template <class Rules>
concept ReadableRuleset = Ruleset<Rules> && requires(Rules& rules, const Literal& part, Key key) {
    { rules.key_of(part) } -> std::same_as<Key>;
    { rules.literal_of(key) } -> std::same_as<Literal>;
};

template <ReadableRuleset Rules>
class SearchSolver final : public Solver {
public:
    SearchSolver(Rules& rules, Budget& budget)
        : rules_(rules), budget_(budget), searches_(rules, budget) {}

    /// Call it first, for a game whose play may not end.
    void keep_vigil() {
        searches_.keep_vigil([this](Key position) { return rules_.literal_of(position); });
    }
    bool saw_growth() const { return searches_.vigil().saw_growth(); }

    std::string method() const override {
        if (searches_.vigil().has_answered()) {
            return "a search that gives every move its turn, and has settled " +
                   counted(searches_.stored(), "position");
        }
        return std::string(searches_.met_a_cycle() ? "retrograde analysis" : "exhaustive search") +
               " of " + counted(searches_.stored(), "position");
    }

    std::uint64_t stored() const override { return searches_.stored(); }

    Outcome outcome(const State& state) override {
        return rules_.traits().scoring ? score(state).outcome()
                                       : searches_.outcome(keys_of(state), state.mover);
    }

    Integer grundy(const State& state) override {
        const std::string instead = " Ask for the outcome instead.";
        try {
            const NimSum sum = searches_.nim_sum(keys_of(state));
            if (sum.won_at_once != 0) {
                throw Unanswerable("a position that is won at once has no Grundy value." + instead);
            }
            return sum.nimber;
        } catch (const Cycle& cycle) {
            throw Unanswerable("a game with cycles has no Grundy values, and play can return to " +
                               name_of(cycle.node) + "." + instead);
        } catch (const DrawnEnding& draw) {
            throw Unanswerable("a game with draws has no Grundy values, and a move from " +
                               name_of(draw.position) + " ends in one." + instead);
        }
    }

    Valued value(const State& state) override {
        try {
            return {.forms = searches_.values().forms(), .form = searches_.value(keys_of(state))};
        } catch (const NoValue& fault) {
            throw Unanswerable(
                (fault.is_cycle
                     ? "a game with cycles has no value here, and play can return to "
                     : "a game has no value if a move ends all of it, as one does from ") +
                name_of(fault.position) + ". Ask for the outcome instead.");
        }
    }

    Score score(const State& state) override { return score_of(keys_of(state)[0], state.mover); }

    Finish finish(const State& state) override {
        return searches_.finish(keys_of(state), state.mover);
    }

    Choices choices(const State& state, std::size_t most) override {
        const Score top = worth(state);
        Choices choices;
        if (!rules_.traits().scoring && top.outcome() == Outcome::loss) {
            return choices;
        }
        Interner distinct(budget_);
        weigh_moves(state, [&](std::size_t part, const Move& move, const Score& value) {
            const bool wins = value.outcome() == Outcome::win;
            const std::uint64_t before = distinct.size();
            if ((wins || value == top) && distinct.intern(identity_of(part, move)) == before) {
                choices.winning += wins ? 1 : 0;
                choices.best += value == top ? 1 : 0;
                if (value == top && choices.first_best.size() < most) {
                    choices.first_best.push_back(play_of(part, move));
                }
            }
            return true;
        });
        return choices;
    }

    // In these two, a move before the best one may start play that never ends.
    std::optional<Play> best_play(const State& state) override {
        const Score top = worth(state);
        const auto first_best = [&] {
            std::optional<Play> best;
            weigh_moves(state, [&](std::size_t part, const Move& move, const Score& value) {
                if (value == top) {
                    best = play_of(part, move);
                }
                return !best;
            });
            return best;
        };
        if (top != Score(Outcome::win)) {
            return first_best();
        }
        const std::vector<Key> parts = keys_of(state);
        std::optional<Play> best = saw_growth() ? proved_play(parts, state.mover) : std::nullopt;
        if (!best) {
            best = searches_.vigil()
                       .watch(Vigil::Aim::proof, parts, state.mover, first_best)
                       .value_or(std::nullopt);
        }
        best = best ? best : proved_play(parts, state.mover);
        return best ? best : first_best();
    }

    std::optional<Play> fastest_play(const State& state) override {
        const std::vector<Key> parts = keys_of(state);
        const auto top = PliesValuation::value_of(searches_.finish(parts, state.mover));
        Vigil& vigil = searches_.vigil();
        const auto first_fastest = [&](bool may_search) {
            return first_play(parts, state.mover, [&](std::size_t part, const Move& move) {
                std::optional<Finish> next;
                if (move.ending) {
                    next = {.outcome = -*move.ending};
                } else {
                    const std::vector<Key> rest = replaced(parts, part, move);
                    next = may_search ? searches_.finish(rest, opponent(state.mover))
                                      : vigil.finish(rest, opponent(state.mover));
                }
                return next && PliesValuation::lift({}, PliesValuation::value_of(*next)) == top;
            });
        };
        std::optional<Play> best;
        if (!vigil.finish(parts, state.mover)) {
            best = vigil
                       .watch(Vigil::Aim::finish, parts, state.mover,
                              [&] { return first_fastest(true); })
                       .value_or(std::nullopt);
        }
        best = best ? best : first_fastest(false);
        return best ? best : first_fastest(true);
    }

    std::optional<std::array<Integer, 2>> totals(const State& state) override {
        if (!score(state).finite()) {
            return std::nullopt;
        }
        std::array<Integer, 2> totals;
        const auto total_of = [&](Player player) -> Integer& {
            return totals[player == state.mover ? 0 : 1];
        };
        State now = state;
        for (auto play = best_play(now); play; play = best_play(now)) {
            total_of(now.mover) += play->points;
            if (play->ending) {
                return totals;
            }
            now = after(std::move(now), *play);
        }
        // A final result is a margin, so it is credited to the player whom it favours.
        const Integer last = result_when_stuck(rules_, keys_of(now)[0], now.mover).points();
        total_of(last.sign() > 0 ? now.mover : opponent(now.mover)) += abs(last);
        return totals;
    }

    /// The first `most` distinct moves.
    std::vector<Play> plays(const State& state, std::size_t most) {
        std::vector<Play> plays;
        Interner distinct(budget_);
        for_each_move(keys_of(state), state.mover, [&](std::size_t part, const Move& move) {
            if (plays.size() < most && distinct.intern(identity_of(part, move)) == plays.size()) {
                plays.push_back(play_of(part, move));
            }
            return plays.size() < most;
        });
        return plays;
    }

private:
    using MoveFunction = std::function<bool(std::size_t part, const Move&)>;
    using WeighFunction = std::function<bool(std::size_t part, const Move&, const Score&)>;

    std::vector<Key> keys_of(const State& state) {
        std::vector<Key> keys;
        keys.reserve(state.parts.size());
        for (const Literal& part : state.parts) {
            keys.push_back(rules_.key_of(part));
        }
        return keys;
    }

    std::string name_of(Key position) {
        return "the position " + quote(to_string(rules_.literal_of(position)));
    }

    Score score_of(Key position, Player mover) {
        if constexpr (HasResults<Rules>) {
            try {
                return searches_.score(position, mover);
            } catch (const Cycle& cycle) {
                throw Unanswerable(
                    "a game with cycles has no score, since points could pile up for ever, and "
                    "play can return to " +
                    name_of(NodeCoding(rules_.traits()).position(cycle.node)) +
                    ". Forbid the repetition, put a move counter in the position, or drop the "
                    "points and ask for the outcome.");
            }
        } else {
            return Solver::score({});
        }
    }

    /// The score, or the outcome as a score.
    Score worth(const State& state) {
        return rules_.traits().scoring ? score(state) : Score(outcome(state));
    }

    void for_each_move(const std::vector<Key>& parts, Player mover, const MoveFunction& function) {
        for (std::size_t part = 0; part < parts.size(); ++part) {
            EveryMove visit([&](const Move& move) {
                budget_.tick();
                return function(part, move);
            });
            if (!rules_.moves(parts[part], mover, visit)) {
                return;
            }
        }
    }

    std::optional<Play> first_play(const std::vector<Key>& parts, Player mover,
                                   const MoveFunction& suits) {
        std::optional<Play> found;
        for_each_move(parts, mover, [&](std::size_t part, const Move& move) {
            if (suits(part, move)) {
                found = play_of(part, move);
            }
            return !found;
        });
        return found;
    }

    /// The move of a win that a fair search has proved. Such moves bring the game to its end.
    std::optional<Play> proved_play(const std::vector<Key>& parts, Player mover) {
        const std::uint64_t rank = searches_.vigil().proof(parts, mover).rank;
        if (rank == 0) {
            return std::nullopt;
        }
        return first_play(parts, mover, [&](std::size_t part, const Move& move) {
            if (move.ending) {
                return *move.ending == Outcome::win;
            }
            const FairSearch::Proof next = searches_.vigil().proof(
                replaced(parts, part, move), move.again ? mover : opponent(mover));
            return next.rank < rank && next.outcome == (move.again ? Outcome::win : Outcome::loss);
        });
    }

    /// Passes on each move with what it is worth to the mover.
    void weigh_moves(const State& state, const WeighFunction& function) {
        const std::vector<Key> parts = keys_of(state);
        const bool by_xor =
            searches_.knows_values(parts) && searches_.nim_sum(parts).won_at_once == 0;
        const NimSum whole = by_xor ? searches_.nim_sum(parts) : NimSum();
        const auto worth_of = [&](std::size_t part, const Move& move) {
            if (move.ending) {
                return Score(*move.ending) + move.points.exact();
            }
            if (rules_.traits().scoring) {
                const Score rest =
                    score_of(move.parts[0], move.again ? state.mover : opponent(state.mover));
                return (move.again ? rest : -rest) + move.points.exact();
            }
            if (by_xor) {
                const NimSum rest = whole - searches_.nim_sum({&parts[part], 1});
                return Score(-(rest + searches_.nim_sum(move.parts)).outcome());
            }
            return Score(-searches_.outcome(replaced(parts, part, move), opponent(state.mover)));
        };
        for_each_move(parts, state.mover, [&](std::size_t part, const Move& move) {
            return function(part, move, worth_of(part, move));
        });
    }

    static std::vector<Key> replaced(std::vector<Key> parts, std::size_t part, const Move& move) {
        parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(part));
        parts.insert(parts.end(), move.parts.begin(), move.parts.end());
        return parts;
    }

    /// Equal for two moves exactly when they are the same option of the same part.
    static std::string identity_of(std::size_t part, const Move& move) {
        std::string bytes = move.points.exact().to_string() + (move.again ? "a" : "m");
        bytes += move.ending ? bouton::name_of(*move.ending)[0] : '-';
        append_varint(bytes, part);
        std::vector<Key> parts(move.parts.begin(), move.parts.end());
        std::ranges::sort(parts);
        for (const Key key : parts) {
            append_varint(bytes, key);
        }
        return bytes;
    }

    Play play_of(std::size_t part, const Move& move) {
        Play play{.part = part,
                  .ending = move.ending,
                  .points = move.points.exact(),
                  .again = move.again};
        for (const Key key : move.parts) {
            play.into.push_back(rules_.literal_of(key));
        }
        return play;
    }

    Rules& rules_;
    Budget& budget_;
    Searches<Rules> searches_;
};

}  // namespace bouton
