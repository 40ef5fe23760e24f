// The automata of the simplest statements about truths, positions and sets.
#pragma once

#include "bouton/logic/automata/automaton.hpp"

namespace bouton::logic::automata {

/// The position on a track, plus a number. With `always_one` for a track, it is the number alone.
struct Place {
    Index track;
    std::int64_t offset = 0;
};

Automaton truth_on(Index track, Allowance& allowance);
/// That the track has a member, as that of a position must.
Automaton has_position(Index track, Allowance& allowance);
Automaton is_member(Place place, Index set, Allowance& allowance);
/// a == b, or else a < b.
Automaton compares(Place a, Place b, bool is_equal, Allowance& allowance);
Automaton same_sets(Index a, Index b, Allowance& allowance);
/// Requires members that rise.
Automaton has_members(Index set, const std::vector<std::int64_t>& members, Allowance& allowance);

}  // namespace bouton::logic::automata
