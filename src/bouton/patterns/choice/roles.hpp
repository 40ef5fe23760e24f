// Tells from a little play what each field is for: the state of play, a flag, cells that are on or
// off, distinct places, or amounts that may run down to 0.
#pragma once

#include "bouton/patterns/choice/word_trials.hpp"

namespace bouton::choosing {

/// Refines the words, which have to be the fields of the position.
void find_roles(const Clues& clues, Probe& probe, TriedWords& tried);

}  // namespace bouton::choosing
