// Lists and weighs the moves of the position that a GameSearch was asked about.
#pragma once

#include "bouton/base/wording.hpp"
#include "bouton/search/game_search.hpp"

namespace bouton {

class GameSearch::Root {
public:
    using Visit = std::function<bool(std::size_t part, const Move&)>;

    Root(GameSearch& search, const State& state)
        : parts(search.parts_of(state, true)),
          search_(search),
          state_(state),
          distinct_(search.budget_) {}

    void for_each_move(const Visit& visit) const {
        for (std::size_t part = 0; part < parts.size(); ++part) {
            const Player mover = parts[part].is_negated ? opponent(state_.mover) : state_.mover;
            if (!bouton::for_each_move(*parts[part].rules, parts[part].position, mover,
                                       search_.budget_,
                                       [&](const Move& move) { return visit(part, move); })) {
                return;
            }
        }
    }

    std::optional<Play> first_play(const Visit& suits) const {
        std::optional<Play> found;
        for_each_move([&](std::size_t part, const Move& move) {
            found = suits(part, move) ? std::optional(play_of(part, move)) : std::nullopt;
            return !found;
        });
        return found;
    }

    /// Whether the move is the first that it is shown of that option of that part.
    bool is_new(std::size_t part, const Move& move) {
        std::vector<Position> sorted;
        for (const Position next : move.parts) {
            sorted.push_back(next);
        }
        std::ranges::sort(sorted, std::ranges::lexicographical_compare);
        std::string bytes = move.points.exact().to_string() + (move.again ? "a" : "m");
        append_varint(bytes, move.ending ? Word{rank_of(*move.ending)} : 3 + sorted.size());
        append_varint(bytes, part);
        for (const Position next : sorted) {
            append_varint(bytes, next.size());
            std::ranges::for_each(next, [&](Word word) { append_varint(bytes, word); });
        }
        std::vector<Word> key;
        pack_bytes(bytes, key);
        const PositionTable::Key hashed(key);
        return distinct_.find(hashed) == 0 && (distinct_.store(hashed, 1), true);
    }

    Play play_of(std::size_t part, const Move& move) const {
        Play play{.part = part,
                  .ending = move.ending,
                  .points = move.points.exact(),
                  .again = move.again};
        for (const Position next : move.parts) {
            play.into.push_back(
                search_.game_.literal_after(state_.parts[part], *parts[part].rules, next));
        }
        return play;
    }

    Player mover_after(const Move& move) const {
        return move.again ? state_.mover : opponent(state_.mover);
    }

    std::vector<Part> after(std::size_t part, const Move& move) const {
        std::vector<Part> rest = parts;
        rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(part));
        for (const Position next : move.parts) {
            rest.push_back({parts[part].rules, {next.begin(), next.end()}, parts[part].is_negated});
        }
        return rest;
    }

    /// What the move is worth to the mover.
    Score worth_of(std::size_t part, const Move& move) {
        if (move.ending) {
            return Score(*move.ending) + move.points.exact();
        }
        const Score rest = score_after(part, move);
        return (move.again ? rest : -rest) + move.points.exact();
    }

    /// Whether a long search has shown, on its way, that the move is worth so much.
    bool is_known_to_get(const Move& move, const Score& score) const {
        if (parts.size() != 1 || parts[0].is_negated || !move.parts.is_single()) {
            return false;
        }
        const ScoreRange rest = search_.dispatcher_->known_range(
            *parts[0].rules, move.parts.front(), mover_after(move));
        return (move.again ? rest.least : -rest.most) + move.points.exact() >= score;
    }

    /// Null unless the game is for points, and has been seen to have cycles. Then an option may
    /// have no score although the position has one.
    CyclicScores* cyclic_scores() const {
        const Dispatcher& dispatcher = *search_.dispatcher_;
        return search_.traits_.scoring && !dispatcher.watch().has_answered()
                   ? search_.dispatcher_->cyclic_scores(*parts[0].rules)
                   : nullptr;
    }

