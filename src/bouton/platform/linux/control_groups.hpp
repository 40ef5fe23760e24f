// What the container around this process allows. `root` is for tests.
#pragma once

#include <cstdint>
#include <string>

namespace bouton {

/// The tightest CPU quota of our control group or one above it, in cores and rounded up.
std::uint64_t cores_allowed_by_groups(const std::string& root = "");

/// The least that our control group or one above it has left, in either version's layout.
std::uint64_t memory_left_in_groups(const std::string& root = "");

}  // namespace bouton
