// Where the grammar starts: the numbers, lists and loops that the variables give at once.
#pragma once

#include "bouton/patterns/guess/grammar/loops.hpp"

namespace bouton::guessing {

struct Seeds {
    std::vector<Atom> atoms;
    std::vector<List> lists;
    std::vector<LoopPlan> loops;
};

/// The data and the words have to outlive the seeds.
Seeds seeds_of(const Data& data, const Vocabulary& words);

/// For a table that is a grid, or a list of pairs: its rows, columns, cells and edges.
void add_grid_seeds(const Data& data, std::size_t table, const Vocabulary& words, Seeds& seeds);

/// For a table whose rows start with two different vertices, counted from 1. Any other gives none.
/// The seeds so far have to hold the variables that are lists, which may be weights.
void add_graph_seeds(const Data& data, std::size_t table, const Vocabulary& words, Seeds& seeds);

}  // namespace bouton::guessing
