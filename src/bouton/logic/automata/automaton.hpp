// Finite automata that read the values of some variables, one on each track (Büchi 1960, with the
// diagrams of Klarlund's MONA).
//
// The first letter holds the truths. Letter p + 1 says which sets have p. A position is the first
// member of its track.
//
// Invariants: state 0 is the start; no two states accept the same words; and letters of zeros at
// the end of a word never change whether it is accepted. Nothing is said of the empty word.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "bouton/logic/automata/diagram.hpp"

namespace bouton::logic::automata {

struct Automaton {
    BudgetVector<Node> nodes;
    std::vector<Index> roots;  ///< By state.
    std::vector<bool> accepts;

    /// Whether no letter leaves the state.
    bool is_sink(Index state) const { return nodes[roots[state]] == Node{no_index, state, 0}; }
};

/// In place of a track.
constexpr Index always_zero = no_index - 1;
constexpr Index always_one = no_index - 2;

/// An automaton on tracks 0 and 1, given by a function. Its states are numbers, from 0.
struct Recipe {
    std::function<std::int64_t(std::int64_t state, bool first, bool second)> next;
    /// Asked only of a state that zeros do not leave. Zeros have to lead to one.
    std::function<bool(std::int64_t state)> accepts;
};

enum class Connective : std::uint8_t { both, either, alike };

// Each throws Overgrown.

Automaton built(const Recipe& recipe, Allowance& allowance);
Automaton negated(Automaton one);
Automaton joined(Connective how, const Automaton& a, const Automaton& b, Allowance& allowance);
/// It accepts if the given one does for some contents of that track.
Automaton projected(const Automaton& one, Index track, Allowance& allowance);
/// It reads `tracks[t]` where the given one reads t.
Automaton rewired(const Automaton& one, std::span<const Index> tracks, Allowance& allowance);

/// A shortest word that it accepts, as the tracks that have a 1 in each letter.
std::optional<std::vector<std::vector<Index>>> accepted_word(const Automaton& one);

}  // namespace bouton::logic::automata
