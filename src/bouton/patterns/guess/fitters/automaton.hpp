// Learns a small automaton that gives the answer from the digits of a lone number, or from the
// entries of a lone list or string.
#pragma once

#include "bouton/patterns/guess/fitters/fitters.hpp"

namespace bouton::guessing {

struct Automaton {
    std::string input;  ///< "the binary digits of n, from the highest".
    /// What it reads as Python, in any order, and the letter of an item x of that. Empty if there
    /// is no such text.
    std::string items;
    std::string letter;
    std::vector<std::string> letters;  ///< How each is shown.
    /// For each state, from the start, its answer, and where each letter leads.
    std::vector<std::int64_t> answers;
    std::vector<std::vector<std::size_t>> next;
};

/// The smallest that is found, which is right on every row and is far smaller than they are.
std::optional<Automaton> learn_automaton(const Data& data);

/// A formula may keep no state. So an automaton has one here only if it is a counter: its states
/// lie on a circle, and each letter moves a fixed number of steps round it.
std::optional<Phrase> formula_of(const Automaton& automaton, const Data& data);

/// In words, with its whole table.
std::string description_of(const Automaton& automaton, bool is_truth);

}  // namespace bouton::guessing
