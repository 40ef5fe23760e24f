// The inner loop of a Grundy search on heaps: marks the values of a run of options.
#pragma once

#include "bouton/game/moves.hpp"

namespace bouton {

/// Marks up to `most` moves from the front of the run, and takes them off it. It stops before one
/// with a part that has no value in the table. Returns how many it took.
std::uint64_t mark_run(const Marking& marking, Run& run, std::uint64_t most);

}  // namespace bouton
