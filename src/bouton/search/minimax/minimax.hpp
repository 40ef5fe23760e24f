// Minimax with alpha-beta pruning and an exact table, for any valuation (see valuations.hpp).
//
// search(node, alpha, beta) returns an Estimate, which is always true as far as it goes. It is
// exact unless it shows that the value is at most alpha, or at least beta.
//
// A node that the table has an estimate for, but not a good enough one, is searched with the widest
// window and so becomes exact. No node is therefore finished more than twice, however bad the move
// order is, and pruning can never cost more than twice plain minimax.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "bouton/base/budget.hpp"
#include "bouton/search/tables/code_table.hpp"
#include "bouton/game/rules.hpp"
#include "bouton/search/minimax/descent.hpp"
#include "bouton/search/cycles/lookout.hpp"
#include "bouton/search/minimax/move_order.hpp"
#include "bouton/search/node.hpp"

namespace bouton {

template <Ruleset Rules, class Valuation>
class Negamax {
public:
    using Value = typename Valuation::Value;
    /// What a sum is worth to the player who moves in it.
    using SumValue = std::function<Value(std::span<const Key>)>;

    /// `sum_value` is needed only if a move may leave a sum.
    Negamax(Rules& rules, Budget& budget, Lookout& lookout, Valuation valuation = {},
            SumValue sum_value = {})
        : rules_(rules),
          budget_(budget),
          lookout_(lookout),
          valuation_(std::move(valuation)),
          sum_value_(std::move(sum_value)),
          coding_(rules.traits()),
          table_(budget),
          descent_(budget) {}

    /// The exact value for `mover`. Throws Cycle if it cannot be settled without following one.
    Value value(Key position, Player mover) {
        const Node root = coding_.node(position, mover);
        descent_.run(root, [&](Node node) { search(node, widest()); });
        return decode(table_.find(root)).value;
    }

    /// The exact value, if the table has it.
    std::optional<Value> known(Key position, Player mover) const {
        const Estimate found = look_up(coding_.node(position, mover));
        return widest().is_settled_by(found) ? std::optional(found.value) : std::nullopt;
    }

    std::uint64_t stored() const { return table_.size(); }

private:
    using Edge = typename Valuation::Edge;

    // The low two bits of a table code.
    static constexpr std::uint64_t at_least = 1;
    static constexpr std::uint64_t at_most = 2;
    static constexpr std::uint64_t exact = at_least | at_most;
    static constexpr std::size_t batch = 32;

    struct Estimate {
        Value value;
        std::uint64_t kind;  // 0 if nothing is known
    };

    struct Window {
        Value alpha;
        Value beta;

        bool is_settled_by(const Estimate& estimate) const {
            return estimate.kind == exact ||
                   (estimate.kind == at_least && estimate.value >= beta) ||
                   (estimate.kind == at_most && estimate.value <= alpha);
        }
    };

    static Window widest() { return {.alpha = Valuation::lowest(), .beta = Valuation::highest()}; }

    /// Gathers the moves of one node in batches. The table is asked about a whole batch before any
    /// of it is searched, which hides the memory's latency and finds the cheap cut-offs first.
    class Options {
    public:
        Options(Negamax& search, Node node, Window window)
            : search_(search),
              node_(node),
              mover_(search.coding_.mover(node)),
              window_(std::move(window)) {}

        bool operator()(Key next) {
            return add(search_.coding_.node(next, opponent(mover_)), Edge{});
        }

        [[gnu::always_inline]] bool operator()(const Move& move) {
            const Edge edge = Valuation::edge(move);
            if (!move.ending && move.parts.size() == 1) {
                const Player next = move.again ? mover_ : opponent(mover_);
                return add(search_.coding_.node(move.parts[0], next), edge);
            }
            search_.budget_.tick();
            any_ = true;
            return offer(move.ending ? Valuation::ending(edge, *move.ending)
                                     : Valuation::lift(edge, search_.sum_value_(move.parts)),
                         true);
        }

        /// Looks at the moves that wait. Returns false after a cut-off, or when unwinding.
        [[gnu::noinline]] bool settle() {
            const std::size_t count = std::exchange(waiting_, 0);
            search_.budget_.tick(static_cast<std::int64_t>(count));
            std::size_t open = 0;
            for (std::size_t i = 0; i < count; ++i) {
                const Estimate known = search_.look_up(steps_[i].node);
                if (known.kind != exact &&
                    (known.kind == 0 || !window_after(steps_[i].edge).is_settled_by(known))) {
                    steps_[open++] = steps_[i];
                } else if (!offer(steps_[i].edge, known)) {
                    return false;
                }
            }
            return open == 0 || search_steps(std::span(steps_).first(open));
        }

        bool any() const { return any_; }

        Estimate estimate(bool all_seen) const {
            const bool lower = sure_ == best_;
            const bool upper = all_seen || best_ == Valuation::highest();
            return {.value = best_, .kind = (lower ? at_least : 0) | (upper ? at_most : 0)};
        }

