// The features of one loop: each fold of each body, with and without a test.
#pragma once

#include "bouton/patterns/guess/grammar/features.hpp"

namespace bouton::guessing {

/// What one task finds. It only reads what the pointers lead to.
struct Harvest {
    const HashIndex* known = nullptr;  ///< The features so far, by the hash of their values.
    const Promise* promise = nullptr;  ///< If it is set, only promising features are wanted.
    const HashIndex* promised = nullptr;

    std::vector<std::pair<Atom, std::uint64_t>> atoms;   ///< Each with its hash.
    std::vector<std::pair<std::uint32_t, Kin>> aliases;  ///< Other spellings of known features.
    std::uint64_t work = 0;
    HashIndex own;

    /// The hash of the values, if a feature that has them is wanted.
    std::optional<std::uint64_t> wants(Cells values, const Kin& kin);
    void offer(Atom atom);
};

/// Finds those that cost just `cost`.
void fold_loop(const Grammar& grammar, const LoopPlan& plan, int cost, Harvest& harvest);

}  // namespace bouton::guessing
