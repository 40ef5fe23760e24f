// Finds every position that can be reached, level by level, and the code of each end.
//
// The threads list moves and look them up. The leader alone then numbers the new positions, in an
// order that does not depend on the threads. While memory is cheap, or the game deep, every edge is
// kept. After that none is, and the positions that have been listed are packed whenever they have
// grown by an eighth.
#pragma once

#include "bouton/search/cycles/game_graph.hpp"
#include "bouton/search/cycles/retrograde/listing.hpp"

namespace bouton::cycles {

class Exploration {
public:
    /// A position that has a result already is an end. Threads call it at once. It may be empty.
    using Known = std::function<std::optional<Finish>(Position, Player)>;

    /// Requires an empty graph.
    Exploration(GameGraph& graph, Crew& crew, Lookout& lookout, Known known);

    /// Leaves either every block kept, or no block and every position packed. Returns false if the
    /// rules gave up. The positions that were not listed then count as drawn.
    bool run(const Key& root);

    /// How many levels are whole.
    std::uint64_t levels() const { return levels_; }
    /// The vertex after the last of each of those, if nothing is packed.
    std::span<const Vertex> level_ends() const { return level_ends_; }
    /// Of the longest game that ends in a vertex with a code.
    std::uint64_t longest() const { return Code::finish(largest_code_).plies; }

private:
    struct Share {
        explicit Share(Budget& budget) : listing(budget) {}

        Listing listing;
        bool gave_up = false;
    };

    void list(Share& share, Vertex first, Vertex last, const Worker& worker);
    bool enter(Share& share);
    void close(Word code, std::span<const Query> options, bool can_draw);
    bool list_some(Vertex level_end);
    void take_stock();

    GameGraph& graph_;
    Solution& solution_;
    Crew& crew_;
    Lookout& lookout_;
    Known known_;
    std::deque<Share> shares_;
    Vertex listed_ = 0;
    std::uint64_t moves_ = 0;
    std::uint64_t next_stock_ = 0;  // in positions and moves
    Vertex share_size_ = 16;
    BudgetVector<Vertex> block_;  // the one that is being written
    std::uint64_t levels_ = 0;
    BudgetVector<Vertex> level_ends_;
    Word largest_code_ = Code::open;
};

}  // namespace bouton::cycles
