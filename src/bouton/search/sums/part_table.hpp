// What the threads of a search know: a map from lists of parts to 42 bits that are not all 0.
//
// Invariant: a key is stored whole, so a hit is never wrong. Keys of each length have a shelf of
// their own, which doubles while memory allows. After that a new entry takes the place of the one
// nearby that cost the least work.
//
//     slot    | data: 42 | work: 6 | version: 16 |  key ...
//
// The version is odd while a key is being written, and a reader checks it before and after.
#pragma once

#include <array>
#include <atomic>
#include <bit>

#include "bouton/platform/pages.hpp"
#include "bouton/search/sums/part.hpp"
#include "bouton/search/team.hpp"

namespace bouton::parts {

class PartTable {
public:
    struct Key {
        Key() = default;
        Key(std::span<const Word> all, Word its_hash) : words(all), hash(its_hash) {}
        explicit Key(std::span<const Word> all) : words(all) {
            for (const Word word : words) {
                const auto product = Int128{hash ^ word} * 0x5851'f42d'4c95'7f2d;
                hash = static_cast<Word>(product) ^ static_cast<Word>(product >> 64);
            }
            hash *= 0x9e37'79b9'7f4a'7c15;
        }

        std::span<const Word> words;
        Word hash = 0x243f'6a88'85a3'08d3;
    };

    explicit PartTable(Team& team) : team_(team) {}

    /// 0 if the key is absent.
    Word find(const Key& key) const {
        const Shelf& shelf = shelves_[shelf_of(key)];
        if (shelf.slots == 0) {
            return 0;
        }
        Word* slot = shelf.home(key.hash);
        for (std::size_t i = 0; i < reach; ++i, slot += shelf.width) {
            const Word before = std::atomic_ref(*slot).load(std::memory_order_acquire);
            if (before == 0) {
                break;
            }
            if (holds(slot, key)) {
                const Word after = std::atomic_ref(*slot).load(std::memory_order_relaxed);
                return ((before ^ after) & versions) == 0 && before % 2 == 0 ? before >> 22 : 0;
            }
        }
        return 0;
    }

    /// Left as a call, GCC would drop it as having no effect.
    [[gnu::always_inline]] void prefetch(const Key& key) const {
        if (const Shelf& shelf = shelves_[shelf_of(key)]; shelf.slots != 0) {
            __builtin_prefetch(shelf.home(key.hash));
            __builtin_prefetch(shelf.home(key.hash) + 8);
        }
    }

    /// `work` counts the nodes that it took. Returns false if tend() is due, with this key.
    [[nodiscard]] bool store(const Key& key, Word data, std::uint64_t work);
    /// Makes room. Requires a Turn. Throws LimitError only if there is none at all.
    void tend(const Key& key);

    /// store(), from a thread that has no Turn, and from one that has.
    void keep(const Key& key, Word data, std::uint64_t work);
    void keep_in_turn(const Key& key, Word data, std::uint64_t work);

private:
    static constexpr std::size_t reach = 8;
    static constexpr Word versions = 0xffff;
    static constexpr std::size_t exact_lengths = 32;

    struct Shelf {
        Pages pages;
        std::size_t slots = 0;
        std::size_t width = 0;
        bool is_largest = false;
        alignas(64) std::atomic<std::size_t> sampled = 0;  // the full ones of every 16th slot

        Word* home(Word hash) const {
            return pages.as<Word>() + static_cast<Word>(Int128{hash} * slots >> 64) * width;
        }
    };

    /// Long keys share shelves, and end at a head that is 0.
    static std::size_t shelf_of(const Key& key) {
        const std::size_t length = key.words.size();
        return length < exact_lengths ? length : exact_lengths + std::bit_width(length);
    }

    static bool holds(Word* slot, const Key& key) {
        for (const Word word : key.words) {
            if (std::atomic_ref(*++slot).load(std::memory_order_acquire) != word) {
                return false;
            }
        }
        return key.words.size() < exact_lengths ||
               std::atomic_ref(*++slot).load(std::memory_order_acquire) == 0;
    }

    void move_to(Shelf& shelf, std::size_t slots, std::size_t width);

    Team& team_;
    std::size_t bytes_ = 0;
    std::array<Shelf, exact_lengths + 32> shelves_;
};

}  // namespace bouton::parts
