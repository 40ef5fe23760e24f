// Puts the words and the parameters together: which of them vary, and which share a size.
#pragma once

#include "bouton/patterns/choice/word_trials.hpp"

namespace bouton::choosing {

/// Drafts in which something varies, the most telling first. The later ones let less vary, in case
/// the rules do not bear the first.
std::vector<Draft> drafts_of(const Clues& clues, const TriedWords& tried, Probe& probe);

}  // namespace bouton::choosing
