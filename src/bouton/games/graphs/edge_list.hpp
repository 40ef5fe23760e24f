// Reads a graph that is written as its edges.
//
// Invariant: two bare numbers are an edge only if brackets, commas or lines set them apart as a
// pair. So weights, counts, and the rows of a matrix or of adjacency lists are refused.
#pragma once

#include <string_view>

#include "bouton/games/graphs/marked_graph.hpp"

namespace bouton::graphs {

/// `text` is ASCII wherever it is valid, and has no comments. Throws InputError.
MarkedGraph read_edge_list(std::string_view text);

}  // namespace bouton::graphs
