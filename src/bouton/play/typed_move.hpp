// Finds the move that a player means, from the words in which the game describes its moves.
//
// A description such as "take 2 from heap 1" is a row of atoms, the words with a digit in them.
// A typed atom finds its place by the word before it, or else by its order.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bouton {

struct NamedMove {
    std::string name;           ///< Without what it leaves.
    std::string leaves;         ///< The position after it.
    bool in_any_order = false;  ///< As the two cells that a domino covers.
};

/// The indices of the moves that fit best.
std::vector<std::size_t> moves_meant(std::string_view typed, std::span<const NamedMove> moves);

/// What could stand in place of one typed atom, as a sentence; or "" if no one change would do.
std::string mend_for(std::string_view typed, std::span<const NamedMove> moves);

/// The atoms of a description, in lower case.
std::vector<std::string> atoms_of(std::string_view name);

}  // namespace bouton
