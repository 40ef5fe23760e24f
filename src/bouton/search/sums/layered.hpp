// What rules may tell the search of sums besides: that a player can cut a piece into thin slabs.
//
// The piece is a stack of *layers*, and a *slab* is a few that follow each other. However the stack
// is cut into slabs, the piece is at least as good for the player as their sum is for Left. That
// holds if the cuts cross none of the opponent's moves, since the player need not use the moves
// that they do cross.
#pragma once

#include "bouton/search/sums/piece.hpp"

namespace bouton::sums {

/// Partizan rules in which play ends may derive from this too. Threads call it at once.
class Layered {
public:
    /// Any 16 bits, of which 0 means nothing at all. No line of play in a slab is worth more to
    /// either player than eight moves for each layer.
    using Layer = std::uint16_t;
    static constexpr std::size_t most_layers = 16;
    static constexpr std::size_t thickest = 3;
    /// From the first, and then zeros.
    using Layers = std::array<Layer, most_layers>;

    /// How many layers a slab should have in a search that starts from this piece. It is 0 if
    /// slabs would not pay.
    virtual std::size_t thickness(Position piece) = 0;
    /// Returns how many it has, or nothing if it cannot be cut.
    virtual std::optional<std::size_t> layers(Position position, Player side, Layers& out) = 0;
    /// Like Rules::split(). The first layer of a slab is in its lowest bits.
    virtual void split_slab(Word slab, Pieces& out) = 0;
    /// How much `side` likes to have moved to this position, apart from its bounds and its slabs.
    /// It only orders the moves.
    virtual std::int64_t appeal(Position position, Player side) = 0;

protected:
    Layered() = default;
    Layered(const Layered&) = default;
    Layered& operator=(const Layered&) = default;
    ~Layered() = default;
};

}  // namespace bouton::sums
