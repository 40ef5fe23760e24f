// Solves a graph whose edges do not fit in the memory that it is allowed.
//
// Rules have no un-moves, so sweep k looks at the options of every open vertex, and decides those
// that end in k plies. It reads only codes of fewer plies, which no thread is changing. The rules
// are asked only for the blocks that are not kept. The live options get fewer with each sweep, so
// more and more blocks are kept, until there is room to work back.
//
// The allowance is what the positions leave of 12 bytes each, or what is cheap. A deep game would
// take a sweep for each ply, so the allowance doubles whenever sweeping has not paid. The time is
// thus within a logarithmic factor of the size of the graph, unless the memory limit forbids that.
#pragma once

#include "bouton/search/cycles/game_graph.hpp"

namespace bouton::cycles {

/// Requires a graph that is all packed, with no blocks. `longest` is the most plies of any
/// code so far. It throws what the rules throw.
void solve_by_sweeps(GameGraph& graph, Crew& crew, std::uint64_t longest);

}  // namespace bouton::cycles
