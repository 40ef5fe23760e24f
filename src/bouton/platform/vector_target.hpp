// Run-time choice among the instruction sets that Highway compiles a kernel for.
//
// Highway's own dispatch lives in its shared library, and version 1.0.3 of that calibrates a timer
// for 5 ms whenever it is loaded. So only its headers are used, and the choice is made here.
#pragma once

#include <cstdint>
#include <vector>

// Include this before Highway. The kernels need vectors whose length is known when compiling.
// The bits below HWY_AVX3 are its successors, which are never chosen.
#define HWY_DISABLED_TARGETS \
    (HWY_SSSE3 | (HWY_AVX3 - 1) | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#ifndef __x86_64__
#define HWY_COMPILE_ONLY_STATIC
#endif
// Its debugging checks call into its library.
#define HWY_IS_DEBUG_BUILD 0

// For a plain loop that the compiler vectorises well by itself. Clang 19 fails to link its clones.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__) && \
    !defined(__clang__)
#define BOUTON_WIDE __attribute__((target_clones("avx2", "default"), optimize("tree-vectorize")))
#else
#define BOUTON_WIDE
#endif

namespace bouton {

enum class VectorTarget : std::uint8_t {
    scalar,    ///< The kernel's plain twin.
    baseline,  ///< What the compiler may assume anyway, such as NEON on 64-bit Arm.
    sse4,
    avx2,
    avx512,
};

/// Those that this processor runs, from the slowest to the fastest.
std::vector<VectorTarget> supported_vector_targets();

/// The fastest, or the one that BOUTON_VECTORS names if that is slower.
VectorTarget best_vector_target();

/// Picks a kernel's version. Null versions were not compiled, so the baseline stands in.
template <class Function>
Function version_for(VectorTarget target, Function scalar, Function baseline, Function sse4,
                     Function avx2, Function avx512) {
    switch (target) {
        case VectorTarget::scalar: return scalar;
        case VectorTarget::baseline: return baseline;
        case VectorTarget::sse4: return sse4 != nullptr ? sse4 : baseline;
        case VectorTarget::avx2: return avx2 != nullptr ? avx2 : baseline;
        case VectorTarget::avx512: break;
    }
    return avx512 != nullptr ? avx512 : baseline;
}

}  // namespace bouton

/// The version for `target` of a function that hwy/foreach_target.h has compiled.
#define BOUTON_KERNEL(target, scalar, name)                                                   \
    ::bouton::version_for<decltype(&(scalar))>(target, &(scalar), &HWY_STATIC_DISPATCH(name), \
                                               HWY_CHOOSE_SSE4(name), HWY_CHOOSE_AVX2(name),  \
                                               HWY_CHOOSE_AVX3(name))
