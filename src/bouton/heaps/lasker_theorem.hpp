// Values and moves in Lasker's Nim, where a move takes any number of stones or splits a heap in
// two.
//
// Theorem (Sprague, 1935): G(n) is n, except that 4k + 3 and 4k + 4 exchange their values.
#pragma once

#include <memory>

#include "bouton/heaps/heap_theorem.hpp"

namespace bouton {

std::unique_ptr<HeapTheorem> lasker_theorem();

}  // namespace bouton
