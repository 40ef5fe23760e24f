// What the machine, or the container around this process, has to offer.
#pragma once

#include <cstdint>

namespace bouton {

/// The cores that this process may run on; at least 1.
unsigned usable_cores();

/// The least of the free memory, the control group's limit and the process's own limits, in bytes.
std::uint64_t usable_memory();

}  // namespace bouton
