// Makes new cases out of solved ones, of the kinds on which formulas tend to fail.
#pragma once

#include <random>

#include "bouton/patterns/space.hpp"

namespace bouton::guessing {

class Mutator {
public:
    /// Only the axes that vary are ever changed.
    Mutator(const Space& space, std::uint64_t seed) : space_(space), random_(seed) {}

    std::uint64_t below(std::uint64_t count) { return random_() % count; }

    /// A random case of a space. Its choices are even, or lean to the ends, or repeat each other,
    /// so that paths and stars, extremes and ties all come up.
    std::optional<Case> drawn(const Space& space, Budget& budget);

    /// After a few small changes: a number moved or tied with another, all of them shifted or
    /// scaled, a letter copied, an entry repeated or exchanged. The result may lie in no domain.
    Case mutated(Case one);

    /// Repeats an entry of the list or string on that axis, and of each other that is as long. A
    /// number that `is_fresh` is above all the others instead.
    void lengthen(Case& one, std::size_t axis, bool is_fresh = false);

    /// Makes a list far longer by repeating its least entry, which often leaves the game as easy.
    Case padded(Case one);

    /// The numbers, or the strings, within the axes that vary.
    std::vector<Literal*> parts_of(Case& one, Literal::Kind kind) const;

private:
    void change(Case& one);
    void insert(Case& one, std::size_t axis, std::size_t from, std::size_t to, bool is_fresh);

    const Space& space_;
    std::mt19937_64 random_;
};

/// The numbers, or the strings, within a value.
std::vector<Literal*> parts_of(Literal& value, Literal::Kind kind);

/// The count of its entries or letters.
std::size_t length_of(const Literal& value);

}  // namespace bouton::guessing
