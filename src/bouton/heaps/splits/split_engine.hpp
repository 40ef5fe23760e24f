// The engine for games that may split a heap in two, such as the octal games.
#pragma once

#include "bouton/heaps/engine.hpp"
#include "bouton/platform/vector_target.hpp"

namespace bouton {

/// Requires rules whose most_heaps() is 2. The values depend on neither the target nor the threads.
std::unique_ptr<Engine> split_engine(const TakeAndBreak& rules, ValueArray& values, Budget& budget,
                                     VectorTarget target = best_vector_target());

}  // namespace bouton
