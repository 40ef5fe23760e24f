// Shows a reader why a sum of heaps is won or lost, from the Grundy values of the heaps.
#pragma once

#include <string>
#include <vector>

#include "bouton/heaps/heap_theorem.hpp"

namespace bouton {

/// They show no more than `most` heaps or moves.
std::vector<std::string> heap_lesson(Game& game, HeapTheorem& theorem, const State& state,
                                     std::size_t most);
std::vector<std::string> misere_heap_lesson(Game& game, HeapTheorem& theorem, const State& state,
                                            std::size_t most);

}  // namespace bouton
