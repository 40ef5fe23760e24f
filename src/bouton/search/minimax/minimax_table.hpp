// What the threads of one Minimax have in common: the bounds that they have found.
#pragma once

#include "bouton/search/minimax/valuations.hpp"
#include "bouton/search/tables/position_table.hpp"

namespace bouton {

/// It is always true as far as it goes.
template <class Value>
struct Bound {
    // The low two bits of a table code.
    static constexpr Word at_least = 1;
    static constexpr Word at_most = 2;
    static constexpr Word exact = at_least | at_most;

    Value value;
    Word kind;  ///< 0 if nothing is known.

    bool is_at_least() const { return (kind & at_least) != 0; }
    bool is_at_most() const { return (kind & at_most) != 0; }
};

template <class Value>
struct Window {
    Value alpha;
    Value beta;

    bool is_settled_by(const Bound<Value>& bound) const {
        return bound.kind == bound.exact || (bound.kind == bound.at_least && bound.value >= beta) ||
               (bound.kind == bound.at_most && bound.value <= alpha);
    }
};

template <class Valuation>
class MinimaxTable {
public:
    using Value = typename Valuation::Value;
    using Edge = typename Valuation::Edge;
    using Bound = bouton::Bound<Value>;
    using Window = bouton::Window<Value>;

    MinimaxTable(const Traits& traits, Goal goal, Budget& budget)
        : team(budget),
          by_mover{PositionTable(budget, team, most_refills),
                   PositionTable(budget, team, most_refills)},
          valuation(goal, budget),
          is_partizan_(traits.partizan) {}

    static Window widest() { return {.alpha = Valuation::lowest(), .beta = Valuation::highest()}; }
    /// Of the position after a move that ends the game, with this outcome for its mover.
    static Bound after_ending(const Edge& edge, Outcome ending) {
        return {Valuation::final(Score(edge.again ? ending : -ending)), Bound::exact};
    }
    /// Of a position whose mover has such a move that wins.
    Bound won_at_once() const { return {valuation.lift({}, Valuation::lowest()), Bound::exact}; }

    static ScoreRange range_of(const Bound& bound) {
        const Score score = Valuation::verdict(bound.value).score;
        return {.least = bound.is_at_least() ? score : Score(Outcome::loss),
                .most = bound.is_at_most() ? score : Score(Outcome::win)};
    }

    /// In an impartial game it is always Left's turn.
    Player side_of(Player mover) const { return is_partizan_ ? mover : Player::left; }
    Player mover_after(Player mover, const Edge& edge) const {
        return edge.again ? mover : side_of(opponent(mover));
    }
    [[gnu::always_inline]] Window window_after(const Edge& edge, const Value& alpha,
                                               const Value& beta) const {
        Window next{.alpha = valuation.lower(edge, alpha), .beta = valuation.lower(edge, beta)};
        if (!edge.again) {
            std::swap(next.alpha, next.beta);
        }
        return next;
    }

    PositionTable& of(Player mover) { return by_mover[static_cast<std::size_t>(mover)]; }
    [[gnu::always_inline]] Bound bound_of(Word code) const {
        return code == 0 ? Bound{}
                         : Bound{.value = valuation.decode(code >> 2), .kind = code & Bound::exact};
    }
    Word code_of(const Bound& bound) { return valuation.encode(bound.value) << 2 | bound.kind; }
    [[gnu::always_inline]] Bound look_up(const PositionTable::Key& key, Player mover) const {
        return bound_of(by_mover[static_cast<std::size_t>(mover)].find(key));
    }
    void store(const PositionTable::Key& key, Player mover, const Bound& bound,
               std::uint64_t work) {
        of(mover).store(key, code_of(bound), work);
    }

    ThreadTeam team;
    std::array<PositionTable, 2> by_mover;
    Valuation valuation;
    std::atomic<bool> is_narrow = false;  ///< Windows are not to be widened.
    std::atomic<bool> is_large = false;   ///< It has outgrown the processor's cache.

private:
    /// A search that has lost its table so many times over is most unlikely ever to end.
    static constexpr std::uint64_t most_refills = 2000;

    bool is_partizan_;
};

}  // namespace bouton
