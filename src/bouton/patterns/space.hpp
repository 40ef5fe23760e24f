// The domains of a question, taken together: listing, sampling and shrinking their cases.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bouton/core/budget.hpp"
#include "bouton/patterns/domain.hpp"

namespace bouton {

/// A value for each axis.
using Case = std::vector<Literal>;

struct Axis {
    std::string name;
    std::string text;  ///< As it was typed.
    Domain domain;
};

struct Sampling {
    std::uint64_t most_exhausted = 0;  ///< A space with more cases is sampled.
    std::uint64_t samples = 0;
    std::uint64_t seed = 1;
    /// Otherwise a case counts for more if it is long, or has parameters of its own.
    bool counts_cases = false;
};

struct Selection {
    std::vector<Case> cases;
    bool sampled = false;
};

/// The parameters are the first axes.
struct Space {
    std::vector<Axis> axes;
    std::size_t parameters = 0;

    /// All the cases with the last axis running fastest, or else a sample in order of size. In
    /// both, cases with the same parameters lie together.
    Selection select(const Sampling& sampling, Budget& budget) const;
    /// Smaller parameters first, and then smaller positions.
    void sort_by_size(std::vector<Case>& cases) const;
    bool same_parameters(const Case& a, const Case& b) const;

    /// `parameters_growth` is for those that are plain numbers.
    Space grown(const Growth& growth, const Growth& parameters_growth) const;

    /// Makes a case smaller for as long as it stays in the space and `still_fails`.
    Case shrink(Case failing, const std::function<bool(const Case&)>& still_fails) const;
};

/// Runs through the series of choices that make the cases of a space, the last choice fastest.
class Odometer {
public:
    /// No choice is above `highest`.
    explicit Odometer(const Space& space, std::uint64_t highest = ~std::uint64_t{0})
        : space_(space), highest_(highest) {}

    bool is_done() const { return is_done_; }
    /// Empty where the series ends in an empty range. Requires !is_done().
    std::optional<Case> turn();
    /// How many choices the last turn made.
    std::size_t choices() const { return choices_; }

private:
    const Space& space_;
    std::uint64_t highest_;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> dials_;  // the choice, and the last one
    std::size_t choices_ = 0;
    bool is_done_ = false;
};

}  // namespace bouton
