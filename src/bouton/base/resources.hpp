// What the machine, or the container around this process, has to offer.
#pragma once

#include <cstdint>
#include <string>

namespace bouton {

/// The tightest CPU quota of our control group or one above it, in cores and rounded up.
std::uint64_t cores_allowed_by_groups(const std::string& root = "");

/// The cores that this process may run on, or that quota if it is less; at least 1.
unsigned usable_cores();

/// The least that our control group or one above it has left, in either version's layout.
std::uint64_t memory_left_in_groups(const std::string& root = "");

/// The least of that, the free memory and the process's own limits, in bytes.
std::uint64_t usable_memory();

}  // namespace bouton