    private:
        struct Step {
            Node node;
            [[no_unique_address]] Edge edge;
            std::int64_t rank;
        };

        [[gnu::always_inline]] bool add(Node node, const Edge& edge) {
            any_ = true;
            search_.table_.prefetch(node);
            steps_[waiting_++] = {.node = node, .edge = edge};
            return waiting_ < batch || settle();
        }

        /// The most promising first, and among equals in the order of the rules.
        [[gnu::always_inline]] bool search_steps(std::span<Step> steps) {
            for (Step& step : steps) {
                step.rank = search_.order_.bonus(step.node - node_);
                if constexpr (requires { Valuation::promise(step.edge); }) {
                    step.rank += Valuation::promise(step.edge);
                }
            }
            const Step* best = nullptr;
            bool more = true;
            for (auto next = steps.begin(); more && next != steps.end(); ++next) {
                const auto top = std::ranges::max_element(next, steps.end(), {}, &Step::rank);
                Step chosen = std::move(*top);
                std::move_backward(next, top, top + 1);
                *next = std::move(chosen);
                const Estimate found = search_.search(next->node, window_after(next->edge));
                if (found.kind == 0) {
                    return false;
                }
                const Value before = std::max(sure_, window_.alpha);
                more = offer(next->edge, found);
                best = sure_ > before ? &*next : best;
            }
            if (best != nullptr && best != steps.data() &&
                Valuation::keeps_turn(best->edge) == Valuation::keeps_turn(steps[0].edge)) {
                search_.order_.correct(best->node - node_, steps[0].node - node_,
                                       steps[0].rank - best->rank);
            }
            return more;
        }

        Window window_after(const Edge& edge) const {
            Value alpha = Valuation::lower(edge, std::max(window_.alpha, best_));
            Value beta = Valuation::lower(edge, window_.beta);
            if (!Valuation::keeps_turn(edge)) {
                std::swap(alpha, beta);
            }
            return {.alpha = alpha, .beta = beta};
        }

        bool offer(const Edge& edge, const Estimate& next) {
            const std::uint64_t assuring = Valuation::keeps_turn(edge) ? at_least : at_most;
            return offer(Valuation::lift(edge, next.value), (next.kind & assuring) != 0);
        }

        /// `assured` says that the move is worth at least `value`. Returns false for a cut-off.
        bool offer(const Value& value, bool assured) {
            best_ = std::max(best_, value);
            sure_ = assured ? std::max(sure_, value) : sure_;
            return sure_ < window_.beta && sure_ < Valuation::highest();
        }

        Negamax& search_;
        Node node_;
        Player mover_;
        Window window_;
        Value best_ = Valuation::lowest();  // no move so far is worth more, short of a cut-off
        Value sure_ = Valuation::lowest();  // some move so far is worth this much
        bool any_ = false;
        std::size_t waiting_ = 0;
        std::array<Step, batch> steps_;
    };

    Estimate decode(std::uint64_t code) const {
        return {.value = valuation_.decode(code >> 2), .kind = code & exact};
    }

    [[gnu::always_inline]] Estimate look_up(Node node) const {
        const std::uint64_t code = table_.find(node);
        return code == 0 ? Estimate{} : decode(code);
    }

    /// Its kind is 0 if the descent is unwinding.
    Estimate search(Node node, const Window& window) {
        if (window.beta <= Valuation::lowest()) {
            return {.value = Valuation::lowest(), .kind = at_least};
        }
        if (window.alpha >= Valuation::highest()) {
            return {.value = Valuation::highest(), .kind = at_most};
        }
        Estimate known = look_up(node);
        if (window.is_settled_by(known)) {
            return known;
        }
        return expand(node, known.kind == 0 ? window : widest());
    }

    [[gnu::noinline]] Estimate expand(Node node, const Window& window) {
        if (!descent_.enter()) {
            return {};
        }
        budget_.count_positions();
        const Key position = coding_.position(node);
        const Player mover = coding_.mover(node);
        if (lookout_.is_due()) [[unlikely]] {
            lookout_.look(position, descent_.length());
        }
        Options options(*this, node, window);
        const bool all_seen = rules_.moves(position, mover, options) && options.settle();
        if (!descent_.leave(node)) {
            return {};
        }
        const Estimate result =
            options.any()
                ? options.estimate(all_seen)
                : Estimate{.value = Valuation::stuck(result_when_stuck(rules_, position, mover)),
                           .kind = exact};
        table_.set(node, valuation_.encode(result.value) << 2 | result.kind);
        return result;
    }

    Rules& rules_;
    Budget& budget_;
    Lookout& lookout_;
    Valuation valuation_;
    SumValue sum_value_;
    NodeCoding coding_;
    CodeTable table_;
    Descent descent_;
    MoveOrder order_;
};

}  // namespace bouton
