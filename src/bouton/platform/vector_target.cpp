#include "bouton/platform/vector_target.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>

namespace bouton {

std::vector<VectorTarget> supported_vector_targets() {
    std::vector targets{VectorTarget::scalar, VectorTarget::baseline};
#ifdef __x86_64__
    if (!(__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") &&
          __builtin_cpu_supports("aes"))) {
        return targets;
    }
    targets.push_back(VectorTarget::sse4);
    if (!(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
          __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma"))) {
        return targets;
    }
    targets.push_back(VectorTarget::avx2);
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw")) {
        targets.push_back(VectorTarget::avx512);
    }
#endif
    return targets;
}

VectorTarget best_vector_target() {
    const VectorTarget widest = supported_vector_targets().back();
    if (const char* const named = std::getenv("BOUTON_VECTORS")) {
        constexpr std::array<std::string_view, 5> names{"scalar", "baseline", "sse4", "avx2",
                                                        "avx512"};
        if (const auto found = std::ranges::find(names, named); found != names.end()) {
            return std::min(widest, static_cast<VectorTarget>(found - names.begin()));
        }
    }
#ifdef __x86_64__
    // Highway only emulates vectors at the baseline here, and the twin is faster than that.
    return widest == VectorTarget::baseline ? VectorTarget::scalar : widest;
#else
    return widest;
#endif
}

}  // namespace bouton
