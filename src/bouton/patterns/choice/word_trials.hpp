// Finds by trials what each word of a position may be: its shape, its least values and lengths, and
// whether it is only the state of play. The parameters stay as the rules have them.
#pragma once

#include "bouton/patterns/choice/clues.hpp"
#include "bouton/patterns/choice/probe.hpp"

namespace bouton::choosing {

struct TriedWord {
    Slot slot;
    /// Where play begins, if it is the state of play: a last move, a mask, a running total.
    std::optional<Literal> at_start{};
    /// Of a sequence: the rules fault on every shorter one.
    bool needs_its_length = false;
    /// Only positions with a 0 in them were seen to have moves.
    bool needs_zeros = false;
    /// Of a number: moves both raise and lower it.
    bool wanders = false;
    /// Of a number: past this one, the rules fault or have no move.
    std::optional<std::int64_t> last_in_play{};
};

struct TriedWords {
    std::vector<TriedWord> words;
    /// Some positions that have moves.
    std::vector<Words> examples;
};

/// Empty if no shapes give a position that has a move.
std::optional<TriedWords> try_words(const Clues& clues, Probe& probe);

}  // namespace bouton::choosing
