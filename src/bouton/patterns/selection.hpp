// The cases of a space that a question is put about: all of them, or else a sample.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "bouton/base/charge.hpp"
#include "bouton/text/literal.hpp"

namespace bouton {

/// A value for each axis.
using Case = std::vector<Literal>;

/// What the formulas of a question say about the cases that matter.
struct Sieve {
    /// Empty if every case is wanted.
    std::function<bool(const Case&)> admits;
    bool has_admitted = false;
    /// A sample includes these numbers, since a formula that names one may hinge on it.
    std::vector<Integer> landmarks;

    /// Adds the large numbers in a formula, and their neighbours.
    void note_numbers_in(std::string_view formula);
};

struct Sampling {
    std::uint64_t most_exhausted = 0;  ///< A space with more cases that are wanted is sampled.
    std::uint64_t samples = 0;
    std::uint64_t seed = 1;
    /// Otherwise a case counts for more if it is long, or has parameters of its own.
    bool counts_cases = false;
    Sieve* sieve = nullptr;
    std::uint64_t copies = 1;  ///< How often the caller holds each case in memory.
};

struct Selection {
    std::vector<Case> cases;
    bool sampled = false;
    Charge memory;
};

}  // namespace bouton
