// How far the table and a look for wins at once settle the moves of a position, with no search.
#pragma once

#include "bouton/search/minimax/minimax_table.hpp"

namespace bouton {

template <class Valuation>
class Standing final : private Moves {
public:
    using Table = MinimaxTable<Valuation>;

    Standing(Table& table, Rules& rules, Budget& budget, Position position, Player mover,
             const typename Table::Window& window)
        : Moves(budget, 256), table_(table), rules_(rules), mover_(mover), window_(window) {
        rules.moves(position, mover, *this);
        flush();
    }

    /// It stops at so many moves.
    static constexpr std::size_t most_moves = 1 << 12;

    std::size_t moves = 0;
    std::size_t open = 0;  ///< The moves that need a search, in this window.
    typename Table::Value sure = Valuation::lowest();  ///< Some move is worth so much.

private:
    bool take(std::span<const Word> batch) override {
        visit_each(batch, [&](const Move& move) {
            if (move.parts.is_single()) {
                table_.of(move.again ? mover_ : table_.side_of(opponent(mover_)))
                    .prefetch(move.parts.front());
            }
            return true;
        });
        return visit_each(batch, [&](const Move& move) {
            const auto edge = Valuation::edge(move);
            const typename Table::Bound next = after(move, edge);
            if (edge.again ? next.is_at_least() : next.is_at_most()) {
                sure = std::max(sure, table_.valuation.lift(edge, next.value));
            }
            open += table_.window_after(edge, window_.alpha, window_.beta).is_settled_by(next) ? 0U
                                                                                               : 1U;
            return ++moves < most_moves;
        });
    }

    typename Table::Bound after(const Move& move, const typename Table::Edge& edge) {
        if (!move.parts.is_single()) {
            return move.ending ? Table::after_ending(edge, *move.ending) : typename Table::Bound{};
        }
        const Player next = table_.mover_after(mover_, edge);
        return rules_.traits().endings && rules_.wins_at_once(move.parts.front(), next)
                   ? table_.won_at_once()
                   : table_.look_up(move.parts.front(), next);
    }

    Table& table_;
    Rules& rules_;
    Player mover_;
    const typename Table::Window& window_;
};

}  // namespace bouton
