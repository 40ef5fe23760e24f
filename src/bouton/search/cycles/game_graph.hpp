// Retrograde analysis of an explicit graph of play, which may have cycles.
//
// A vertex is won in k + 1 plies if its fastest lost successor takes k, and lost in k + 1 if all
// its successors are won and the slowest takes k. Working back from the ends in order of k decides
// every vertex that is won or lost. Whatever is left is a draw: neither player can force an end.
#pragma once

#include <cstdint>

#include "bouton/base/budget.hpp"
#include "bouton/game/solver.hpp"

namespace bouton {

class GameGraph {
public:
    using Vertex = std::uint32_t;

    explicit GameGraph(Budget& budget);

    /// Describe the vertices in turn, from 0: add the successors of each, and then close it.
    /// A successor may be added twice, and need not have been described yet.
    void add_successor(Vertex successor) { successors_.push_back(successor); }
    bool has_successors() const { return successors_.size() > first_successor_.back(); }
    void close_vertex() { first_successor_.push_back(successors_.size()); }
    /// Closes a vertex without successors, whose result is given.
    void close_vertex(Finish known);

    /// The result of each vertex for its mover. O(vertices + edges), and 8 bytes an edge.
    BudgetVector<Finish> solve() &&;

private:
    struct Seed {
        Vertex vertex;
        Finish finish;
    };

    Budget& budget_;
    BudgetVector<Vertex> successors_;
    BudgetVector<std::uint64_t> first_successor_;
    BudgetVector<Seed> seeds_;
};

}  // namespace bouton
