// A position with its mover, as retrograde analysis looks it up, and the number that it gets.
//
// The hash is a bijection of the first word, given the rest. So it can be stored in place of that
// word, and a table that is ordered by its high bits need not store those.
#pragma once

#include "bouton/game/player.hpp"
#include "bouton/game/position.hpp"

namespace bouton::cycles {

using Vertex = std::uint32_t;
constexpr Vertex no_vertex = ~Vertex{0};

struct Key {
    /// In an impartial game the mover is always Left.
    static Key of(Position position, Player mover) {
        return {position, mixed(position[0] ^ salt(position, mover)), mover};
    }
    /// The inverse. It ignores the first word that `position` has.
    static Word first_word(Position position, Player mover, Word hash) {
        hash *= inverse;
        return (hash ^ hash >> 32) * inverse ^ salt(position, mover);
    }

    Position position;
    Word hash = 0;
    Player mover = Player::left;

private:
    static constexpr Word factor = 0x9e37'79b9'7f4a'7c15;
    static constexpr Word inverse = 0xf1de'83e1'9937'733d;
    static_assert(factor * inverse == 1);

    static Word mixed(Word word) {
        word *= factor;
        return (word ^ word >> 32) * factor;
    }
    static Word salt(Position position, Player mover) {
        Word all = static_cast<Word>(mover) * inverse;
        for (const Word word : position.subspan(1)) {
            all = mixed(all + word + factor);
        }
        return all;
    }
};

/// A key, and its vertex once that has been found.
struct Query {
    [[no_unique_address]] Key key;
    Vertex vertex = no_vertex;
};

}  // namespace bouton::cycles
