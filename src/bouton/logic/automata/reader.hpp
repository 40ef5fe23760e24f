// Decides a program in MONA's language, as far as script.cpp and encoding.cpp use that. So the text
// that a proof saves is the very text that was decided, and MONA can confirm it.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "bouton/logic/automata/diagram.hpp"

namespace bouton::logic::automata {

/// By name: the members of a set, a position as the first of them, or {0} for a truth that holds.
using Witness = std::map<std::string, std::vector<std::uint64_t>, std::less<>>;

/// Values of the free variables for which it holds, if there are any. Throws Overgrown.
std::optional<Witness> witness_of(std::string_view program, Allowance& allowance);

}  // namespace bouton::logic::automata
