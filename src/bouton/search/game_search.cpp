#include "bouton/search/game_search.hpp"

#include <fmt/format.h>

#include "bouton/base/wording.hpp"
#include "bouton/search/cycles/whole_graph.hpp"
#include "bouton/search/root_moves.hpp"

namespace bouton {

namespace {

constexpr std::int64_t steps_before_resuming = 1 << 17;

std::string name_in(const Obstacle& obstacle) {
    return tr("the position {}",
              quote(to_string(obstacle.part.rules->literal_of(obstacle.part.position))));
}

[[noreturn]] void refuse_ending(const Obstacle& obstacle) {
    throw Unanswerable(
        tr("a game has no value if a move ends all of it, as one does from {}. Ask for the outcome "
           "instead.",
           name_in(obstacle)));
}

}  // namespace

GameSearch::GameSearch(SearchedGame& game, bool is_plain)
    : game_(game),
      budget_(game.budget()),
      traits_(game.traits()),
      is_plain_(is_plain),
      by_values_(game.has_shortcuts() && !is_plain) {
    restart();
}

void GameSearch::restart() {
    renumberings_ = game_.renumberings_;
    if (checkpoint_) {
        checkpoint_->detach();
    }
    dispatcher_.reset();
    dispatcher_.emplace(traits_, budget_, !is_plain_);
    if (expects_evidence_) {
        dispatcher_->expect_evidence();
    }
}

void GameSearch::prepare(std::span<const State> states) {
    is_prepared_ = true;
    game_.renumberings_ += game_.expect(states) ? 1U : 0U;
}

/// Starts again whenever the rules change how they write positions.
template <class Question>
auto GameSearch::ask(const State& state, Question question) {
    if (is_asking_) {
        return question();
    }
    if (!is_prepared_) {
        prepare({&state, 1});
    }
    struct End {
        bool& is_asking;
        ~End() { is_asking = false; }
    } const end{is_asking_ = true};
    while (true) {
        if (renumberings_ != game_.renumberings_) {
            restart();
        }
        try {
            dispatcher_->set_reports(false);
            if (checkpoint_ && !checkpoint_->is_attached()) {
                resume([&] { question(); });
            }
            return question();
        } catch (const Renumbered&) {
            ++game_.renumberings_;
        }
    }
}

void GameSearch::inquire(const State& state, const std::function<void(Dispatcher&)>& work) {
    ask(state, [&] { work(*dispatcher_); });
}

void GameSearch::keep_in(SearchCheckpoint::Order order, State start) {
    start_ = std::move(start);
    checkpoint_.emplace(std::move(order), budget_);
}

void GameSearch::save() {
    if (checkpoint_) {
        checkpoint_->save();
    }
}

void GameSearch::resume(const std::function<void()>& question) {
    std::vector<Part> parts;
    try {
        parts = parts_of(start_, true);
    } catch (const LimitError&) {
        budget_.poll();  // unless it was the time that ran out, they have values alone
    }
    checkpoint_->attach(*dispatcher_, parts, adder_of(start_), [&] {
        // A rule file soon settles on how to write its positions, and each change voids the tables.
        if (traits_.may_not_end) {
            budget_.ration(steps_before_resuming, question);
        }
    });
}

Dispatcher::AddParts GameSearch::adder_of(const State& state) {
    if (!by_values_) {
        return {};
    }
    return [&](sums::Sum& sum) {
        for (const Literal& part : state.parts) {
            budget_.tick(16);
            game_.add_to(sum, part);
        }
    };
}

std::vector<Part> GameSearch::parts_of(const State& state, bool even_by_values) {
    std::vector<Part> parts;
    if (even_by_values || !goes_by_values() || traits_.may_not_end) {
        parts.reserve(state.parts.size());
        for (const Literal& part : state.parts) {
            parts.push_back(game_.part_of(part));
        }
    }
    return parts;
}

std::string GameSearch::method() const {
    const std::string count = counted(stored(), "position");
    std::string by_moves = dispatcher_->met_a_cycle() ? tr("retrograde analysis of {}", count)
                                                      : tr("exhaustive search of {}", count);
    if (dispatcher_->used_smith_values() && !dispatcher_->met_a_cycle()) {
        by_moves = tr("Smith's Grundy values of {}", count);
    }
    if (dispatcher_->rests_on_tameness()) {
        by_moves = tr("Conway's rule for sums of tame games, with the values of {}", count);
    }
    if (dispatcher_->watch().has_answered()) {
        by_moves = tr("a search that gives every move its turn, and has settled {}", count);
    }
    if (dispatcher_->rests_on_bounds()) {
        by_moves += tr(", provided that hint_bounds() is right, as it was wherever it was tested");
    }
    if (!goes_by_values() || (used_moves_ && !used_values_)) {
        return by_moves + game_.caveat();
    }
    return game_.method_by_values() + (used_moves_ ? tr("; and by {}", by_moves) : "") +
           game_.caveat();
}

Score GameSearch::score_of(const State& state) {
    used_values_ = true;
    return dispatcher_->score(parts_of(state), state.mover,
                              goes_by_values() ? adder_of(state) : nullptr);
}

Score GameSearch::score(const State& state) {
    return ask(state, [&] {
        dispatcher_->set_reports(true);
        return score_of(state);
    });
}

Integer GameSearch::grundy(const State& state) {
    const std::string_view instead = tr(" Ask for the outcome instead.");
    used_values_ = true;
    try {
        if (auto nimber =
                ask(state, [&] { return dispatcher_->nimber(parts_of(state), adder_of(state)); })) {
            return std::move(*nimber);
        }
        throw Unanswerable(tr("a position that is won at once has no Grundy value.{}", instead));
    } catch (const Obstacle& obstacle) {
        if (obstacle.kind == Obstacle::Kind::cycle) {
            throw Cyclic(
                tr("a game with cycles has Grundy values here only if no move splits or "
                   "ends the whole game, and play can return to {}.{}",
                   name_in(obstacle), instead));
        }
        throw Unanswerable(
            tr("a game with draws has no Grundy values, and a move from {} ends in one.{}",
               name_in(obstacle), instead));
    }
}

Valued GameSearch::value(const State& state) {
    used_values_ = true;
    try {
        const Form form =
            ask(state, [&] { return dispatcher_->value(parts_of(state), adder_of(state)); });
        return {.forms = dispatcher_->sums().forms(), .form = form};
    } catch (const Obstacle& obstacle) {
        if (obstacle.kind == Obstacle::Kind::cycle) {
            throw Cyclic(
                tr("this is no short game, since play can return to {}.", name_in(obstacle)));
        }
        refuse_ending(obstacle);
    }
}

PositionGraph GameSearch::graph(const State& state) {
    used_moves_ = true;
    try {
        return ask(state, [&] {
            const std::vector<Part> parts = parts_of(state, true);
            PositionGraph graph(budget_);
            dispatcher_->watched(GrowthWatch::Aim::nothing, parts, Player::left, [&] {
                graph = whole_graph(parts, budget_, dispatcher_->watch().lookout());
            });
            return graph;
        });
    } catch (const Obstacle& obstacle) {
        refuse_ending(obstacle);
    }
}

Finish GameSearch::finish(const State& state) {
    const Finish found = ask(state, [&] {
        dispatcher_->set_reports(true);
        return dispatcher_->finish(parts_of(state, true), state.mover);
    });
    used_moves_ = true;
    return found;
}

std::vector<Play> GameSearch::plays(const State& state, std::size_t most) {
    return ask(state, [&] {
        std::vector<Play> plays;
        Root root(*this, state);
        root.for_each_move([&](std::size_t part, const Move& move) {
            if (plays.size() < most && root.is_new(part, move)) {
                plays.push_back(root.play_of(part, move));
            }
            return plays.size() < most;
        });
        return plays;
    });
}

Choices GameSearch::choices(const State& state, std::size_t most) {
    return ask(state, [&] {
        const Score top = score_of(state);
        Choices choices;
        if (!traits_.scoring && top.outcome() == Outcome::loss) {
            return choices;
        }
        Root root(*this, state);
        root.for_each_move([&](std::size_t part, const Move& move) {
            const auto [is_best, wins] = root.weigh(part, move, top);
            if ((wins || is_best) && root.is_new(part, move)) {
                choices.winning += wins ? 1 : 0;
                choices.best += is_best ? 1 : 0;
                if (is_best && choices.first_best.size() < most) {
                    choices.first_best.push_back(root.play_of(part, move));
                }
            }
            return true;
        });
        return choices;
    });
}

/// To refute a bad move can take far longer than to prove a good one.
std::optional<Play> GameSearch::most_promising_win(const State& state, Root& root) {
    std::vector<std::pair<std::int64_t, Play>> plays;
    root.for_each_move([&](std::size_t part, const Move& move) {
        root.count_weighed(part);
        Play play = root.play_of(part, move);
        const State next = after(state, play);
        sums::Sum sum(dispatcher_->sums());
        adder_of(next)(sum);
        plays.emplace_back(dispatcher_->sums().promise(sum, state.mover), std::move(play));
        return true;
    });
    std::ranges::stable_sort(plays, std::greater(), &std::pair<std::int64_t, Play>::first);
    const auto win = std::ranges::find_if(plays, [&](const auto& one) {
        return score_of(after(state, one.second)).outcome() == Outcome::loss;
    });
    return win != plays.end() ? std::optional(win->second) : std::nullopt;
}

// Weighing a move before the best one may never end, so this and fastest_play() are watched.
std::optional<Play> GameSearch::best_play(const State& state) {
    return ask(state, [&]() -> std::optional<Play> {
        const Score top = score_of(state);
        const bool is_lost = top == Score(Outcome::loss);
        Root root(*this, state);
        if (!traits_.scoring && traits_.endless != Outcome::draw &&
            top.outcome() == Outcome::draw) {
            return root.draw_in_time();
        }
        if (goes_by_values() && !traits_.may_not_end && !is_lost) {
            return most_promising_win(state, root);
        }
        if (SmithValues* const values = dispatcher_->smith_values(root.parts);
            values != nullptr && top == Score(Outcome::win) &&
            !dispatcher_->watch().has_answered()) {
            return root.youngest_win(*values);
        }
        // To weigh the moves before it could take as long again for each of them.
        if (auto known = is_lost || !dispatcher_->was_long() || root.cyclic_scores() != nullptr
                             ? std::nullopt
                             : root.first_play([&](std::size_t /*part*/, const Move& move) {
                                   return root.is_known_to_get(move, top);
                               })) {
            return known;
        }
        const auto first_best = [&] {
            std::optional<Play> play = root.first_play([&](std::size_t part, const Move& move) {
                return is_lost || root.weigh(part, move, top).first;
            });
            if (CyclicScores* const scores = root.cyclic_scores(); scores != nullptr && !is_lost) {
                play = root.first_play([&](std::size_t /*part*/, const Move& move) {
                    return scores->is_best(root.parts[0].position, state.mover, move, true);
                });
            }
            return play;
        };
        if (top != Score(Outcome::win) || !traits_.may_not_end) {
            return first_best();
        }
        // The move of a win that a fair search has proved. Such moves bring the game to its end.
        const GrowthWatch& watch = dispatcher_->watch();
        const auto proved_play = [&] {
            const std::uint64_t rank =
                watch.proof(dispatcher_->whole_of(root.parts), state.mover).rank;
            return rank == 0
                       ? std::nullopt
                       : root.first_play([&](std::size_t part, const Move& move) {
                             if (move.ending) {
                                 return *move.ending == Outcome::win;
                             }
                             const FairSearch::Proof next =
                                 watch.proof(dispatcher_->whole_of(root.after(part, move)),
                                             root.mover_after(move));
                             return next.rank < rank &&
                                    next.outcome == (move.again ? Outcome::win : Outcome::loss);
                         });
        };
        std::optional<Play> best = saw_growth() ? proved_play() : std::nullopt;
        if (!best) {
            dispatcher_->watched(GrowthWatch::Aim::proof, root.parts, state.mover,
                                 [&] { best = first_best(); });
        }
        best = best ? best : proved_play();
        return best ? best : first_best();
    });
}

std::optional<Play> GameSearch::fastest_play(const State& state) {
    if (traits_.endless != Outcome::draw && outcome(state) == Outcome::draw) {
        return best_play(state);
    }
    return ask(state, [&] {
        const Root root(*this, state);
        const Finish top = dispatcher_->finish(root.parts, state.mover);
        used_moves_ = true;
        const GrowthWatch& watch = dispatcher_->watch();
        const auto first_fastest = [&](bool may_search) {
            return root.first_play([&](std::size_t part, const Move& move) {
                const Player mover = opponent(state.mover);
                const std::optional<Finish> next =
                    move.ending ? Finish{.outcome = -*move.ending}
                    : may_search
                        ? dispatcher_->finish(root.after(part, move), mover)
                        : watch.finish(dispatcher_->whole_of(root.after(part, move)), mover);
                return next && next->outcome == -top.outcome &&
                       (top.outcome == Outcome::draw ||
                        next->plies == top.plies - (top.plies == Finish::never ? 0 : 1));
            });
        };
        std::optional<Play> best;
        if (!watch.finish(dispatcher_->whole_of(root.parts), state.mover)) {
            dispatcher_->watched(GrowthWatch::Aim::finish, root.parts, state.mover,
                                 [&] { best = first_fastest(true); });
        }
        best = best ? best : first_fastest(false);
        return best ? best : first_fastest(true);
    });
}

std::optional<std::array<Integer, 2>> GameSearch::totals(const State& state) {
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
    const Integer last = score(now).points();
    total_of(last.sign() > 0 ? now.mover : opponent(now.mover)) += abs(last);
    return totals;
}

}  // namespace bouton
