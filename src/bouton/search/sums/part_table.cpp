#include "bouton/search/sums/part_table.hpp"

#include <algorithm>

namespace bouton::parts {

namespace {

constexpr std::size_t sample = 16;
constexpr std::size_t first_bytes = 8 << 10;
constexpr std::size_t quick_growth_bytes = 1 << 20;

Word work_in(Word mark) { return mark >> 16 & 63; }

}  // namespace

bool PartTable::store(const Key& key, Word data, std::uint64_t work) {
    Shelf& shelf = shelves_[shelf_of(key)];
    if (shelf.slots == 0) {
        return false;
    }
    const Word cost = std::bit_width(work);
    Word* slot = shelf.home(key.hash);
    Word* victim = nullptr;
    Word old = 0;
    for (std::size_t i = 0; i < reach; ++i, slot += shelf.width) {
        Word mark = std::atomic_ref(*slot).load(std::memory_order_acquire);
        if (mark % 2 != 0) {
            continue;
        }
        if (mark != 0 && holds(slot, key)) {
            std::atomic_ref(*slot).compare_exchange_strong(
                mark, data << 22 | std::max(cost, work_in(mark)) << 16 | (mark & versions));
            return true;
        }
        if (victim == nullptr || mark == 0 || work_in(mark) < work_in(old)) {
            victim = slot;
            old = mark;
        }
        if (mark == 0) {
            break;
        }
    }
    const Word version = (old & versions) + 2;
    if (version > versions) {
        return false;
    }
    if (victim == nullptr || !std::atomic_ref(*victim).compare_exchange_strong(old, old + 1)) {
        return true;
    }
    for (std::size_t i = 1; i < shelf.width; ++i) {
        std::atomic_ref(victim[i]).store(i <= key.words.size() ? key.words[i - 1] : 0,
                                         std::memory_order_release);
    }
    std::atomic_ref(*victim).store(data << 22 | cost << 16 | version, std::memory_order_release);
    return old != 0 || key.hash / 1024 % sample != 0 || shelf.is_largest ||
           2 * sample * ++shelf.sampled < shelf.slots;
}

void PartTable::tend(const Key& key) {
    Shelf& shelf = shelves_[shelf_of(key)];
    const std::size_t length = key.words.size();
    const std::size_t width = 1 + (length < exact_lengths ? length : std::bit_ceil(length + 1));
    const std::size_t factor = shelf.pages.size() < quick_growth_bytes ? 4 : 2;
    const std::size_t slots = std::max(factor * shelf.slots, first_bytes / 8 / width + 1);
    const bool is_crowded = 2 * sample * shelf.sampled >= shelf.slots && !shelf.is_largest;
    // The rest of the search is left a share of the memory.
    if (shelf.slots == 0 ||
        (is_crowded && team_.budget().has_room(8 * slots * width + bytes_ / 4 + (256 << 10)))) {
        team_.alone([&] { move_to(shelf, slots, width); });
    } else if (Word* const home = shelf.home(key.hash); is_crowded || shelf.is_largest) {
        team_.alone([&] {
            shelf.is_largest = true;
            for (std::size_t i = 0; i < reach; ++i) {
                home[i * width] &= ~versions;
            }
        });
    }
}

void PartTable::move_to(Shelf& shelf, std::size_t slots, std::size_t width) {
    Pages old(team_.budget(), 8 * (slots + reach) * width + 64);
    std::swap(old, shelf.pages);
    bytes_ += shelf.pages.size() - old.size();
    const std::size_t before = std::exchange(shelf.slots, slots);
    shelf.width = width;
    for (std::size_t i = 0; before != 0 && i < before + reach; ++i) {
        const Word* const from = old.as<Word>() + i * width;
        if (*from == 0) {
            continue;
        }
        std::size_t length = width > exact_lengths ? 0 : width - 1;
        while (length + 1 < width && from[1 + length] != 0) {
            length += Head::length(from[1 + length]);
        }
        Word* to = shelf.home(Key({from + 1, length}).hash);
        for (std::size_t tries = 1; tries < reach && *to != 0; ++tries) {
            to += width;
        }
        std::copy_n(from, width, to);
        *to &= ~versions;
    }
}

void PartTable::keep(const Key& key, Word data, std::uint64_t work) {
    if (!store(key, data, work)) {
        const Team::Turn turn(team_);
        tend(key);
        static_cast<void>(store(key, data, work));
    }
}

void PartTable::keep_in_turn(const Key& key, Word data, std::uint64_t work) {
    if (!store(key, data, work)) {
        tend(key);
        static_cast<void>(store(key, data, work));
    }
}

}  // namespace bouton::parts
