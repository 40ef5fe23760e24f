// Puts a solved position into words: the verdict, the best moves, the line of play and the reasons.
#pragma once

#include <string>
#include <vector>

#include "bouton/api/inquiry.hpp"

namespace bouton {

std::string verdict_of(Inquiry& inquiry);

/// Weighs every move.
MoveList all_best_moves(Inquiry& inquiry);
/// Needs no more search than the verdict did.
MoveList one_best_move(Inquiry& inquiry);

/// Best play to the end, or as far as the request's max_moves. What this and the next throw may be
/// Unfinished.
MoveList line_of_play(Inquiry& inquiry);

/// The game's own lesson, or else what each move leads to.
std::vector<std::string> explanation_of(Inquiry& inquiry);

}  // namespace bouton
