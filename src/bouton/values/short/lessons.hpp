// Shows a reader how a value comes about, and what it means for play.
#pragma once

#include <string>
#include <vector>

#include "bouton/values/calculator/term.hpp"

namespace bouton {

/// A sentence on how it compares with 0, and who therefore wins.
std::string verdict_on(Forms& forms, Form form);

/// Paragraphs: which written options went and why, and for a sum, where each player should move.
/// Requires a game.
std::vector<std::string> lesson_on(Forms& forms, const calculator::Term& term);

}  // namespace bouton
