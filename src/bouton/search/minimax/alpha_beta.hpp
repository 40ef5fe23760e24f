// One thread of Minimax: negamax with alpha-beta pruning, for any valuation (see valuations.hpp).
//
// search(position, window) returns a Bound, which is always true as far as it goes. It is exact
// unless it shows that the value is at most alpha, or at least beta.
//
// A position that the table has a bound for, but not a good enough one, is searched with the widest
// window and so becomes exact. No position is therefore finished more than twice, however bad the
// move order is. That pays only while the table keeps everything, and stops once it has evicted.
#pragma once

#include <algorithm>

#include "bouton/search/cycles/long_line.hpp"
#include "bouton/search/minimax/move_order.hpp"
#include "bouton/search/minimax/valuations.hpp"
#include "bouton/search/tables/searcher.hpp"

namespace bouton {

/// What the threads of one search have in common.
template <class Valuation>
struct MinimaxTables {
    /// A search that has lost its table so many times over is most unlikely ever to end.
    static constexpr std::uint64_t most_refills = 2000;

    MinimaxTables(Goal goal, Budget& budget)
        : team(budget),
          by_mover{PositionTable(budget, team, most_refills),
                   PositionTable(budget, team, most_refills)},
          valuation(goal, budget) {}

    ThreadTeam team;
    std::array<PositionTable, 2> by_mover;  ///< An impartial game uses only Left's.
    Valuation valuation;
};

template <class Valuation>
class AlphaBeta final : public Searcher {
public:
    using Value = typename Valuation::Value;

    AlphaBeta(MinimaxTables<Valuation>& tables, Rules& rules, Budget& budget, Lookout& lookout,
              Minimax::SumOutcome sum_outcome = {})
        : Searcher(tables.team, budget),
          tables_(tables),
          valuation_(tables.valuation),
          rules_(rules),
          lookout_(lookout),
          sum_outcome_(std::move(sum_outcome)),
          line_(rules, budget) {}

    /// Makes this a helper, which starts from what the leader has learnt.
    void learn_from(const AlphaBeta& leader, std::size_t number) {
        order_ = leader.order_;
        is_contrary_ = number % 2 != 0;
    }

    /// Whether it has met far more positions than its longest line has. In a mere chain, a helper
    /// could only follow the leader.
    bool branches() const { return nodes_ - first_node_ > 8 * line_.longest(); }

    Value solve(Position root, Player first) {
        Bound found{};
        is_cut_ = false;
        first_node_ = nodes_;
        line_.follow(root, side_of(first), [&](Position position, Player mover) {
            found = search(position, mover, widest());
        });
        return found.value;
    }

    std::optional<Value> known(Position position, Player mover) const {
        const Bound found = look_up(position, side_of(mover));
        return found.kind == exact ? std::optional(found.value) : std::nullopt;
    }

private:
    using Edge = typename Valuation::Edge;
    using Key = PositionTable::Key;

    // The low two bits of a table code.
    static constexpr Word at_least = 1;
    static constexpr Word at_most = 2;
    static constexpr Word exact = at_least | at_most;
    static constexpr std::size_t most_steps = 32;
    static constexpr std::size_t longest_batch = 1024;
    /// A position is announced to the other threads if those at its depth take so many nodes.
    static constexpr std::uint64_t least_announced = 24;

    struct Bound {
        Value value;
        Word kind;  // 0 if nothing is known
    };

    struct Window {
        Value alpha;
        Value beta;

        bool is_settled_by(const Bound& bound) const {
            return bound.kind == exact || (bound.kind == at_least && bound.value >= beta) ||
                   (bound.kind == at_most && bound.value <= alpha);
        }
    };

    static Window widest() { return {.alpha = Valuation::lowest(), .beta = Valuation::highest()}; }

    /// Reads the moves of one position. The table is asked about a whole batch before any of it is
    /// searched, which hides the memory's latency and finds the cheap cut-offs first.
    class Node final : public Moves {
    public:
        Node(AlphaBeta& search, const Key& its_key, Player its_mover,
             const Window& its_window)  // NOLINT(*-member-init)
            : Moves(search.budget_, search.batch_for(its_key.words)),
              key(its_key),
              mover(its_mover),
              window(its_window),
              search_(search) {}

        Bound bound() const {
            const bool upper = wants_more_ || best_ == Valuation::highest();
            return {.value = best_,
                    .kind = (sure_ == best_ ? at_least : 0) | (upper ? at_most : 0)};
        }

        const Key& key;
        Player mover;
        const Window& window;
        bool has_moves = false;

    private:
        struct Step {
            const Word* words;
            std::size_t length;
            Word hash;
            Edge edge;
            std::int64_t rank;

            Key key() const { return {{words, length}, hash}; }
        };