    /// Whether the move gets the score `top` of the position, and whether it wins.
    std::pair<bool, bool> weigh(std::size_t part, const Move& move, const Score& top) {
        try {
            if (cyclic_scores() == nullptr) {
                const Score worth = worth_of(part, move);
                return {worth == top, worth.outcome() == Outcome::win};
            }
        } catch (const Unanswerable&) {
            if (cyclic_scores() == nullptr) {
                throw;
            }
        }
        const bool is_best = cyclic_scores()->is_best(parts[0].position, state_.mover, move, false);
        return {is_best, cyclic_scores()->wins_by(state_.mover, move)};
    }

    /// Of the winning moves, the first that leaves the least total age, and so makes progress.
    std::optional<Play> youngest_win(SmithValues& values) {
        std::optional<Play> best;
        std::int64_t least = 0;
        for_each_move([&](std::size_t part, const Move& move) {
            const std::int64_t gain = values.age(values.vertex_of(move.parts.front())) -
                                      values.age(values.vertex_of(parts[part].position));
            if ((!best || gain < least) && worth_of(part, move).outcome() == Outcome::win) {
                best = play_of(part, move);
                least = gain;
            }
            return true;
        });
        return best;
    }

    /// A move that keeps a draw, and brings its end nearer if endless play would lose.
    std::optional<Play> draw_in_time() {
        Dispatcher& dispatcher = *search_.dispatcher_;
        const Part whole = dispatcher.whole_of(parts);
        CyclicScores& scores = dispatcher.cyclic_scores_of(*whole.rules);
        return first_play([&](std::size_t part, const Move& move) {
            Words next(&search_.budget_);
            if (!move.ending) {
                append_position(next, dispatcher.whole_of(after(part, move)).position);
            }
            return scores.is_best(whole.position, state_.mover,
                                  {.parts = {next}, .ending = move.ending}, true);
        });
    }

    /// Call it for each move that is weighed by values.
    void count_weighed(std::size_t part) {
        weighed_ = std::exchange(weighed_part_, part) == part ? weighed_ + 1 : 1;
        if (weighed_ > search_.game_.most_weighed()) {
            throw LimitError(tr("a part of a mixed sum may have {} moves, and {} has more.",
                                weighed_ - 1,
                                quote(search_.game_.describe({.parts = {state_.parts[part]}}))));
        }
    }

    const std::vector<Part> parts;

private:
    Score score_after(std::size_t part, const Move& move) {
        Dispatcher& dispatcher = *search_.dispatcher_;
        if (search_.goes_by_values()) {
            count_weighed(part);
            return search_.score_of(bouton::after(state_, play_of(part, move)));
        }
        if (!std::exchange(has_looked_, true)) {
            nim_sum_ = dispatcher.known_nim_sum(parts);
            smith_ = dispatcher.watch().has_answered() ? nullptr : dispatcher.smith_values(parts);
            smith_sum_ = smith_ != nullptr ? Dispatcher::smith_sum(*smith_, parts) : smith_sum_;
        }
        if (smith_ != nullptr) {
            const SmithValues::Sum others =
                smith_->with(smith_sum_, smith_->vertex_of(parts[part].position), -1);
            return Score(
                smith_->outcome(smith_->with(others, smith_->vertex_of(move.parts.front()))));
        }
        Rules& rules = *parts[part].rules;
        if (nim_sum_ && nim_sum_->won_at_once == 0) {
            GrundySearch& values = dispatcher.sums().exhaustive(rules);
            return Score((*nim_sum_ - values.value(parts[part].position) + values.value(move.parts))
                             .outcome());
        }
        if (Dispatcher::is_single(parts) && !search_.traits_.may_not_end) {
            return dispatcher.score(rules, move.parts.front(), mover_after(move));
        }
        return dispatcher.score(after(part, move), mover_after(move));
    }

    GameSearch& search_;
    const State& state_;
    PositionTable distinct_;
    bool has_looked_ = false;
    std::optional<NimSum> nim_sum_;  // of the parts, if they have all been searched exhaustively
    SmithValues* smith_ = nullptr;
    SmithValues::Sum smith_sum_;
    std::size_t weighed_part_ = 0;
    std::size_t weighed_ = 0;
};

}  // namespace bouton
