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

/// Which cases matter: those that pass --where, and those at the numbers that a formula names.
struct Sieve {
    /// Whether a case passes --where. Empty if there is no --where.
    std::function<bool(const Case&)> admits;
    /// Whether any case has passed yet.
    bool has_admitted = false;
    /// A sample includes these numbers, since a formula that names one may hinge on it.
    std::vector<Integer> landmarks;

    /// Adds the large numbers in a formula, and their neighbours.
    void note_numbers_in(std::string_view formula);
};

struct Sampling {
    /// A space is sampled if more of its cases than this pass the sieve.
    std::uint64_t most_exhausted = 0;
    std::uint64_t samples = 0;
    std::uint64_t seed = 1;
    /// Whether each case counts as 1 towards `most_exhausted`. Otherwise it counts for more if it
    /// is long, or needs a game of its own.
    bool counts_cases = false;
    Sieve* sieve = nullptr;
    /// How many copies of each case the caller will hold in memory.
    std::uint64_t copies = 1;
};

struct Selection {
    std::vector<Case> cases;
    bool sampled = false;
    Charge memory;
};

}  // namespace bouton
