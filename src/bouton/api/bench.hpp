// A fixed workload for the searches. Its count of positions is the same on every run and machine,
// so a change that keeps the count has not changed what the searches do.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "bouton/base/limits.hpp"

namespace bouton {

struct BenchResult {
    std::string workload;
    std::string answer;
    std::uint64_t positions = 0;
    std::chrono::microseconds time{};
};

/// The limits are for the whole of it. Throws LimitError or Interrupted.
std::vector<BenchResult> bench(const Limits& limits = {});

}  // namespace bouton
