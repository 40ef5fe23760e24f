// The plain search for the outcome once more, with the last move of each position tried first.
//
// Where the plain search is lost in an endless line, this one is likely not to be. It can hold a
// far larger proof than a sweep of FairSearch can, and it keeps its table from one probe to the
// next.
#pragma once

#include <cstdint>
#include <memory>

#include "bouton/base/budget.hpp"
#include "bouton/search/cycles/arena.hpp"

namespace bouton {

class ContrarySearch {
public:
    /// It finds nothing in a game with scores.
    ContrarySearch(const Arena& arena, Budget& budget);
    ~ContrarySearch();

    /// Gives up after so many small positions, or at a cycle or a fault.
    void probe(Key position, Player mover, std::int64_t positions);
    /// A win or a loss that it has met, or else a draw.
    Outcome known(Key position, Player mover) const;
    std::uint64_t stored() const;

private:
    struct Engine;
    std::unique_ptr<Engine> engine_;
};

}  // namespace bouton
