// What the searches for nimbers and for winners have in common, on each thread.
#pragma once

#include "bouton/platform/deep_stack.hpp"
#include "bouton/search/sums/piece.hpp"
#include "bouton/search/tables/position_table.hpp"
#include "bouton/search/tables/searcher.hpp"

namespace bouton::sums {

/// `cut`: the thread is on its way back to a node that another has settled.
enum class Reply : std::uint8_t { no, yes, cut };

class PieceSearcher : public Searcher {
public:
    PieceSearcher(const Kinds& kinds, ThreadTeam& team, Budget& budget, PositionTable& table)
        : Searcher(team, budget), kinds_(kinds), table_(table) {}

protected:
    Rules& rules_of(Word head) const { return *kinds_[Head::kind(head)]; }

    void list_moves(const Word* piece, Player mover, std::size_t depth, AllMoves& out) const {
        if (depth > deepest_endless_line && rules_of(*piece).traits().may_not_end) {
            throw TooDeep();
        }
        rules_of(*piece).moves(position_of(piece), mover, out);
    }

    /// Appends the pieces of what a move in a piece with this head leaves.
    void split(Word head, Positions parts, Words& out) const {
        Pieces pieces(out, Head::kind(head));
        for (const Position part : parts) {
            pace(part);
            rules_of(head).split(part, pieces);
        }
    }

    /// Call it for each move that is weighed. On a long position, one node can take seconds.
    void pace(Position position) const {
        if (position.size() > 17) [[unlikely]] {
            budget_.poll();
        }
    }

    /// Runs `work` one level deeper. If the node is `large`, the team is told of it.
    template <class Work>
    Reply descend(std::uint64_t hash, bool large, Work work) {
        const bool tells = large && team_.has_helpers();
        if (tells) {
            team_.set_busy(hash, true);
        }
        const Reply reply = stack_.nested(work);
        if (tells) {
            team_.set_busy(hash, false);
        }
        return reply;
    }

    const Kinds& kinds_;
    PositionTable& table_;

private:
    DeepStack stack_{budget_};
};

}  // namespace bouton::sums