        bool take(std::span<const Word> batch) override {
            has_moves = true;
            const Word* const end = batch.data() + batch.size();
            for (const Word* at = batch.data(); wants_more_ && at != end;) {
                if (!Tag::is_tag(*at)) {
                    wants_more_ = enqueue({at++, 1}, {});
                } else if (is_run(*at)) {
                    wants_more_ = note_all(take_run(at));
                } else {
                    const Move move = take_move(at);
                    const Edge edge = Valuation::edge(move);
                    wants_more_ = move.parts.is_single()
                                      ? enqueue(move.parts.front(), edge)
                                      : offer_whole(edge, move.ending, move.parts);
                }
            }
            return wants_more_;
        }

        bool catch_up() override { return wants_more_ = wants_more_ && settle(); }

        [[gnu::always_inline]] bool note_all(const Run& run) {
            for (Word i = 0; i < run.count; ++i) {
                const Word first = run.first[0] + i * run.step[0];
                if (run.parts == 1
                        ? !enqueue({&first, 1}, {})
                        : !offer_whole({}, {},
                                       {std::array{first, run.first[1] + i * run.step[1]}})) {
                    return false;
                }
            }
            return true;
        }

        [[gnu::always_inline]] bool enqueue(Position next, const Edge& edge) {
            const Key next_key(next);
            search_.table(mover_after(edge)).prefetch(next_key);
            const bool can_wait = next.size() <= kept_.size() - words_kept_;
            steps_[waiting_++] = {can_wait ? &kept_[words_kept_] : next.data(), next.size(),
                                  next_key.hash, edge, 0};
            for (std::size_t i = 0; can_wait && i < next.size(); ++i) {
                kept_[words_kept_++] = next[i];
            }
            return (can_wait && waiting_ < most_steps) || settle();
        }

        /// For an ending, or a sum.
        [[gnu::noinline]] bool offer_whole(const Edge& edge, std::optional<Outcome> ending,
                                           Positions sum) {
            search_.budget_.tick();
            const Outcome next =
                ending ? (edge.again ? *ending : -*ending) : search_.sum_outcome_(sum);
            return offer(edge, {Valuation::final(Score(next)), exact});
        }

        /// Looks at the moves that wait. Returns false after a cut-off, or when giving up.
        [[gnu::noinline]] bool settle() {
            const std::size_t count = std::exchange(waiting_, 0);
            words_kept_ = 0;
            search_.budget_.tick(static_cast<std::int64_t>(count));
            std::size_t open = 0;
            for (Step& step : std::span(steps_).first(count)) {
                const Bound known = search_.look_up(step.key(), mover_after(step.edge));
                if (known.kind != exact &&
                    (known.kind == 0 || !window_after(step.edge).is_settled_by(known))) {
                    if (Step& place = steps_[open++]; &place != &step) {
                        place = step;
                    }
                } else if (!offer(step.edge, known)) {
                    return false;
                }
            }
            return open == 0 || search_steps(std::span(steps_).first(open));
        }

        /// The most promising first, and among equals in the order of the rules.
        [[gnu::always_inline]] bool search_steps(std::span<Step> steps) {
            const bool is_shared = search_.is_shared();
            if (search_.goes_the_other_way()) {
                std::ranges::reverse(steps);
            } else if (steps.size() > 1) {
                for (Step& step : steps) {
                    step.rank = search_.order_.bonus(kind_of(step)) + Valuation::promise(step.edge);
                }
            }
            const Step* best = nullptr;
            bool more = true;
            auto put_off = steps.end();
            for (auto next = steps.begin(); more && next != steps.end();) {
                if (next < put_off) {
                    if (const auto top = std::ranges::max_element(next, put_off, {}, &Step::rank);
                        top != next) {
                        Step chosen = std::move(*top);
                        std::move_backward(next, top, top + 1);
                        *next = std::move(chosen);
                    }
                    if (is_shared && next != steps.begin() && search_.team_.is_busy(next->hash)) {
                        std::rotate(next, next + 1, steps.end());
                        --put_off;
                        continue;
                    }
                }
                const Bound found =
                    search_.search(next->key(), mover_after(next->edge), window_after(next->edge));
                if (found.kind == 0) {
                    return false;
                }
                const Value before = std::max(sure_, window.alpha);
                more = offer(next->edge, found);
                best = sure_ > before ? &*next : best;
                ++next;
            }
            if (best != nullptr && best != steps.data() &&
                best->edge.again == steps[0].edge.again) {
                search_.order_.correct(kind_of(*best), kind_of(steps[0]),
                                       steps[0].rank - best->rank);
            }
            return more;
        }

        Player mover_after(const Edge& edge) const {
            return edge.again ? mover : search_.side_of(opponent(mover));
        }
        Word kind_of(const Step& step) const {
            return MoveOrder::kind_of(key.words, step.key().words, mover);
        }

        [[gnu::always_inline]] Window window_after(const Edge& edge) const {
            Value alpha = search_.valuation_.lower(edge, std::max(window.alpha, best_));
            Value beta = search_.valuation_.lower(edge, window.beta);
            if (!edge.again) {
                std::swap(alpha, beta);
            }
            return {.alpha = alpha, .beta = beta};
        }

