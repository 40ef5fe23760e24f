// Positions in the order in which they were added, and a table of their places in it.
//
// A slot is 0, or one more than a place with as many bits of the hash above it as there is room
// for. So a probe seldom reads a position that is not the one it wants. While the positions are
// small numbers, each has a slot of its own, and a probe reads nothing else.
#pragma once

#include <algorithm>
#include <array>

#include "bouton/platform/pages.hpp"
#include "bouton/search/cycles/retrograde/vertex.hpp"

namespace bouton::cycles {

class RecentPositions {
public:
    explicit RecentPositions(Budget& budget);

    Vertex size() const { return size_; }
    std::size_t bytes() const {
        return words_.size() + slots_.size() + sizeof(Word) * starts_.capacity();
    }

    /// The view lasts until the next change.
    Position position(Vertex place) const {
        return {words_.as<Word>() + start_of(place), words_.as<Word>() + start_of(place + 1)};
    }
    Player mover(Vertex place) const {
        return place < is_right_.size() && is_right_[place] ? Player::right : Player::left;
    }

    /// Its place, or no_vertex. O(1) expected.
    [[gnu::always_inline]] Vertex find(const Key& key) const {
        return has_own_slot(key) ? *own_slot(key) - 1
               : is_hashed()     ? place_in(*probe(key))
                                 : no_vertex;
    }
    /// Its place, which is the last if it is new. O(1) amortised.
    [[gnu::always_inline]] Vertex add(const Key& key) {
        if (!has_own_slot(key) && size_ >= most_) [[unlikely]] {
            rebuild_slots(key);
        }
        Vertex* const slot = is_hashed() ? probe(key) : own_slot(key);
        if (*slot == 0) {
            append(key);
            *slot = tag_of(key.hash) | size_;
        }
        return place_in(*slot);
    }

    /// These start fetching the slot, and once that has come the position that it points to.
    [[gnu::always_inline]] void prefetch_slot(const Key& key) const {
        __builtin_prefetch(has_own_slot(key) ? own_slot(key) : home(key.hash));
    }
    [[gnu::always_inline]] void prefetch_position(const Key& key) const {
        if (const Vertex slot = is_hashed() ? *next_match(home(key.hash), key.hash) : 0) {
            __builtin_prefetch(position(place_in(slot)).data());
        }
    }

    /// Gives back the room of the table. Nothing can be found or added until drop().
    void forget_places() { slots_ = {}; }
    /// Removes the first so many. If it throws, only destruction is left.
    void drop(Vertex count);

private:
    std::size_t start_of(Vertex place) const {
        return starts_.empty() ? place * length_ : static_cast<std::size_t>(starts_[place]);
    }
    static Word number_of(const Key& key) {
        return key.position.size() == 1 ? key.position[0] : ~Word{0};
    }
    bool is_hashed() const { return most_ != 0; }
    bool has_own_slot(const Key& key) const {
        return number_of(key) < numbers_[static_cast<std::size_t>(key.mover)];
    }
    Vertex* own_slot(const Key& key) const {
        return slots_.as<Vertex>() + key.position[0] +
               (key.mover == Player::right ? numbers_[0] : 0);
    }
    Vertex place_in(Vertex slot) const { return (slot & place_mask_) - 1; }
    Vertex tag_of(Word hash) const { return static_cast<Vertex>(hash >> 8) & ~place_mask_; }
    Vertex* home(Word hash) const {
        return slots_.as<Vertex>() + static_cast<Word>(Int128{hash} * capacity_ >> 64);
    }
    Vertex* after(Vertex* slot) const {
        return slot + 1 == slots_.as<Vertex>() + capacity_ ? slots_.as<Vertex>() : slot + 1;
    }
    /// The first from here on that is empty or has the right tag.
    [[gnu::always_inline]] Vertex* next_match(Vertex* slot, Word hash) const {
        while (*slot != 0 && (*slot & ~place_mask_) != tag_of(hash)) {
            slot = after(slot);
        }
        return slot;
    }
    [[gnu::always_inline]] bool holds(Vertex place, const Key& key) const {
        const Position held = position(place);
        return held.size() == key.position.size() && held[0] == key.position[0] &&
               (held.size() == 1 || std::ranges::equal(held, key.position)) &&
               mover(place) == key.mover;
    }
    [[gnu::always_inline]] Vertex* probe(const Key& key) const {
        Vertex* slot = next_match(home(key.hash), key.hash);
        while (*slot != 0 && !holds(place_in(*slot), key)) {
            slot = next_match(after(slot), key.hash);
        }
        return slot;
    }
    void append(const Key& key);
    void rebuild_slots(const Key& next);

    Budget* budget_;
    Pages words_;
    std::size_t length_ = 0;       // of every position, for as long as they agree
    Words starts_;                 // from then on, with the end of the last
    BudgetVector<bool> is_right_;  // up to the last in which Right moves
    Vertex size_ = 0;
    Pages slots_;
    std::size_t capacity_ = 0;
    std::array<Word, 2> numbers_{};  // by mover, those below this have slots of their own
    Word largest_ = 0;               // of number_of()
    Vertex most_ = 0;                // that can be hashed
    Vertex place_mask_ = 0;
};

}  // namespace bouton::cycles
