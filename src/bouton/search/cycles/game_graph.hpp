// The graph of a game with cycles, with those of its edges that there is room for.
//
// A vertex is won in k + 1 plies if its fastest lost option takes k, and lost in k + 1 if all its
// options are won and the slowest takes k. Working back from the ends in order of k decides every
// vertex that is won or lost. Whatever is left is a draw: neither player can force an end.
//
// Invariant: every vertex that ends within `ply` plies has its code. A vertex is *live* unless it
// ends in fewer. An open vertex has live options, and the others no longer matter to it.
#pragma once

#include "bouton/search/cycles/retrograde/solution.hpp"

namespace bouton::cycles {

/// For each open vertex of a range in turn, the number of its live options and then those. A move
/// that draws at once counts as one to the vertex itself. It is empty if it is not kept.
class Block {
public:
    Block() = default;
    Block(Budget& budget, std::span<const Vertex> words)
        : pages_(words.empty() ? Pages()
                               : Pages(budget, words.size_bytes(), Pages::Access::streaming)),
          size_(words.size()) {
        std::ranges::copy(words, pages_.as<Vertex>());
    }

    std::span<Vertex> words() const { return {pages_.as<Vertex>(), size_}; }
    std::size_t bytes() const { return pages_.size(); }
    /// It keeps its room.
    void cut_to(std::size_t size) { size_ = size; }

private:
    Pages pages_;
    std::size_t size_ = 0;
};

struct GameGraph {
    static constexpr std::uint64_t all_bytes = ~std::uint64_t{0};

    GameGraph(Budget& its_budget, std::uint64_t its_cheap_bytes)
        : budget(its_budget),
          cheap_bytes(its_cheap_bytes),
          solution(its_budget),
          blocks(&its_budget) {}

    /// The first vertex of a block, and the one after its last.
    std::pair<Vertex, Vertex> range_of(std::size_t block) const {
        const std::size_t end = std::min<std::size_t>((block + 1) * block_size, solution.size());
        return {static_cast<Vertex>(block * block_size), static_cast<Vertex>(end)};
    }

    /// What work_back() needs besides the blocks, if they have so many words and that many
    /// vertices are live.
    std::uint64_t bytes_to_work_back(std::uint64_t words, std::uint64_t live) const {
        return sizeof(Vertex) * (words + 3 * live) + solution.size() / 4;
    }
    /// Decides the rest by turning the edges round, in O(vertices + edges). Requires every block to
    /// be kept. It throws LimitError if they have 2^32 edges.
    void work_back();

    Budget& budget;
    std::uint64_t
        cheap_bytes;  ///< Up to this much memory is not worth saving. It may be all_bytes.
    Solution solution;
    std::size_t block_size = 1024;  ///< In vertices.
    BudgetVector<Block> blocks;
    std::uint64_t ply = 0;
};

}  // namespace bouton::cycles
