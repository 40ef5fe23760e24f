// A position together with whose turn it is: the key under which a search stores its result.
#pragma once

#include <cstdint>

#include "bouton/game/rules.hpp"

namespace bouton {

using Node = std::uint64_t;

/// In an impartial game the turn makes no difference, and takes no bit.
class NodeCoding {
public:
    explicit NodeCoding(const Traits& traits) : turn_bits_(traits.partizan ? 1 : 0) {}

    Node node(Key position, Player mover) const {
        return position << turn_bits_ | (static_cast<Node>(mover) & turn_bits_);
    }
    Key position(Node node) const { return node >> turn_bits_; }
    Player mover(Node node) const { return static_cast<Player>(node & turn_bits_); }

private:
    std::uint64_t turn_bits_;
};

}  // namespace bouton