        /// Returns false for a cut-off.
        [[gnu::always_inline]] bool offer(const Edge& edge, const Bound& next) {
            const Value value = search_.valuation_.lift(edge, next.value);
            best_ = std::max(best_, value);
            sure_ = (next.kind & (edge.again ? at_least : at_most)) != 0 ? std::max(sure_, value)
                                                                         : sure_;
            return sure_ < window.beta && sure_ < Valuation::highest();
        }

        AlphaBeta& search_;
        Value best_ = Valuation::lowest();  // no move so far is worth more, short of a cut-off
        Value sure_ = Valuation::lowest();  // some move so far is worth this much
        bool wants_more_ = true;
        std::size_t waiting_ = 0;
        std::size_t words_kept_ = 0;
        std::array<Word, 6 * most_steps> kept_;  // the positions of the steps
        std::array<Step, most_steps> steps_;
    };

    /// What this thread keeps for each depth of its line.
    struct Level {
        const Node* node = nullptr;
        std::uint64_t usual_work = 0;
    };

    Player side_of(Player mover) const { return rules_.traits().partizan ? mover : Player::left; }
    PositionTable& table(Player mover) const {
        return tables_.by_mover[static_cast<std::size_t>(mover)];
    }
    std::size_t batch_for(Position position) const {
        const std::size_t words =
            (position.size() == 1 ? 1 : position.size() + 1) + (rules_.traits().scoring ? 2 : 0);
        return std::min(most_steps * words, longest_batch);
    }
    /// Whether the options of the position that was entered last are worth announcing.
    bool is_shared() const {
        return team_.has_helpers() && levels_[line_.depth()].usual_work >= least_announced;
    }
    /// A very long game is filled in from its end, and threads do best to start at different
    /// corners.
    bool goes_the_other_way() const { return is_contrary_ && line_.length() >= line_.depth(); }

    [[gnu::always_inline]] Bound look_up(const Key& key, Player mover) const {
        const Word code = table(mover).find(key);
        return code == 0 ? Bound{}
                         : Bound{.value = valuation_.decode(code >> 2), .kind = code & exact};
    }

    bool is_settled(std::size_t depth) override {
        const Node& node = *levels_[depth].node;
        settled_ = look_up(node.key, node.mover);
        return node.window.is_settled_by(settled_);
    }

    /// Its kind is 0 if the search is giving up this position for now.
    [[gnu::always_inline]] Bound search(const Key& key, Player mover, const Window& window) {
        if (window.beta <= Valuation::lowest()) {
            return {.value = Valuation::lowest(), .kind = at_least};
        }
        if (window.alpha >= Valuation::highest()) {
            return {.value = Valuation::highest(), .kind = at_most};
        }
        Bound known = look_up(key, mover);
        if (window.is_settled_by(known)) {
            return known;
        }
        return expand(key, mover,
                      known.kind == 0 || table(mover).has_evicted() ? window : widest());
    }

    [[gnu::noinline]] Bound expand(const Key& key, Player mover, const Window& window) {
        const std::size_t depth = line_.depth();
        const std::uint64_t before = nodes_;
        if (is_cut_ = !count(depth, 16 * key.words.size()); is_cut_ || !line_.enter()) {
            return {};
        }
        lookout_.pass(rules_, key.words, line_.length());
        const bool announces = team_.has_helpers() && levels_[depth].usual_work >= least_announced;
        if (announces) {
            team_.set_busy(key.hash, true);
        }
        Node node(*this, key, mover, window);
        levels_[depth].node = &node;
        rules_.moves(key.words, mover, node);
        node.flush();
        if (announces) {
            team_.set_busy(key.hash, false);
        }
        if (!line_.leave(key.words, mover) || is_cut_) {
            is_cut_ = is_cut_ && !resumes_at(depth);
            return is_cut_ || line_.is_unwinding() ? Bound{} : settled_;
        }
        const Bound result = node.has_moves
                                 ? node.bound()
                                 : Bound{Valuation::final(rules_.result(key.words, mover)), exact};
        std::uint64_t& usual = levels_[depth].usual_work;
        usual = std::max(nodes_ - before, usual - usual / 8);
        if (result.kind == exact || !team_.has_helpers() || look_up(key, mover).kind != exact) {
            table(mover).store(key, valuation_.encode(result.value) << 2 | result.kind,
                               depth == 0 ? PositionTable::most_work : nodes_ - before);
        }
        return result;
    }

    MinimaxTables<Valuation>& tables_;
    Valuation& valuation_;
    Rules& rules_;
    Lookout& lookout_;
    Minimax::SumOutcome sum_outcome_;
    LongLine line_;
    std::array<Level, LongLine::usual_depth + 2> levels_;
    std::uint64_t first_node_ = 0;  // of this question
    bool is_contrary_ = false;
    bool is_cut_ = false;  // it is returning to a position that another thread has settled
    Bound settled_{};      // of the position that a cut returns to
    MoveOrder order_;
};

}  // namespace bouton
