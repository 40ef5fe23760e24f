// The values of a game that is another but for the numbering of its heaps.
#pragma once

#include "bouton/heaps/nim_sequence.hpp"

namespace bouton {

/// G(n) is 0 up to `shift`, and from there the value of n - shift in `plain`, which must outlive
/// the result.
Recurrence shifted(NimSequence& plain, std::uint64_t shift);

}  // namespace bouton
