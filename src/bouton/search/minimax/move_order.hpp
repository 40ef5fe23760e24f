// Learns, during a search, which kinds of move are worth trying first.
//
// A move's kind is the difference between the positions after and before it. Where positions are
// packed as digits, that is "take item 7" or "take 3 from the second heap", whatever else is on the
// board. When a move that was tried late proves best, its kind and that of the first are shifted
// just enough to change places. Order affects only how long a search takes, and never its result.
#pragma once

#include <algorithm>
#include <array>

#include "bouton/game/position.hpp"

namespace bouton {

class MoveOrder {
public:
    static std::uint64_t kind_of(Position before, Position after, Player mover) {
        std::uint64_t kind = static_cast<Word>(mover);
        for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
            kind = kind * 0xbf58'476d'1ce4'e5b9 + after[i] - before[i];
        }
        return kind;
    }

    /// What to add to the promise of a move of this kind.
    std::int64_t bonus(std::uint64_t kind) const {
        const Entry& entry = entries_[index_of(kind)];
        return entry.kind == kind ? entry.bonus : 0;
    }

    /// `lead` is how far ahead of `better` the order had put `worse`.
    void correct(std::uint64_t better, std::uint64_t worse, std::int64_t lead) {
        shift(better, lead / 2 + 1);
        shift(worse, -(lead / 2 + 1));
    }

private:
    static constexpr int index_bits = 9;
    static constexpr std::int64_t largest_bonus = std::int64_t{1} << 58;

    struct Entry {
        std::uint64_t kind = 0;
        std::int64_t bonus = 0;
    };

    static std::size_t index_of(std::uint64_t kind) {
        return kind * 0x9e3779b97f4a7c15 >> (64 - index_bits);
    }

    void shift(std::uint64_t kind, std::int64_t amount) {
        entries_[index_of(kind)] = {
            .kind = kind, .bonus = std::clamp(bonus(kind) + amount, -largest_bonus, largest_bonus)};
    }

    std::array<Entry, 1 << index_bits> entries_{};
};

}  // namespace bouton
