#include "bouton/search/tables/position_table.hpp"

#include <algorithm>

namespace bouton {

namespace {

constexpr std::size_t array_padding = 8;  // a kernel reads four bytes of any cell
constexpr std::uint64_t least_slots = 8;
constexpr std::uint64_t least_sampled = 1 << 16;
constexpr std::uint64_t sample = 16;

/// An array is so much faster that a small one may be nearly empty. A large one has to be no larger
/// than the hash table that it replaces.
std::uint64_t bytes_for_an_array(std::uint64_t entries) {
    return std::max(
        {std::uint64_t{4096}, 16 * entries, std::min<std::uint64_t>(4096 * entries, 12'000'000)});
}

std::size_t bytes_for(Word code) { return std::bit_ceil((std::bit_width(code | 1) + 7U) / 8); }

void raise(std::atomic<Word>& largest, Word word) {
    if (word > largest.load(std::memory_order_relaxed)) {
        largest.store(word, std::memory_order_relaxed);
    }
}

}  // namespace

inline std::pair<Word*, Word> PositionTable::Shard::probe(const Key& key) const {
    const std::size_t length = key.words.size();
    const bool is_long = length >= exact_lengths;
    for (Word* slot = home(key.hash);; slot = after(slot)) {
        const Word first = std::atomic_ref(*slot).load(std::memory_order_acquire);
        if (first == 0 || (width == 1 && first >> key_shift == key.words[0])) {
            return {slot, first};
        }
        if (width != 1 && first != being_written && (!is_long || slot[1] == length)) {
            const Word* const held = slot + (is_long ? 2 : 1);
            std::size_t same = 0;
            while (same < length && held[same] == key.words[same]) {
                ++same;
            }
            if (same == length) {
                return {slot, first};
            }
        }
    }
}

Position PositionTable::Shard::key_in(const Word* slot, Word& spare) const {
    spare = *slot >> key_shift;
    return width == 1              ? Position(&spare, 1)
           : width > exact_lengths ? Position(slot + 2, slot[1])
                                   : Position(slot + 1, width - 1);
}

inline void PositionTable::Shard::write(Word* slot, Position key, Word code_and_work) const {
    if (width != 1) {
        slot[1] = key.size();
        std::ranges::copy(key, slot + (width > exact_lengths ? 2 : 1));
    }
    std::atomic_ref(*slot).store(code_and_work | (width == 1 ? key[0] << key_shift : 0),
                                 std::memory_order_release);
}

Word PositionTable::find_hashed(const Key& key) const {
    const Shard* const shard = shard_of(key);
    return shard != nullptr && shard->capacity != 0 ? shard->code_in(shard->probe(key).second) : 0;
}

void PositionTable::find_each(std::span<const Word> keys, Word* codes) const {
    if (shelves_.size() < 2 || !shelves_[1]) {
        std::ranges::transform(keys, codes, [&](Word key) { return key < array_size_ ? cell(key) : 0; });
        return;
    }
    std::array<const Shard*, most_at_once> shards;  // NOLINT(*-member-init)
    std::array<const Word*, most_at_once> homes;    // NOLINT(*-member-init)
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Word hash = Key(keys.subspan(i, 1)).hash;
        shards[i] = &(*shelves_[1])[hash / 2048 % shards_on_a_shelf];
        __builtin_prefetch(homes[i] = shards[i]->home(hash));
    }
    // Most keys are at home or next door, and which of the two is not worth a branch.
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Shard& shard = *shards[i];
        const auto if_there = [&](Word slot) {
            return slot & (0 - Word{slot >> shard.key_shift == keys[i]});
        };
        const Word near = shard.width == 1 ? if_there(homes[i][0]) | if_there(homes[i][1]) : 0;
        codes[i] = near != 0 ? shard.code_in(near) : find(keys[i]);
    }
}

inline void PositionTable::set_cell(Word key, Word code) {
    constexpr auto relaxed = std::memory_order_relaxed;
    switch (cell_bytes_) {
        case 1: return cell_as<std::uint8_t>(key).store(static_cast<std::uint8_t>(code), relaxed);
        case 2: return cell_as<std::uint16_t>(key).store(static_cast<std::uint16_t>(code), relaxed);
        case 4: return cell_as<std::uint32_t>(key).store(static_cast<std::uint32_t>(code), relaxed);
        default: return cell_as<Word>(key).store(code, relaxed);
    }
}

/// Returns false if there are too many. Threads would queue for an exact count, so where there is
/// room for error they count one entry in 16.
inline bool PositionTable::count_entry(std::atomic<std::uint64_t>& entries, std::uint64_t most,
                                       Word hash) const {
    if (team_ == nullptr || !team_->has_helpers()) {
        const std::uint64_t before = entries.load(std::memory_order_relaxed);
        entries.store(before + (before < most ? 1 : 0), std::memory_order_relaxed);
        return before < most;
    }
    return most < least_sampled ? entries++ < most
                                : hash / 16384 % sample != 0 || (entries += sample) < most;
}

inline bool PositionTable::try_store(const Key& key, Word code, Word cost) {
    if (is_in_array(key.words)) {
        if (code >> (8 * cell_bytes_ - 1) > 1) {
            return false;
        }
        if (cell(key.words[0]) == 0) {
            count_entry(array_entries_, most_work, key.hash);
        }
        set_cell(key.words[0], code);
        return true;
    }
    if (key.words.size() == 1) {
        raise(largest_key_, key.words[0]);
        raise(widest_code_, code);
    }
    Shard* const shard = shard_of(key);
    if (shard == nullptr || shard->capacity == 0 ||
        (shard->width == 1 && (key.words[0] >> (64 - shard->key_shift) != 0 ||
                               code >> (shard->key_shift - work_bits) != 0))) {
        return false;
    }
    while (true) {
        auto [slot, first] = shard->probe(key);
        const Word packed_key = shard->width == 1 ? key.words[0] << shard->key_shift : 0;
        const Word mark = code << work_bits | std::max(cost, first % (1 << work_bits));
        if (first != 0) {
            std::atomic_ref(*slot).store(packed_key | mark, std::memory_order_release);
            return true;
        }
        if (!count_entry(shard->entries, shard->most_entries, key.hash)) {
            return false;
        }
        if (team_ == nullptr || !team_->has_helpers() ||
            std::atomic_ref(*slot).compare_exchange_strong(
                first, shard->width == 1 ? packed_key | mark : being_written)) {
            shard->write(slot, key.words, mark);
            return true;
        }
    }
}

void PositionTable::store(const Key& key, Word code, std::uint64_t work) {
    const Word cost = std::min<Word>(std::bit_width(work), (1 << work_bits) - 1);
    if (!try_store(key, code, cost)) [[unlikely]] {
        const auto make_way = [&] {
            while (!try_store(key, code, cost)) {
                make_room(key, code);
            }
        };
        team_ != nullptr ? team_->alone(make_way) : make_way();
    }
}

/// A table that can evict leaves a share of the memory to the rest of the work.
bool PositionTable::may_take(std::uint64_t bytes) const {
    return team_ == nullptr || budget_.has_room(bytes + budget_.memory_used() / 16 + (128 << 10));
}

void PositionTable::make_room(const Key& key, Word code) {
    const std::size_t length = key.words.size();
    if (is_in_array(key.words)) {
        const bool may_widen = may_take(array_size_ * bytes_for(code));
        has_evicted_ = has_evicted_ || !may_widen;
        return rebuild_array(may_widen ? array_size_ : 0, bytes_for(code));
    }
    if (length == 1) {
        // Room to spare keeps a rising run of keys from copying the array again and again.
        const std::size_t bytes = std::max(cell_bytes_, bytes_for(widest_code_));
        const std::uint64_t room = bytes_for_an_array(size()) / bytes;
        const std::uint64_t wanted = std::max<Word>({largest_key_, array_size_ / 4 * 5, 63});
        const std::uint64_t size = wanted < room ? std::min(room, std::bit_ceil(wanted + 1)) : 0;
        if (size > key.words[0] && budget_.has_room(size * bytes) && may_take(size * bytes)) {
            return rebuild_array(size, bytes);
        }
    }
    shelves_.resize(std::max(shelves_.size(), shelf_of(length) + 1));
    if (!shelves_[shelf_of(length)]) {
        shelves_[shelf_of(length)] = std::make_unique<Shelf>();
    }
    Shard& shard = *shard_of(key);
    std::size_t width = 1 + (length < exact_lengths ? length : std::bit_ceil(length + 1));
    unsigned key_shift = 0;
    const int key_bits = static_cast<int>(std::bit_width(largest_key_ | key.words[0] | 1));
    const int code_bits = static_cast<int>(std::bit_width(widest_code_ | code) + work_bits);
    if (length == 1 && key_bits + code_bits <= 64 && shard.width != 2) {
        width = 1;
        key_shift = static_cast<unsigned>(code_bits + (64 - key_bits - code_bits) / 2);
    }
    const bool is_full = shard.entries >= shard.most_entries;
    const std::uint64_t larger =
        std::max(least_slots, shard.slots.size() < (64 << 10) ? 4 * shard.capacity : shard.capacity / 2 * 3);
    if (const std::uint64_t capacity = is_full ? larger : shard.capacity;
        shard.capacity == 0 || may_take(8 * capacity * width)) {
        return rebuild_shard(shard, capacity, width, key_shift);
    }
    has_evicted_ = true;
    if (is_full) {
        return evict_from(shard);
    }
    const std::uint64_t fitting = std::max(least_slots, shard.capacity * shard.width / width);
    shard.slots = Pages();
    shard.capacity = 0;
    rebuild_shard(shard, fitting, width, key_shift);
}

void PositionTable::rebuild_array(std::uint64_t size, std::size_t cell_bytes) {
    PositionTable old(budget_);
    old.array_ = std::exchange(array_, Pages(budget_, size * cell_bytes + array_padding));
    old.array_size_ = std::min(size, std::exchange(array_size_, size));
    old.cell_bytes_ = std::exchange(cell_bytes_, cell_bytes);
    if (old.cell_bytes_ == cell_bytes_) {
        std::copy_n(old.array_.data(), old.array_size_ * cell_bytes_, array_.data());
    }
    for (Word key = 0; old.cell_bytes_ != cell_bytes_ && key < old.array_size_; ++key) {
        if (const Word code = old.cell(key); code != 0) {
            set_cell(key, code);
        }
    }
    array_entries_ = size == 0 ? 0 : array_entries_.load();
    if (size == old.array_size_ || size == 0 || shelves_.size() < 2 || !shelves_[1]) {
        return;
    }
    // The array now reaches past all the one-word keys that were hashed.
    for (const std::unique_ptr<Shelf> shelf = std::move(shelves_[1]); const Shard& shard : *shelf) {
        for (std::uint64_t i = 0; i < shard.capacity; ++i) {
            const Word* const slot = shard.slots.as<Word>() + i * shard.width;
            if (Word spare = 0; *slot != 0) {
                store(shard.key_in(slot, spare), shard.code_in(*slot));
            }
        }
    }
}

void PositionTable::rebuild_shard(Shard& shard, std::uint64_t capacity, std::size_t width,
                                  unsigned key_shift) {
    // One more slot, which stays empty, lets find_each() look next door.
    Shard old{.slots = Pages(budget_, 8 * (capacity * width + 1))};
    std::swap(old.slots, shard.slots);
    old.capacity = std::exchange(shard.capacity, capacity);
    old.width = std::exchange(shard.width, width);
    old.key_shift = std::exchange(shard.key_shift, key_shift);
    shard.most_entries = capacity * (width == 2 ? 6 : 5) / 8;
    std::uint64_t entries = 0;
    for (std::uint64_t i = 0; i < old.capacity; ++i) {
        const Word* const from = old.slots.as<Word>() + i * old.width;
        if (Word spare = 0; *from != 0) {
            const Key key(old.key_in(from, spare));
            Word* to = shard.home(key.hash);
            while (*to != 0) {
                to = shard.after(to);
            }
            shard.write(to, key.words, old.code_in(*from) << work_bits | *from % (1 << work_bits));
            ++entries;
        }
    }
    shard.entries = entries;
}

/// Drops the cheapest third, in place. From then on the shard is kept fuller.
void PositionTable::evict_from(Shard& shard) {
    Word* const slots = shard.slots.as<Word>();
    std::array<std::uint64_t, 1 << work_bits> by_work{};
    std::uint64_t entries = 0;
    Word* gap = nullptr;
    for (Word* slot = slots; slot != slots + shard.capacity * shard.width; slot += shard.width) {
        by_work[*slot % by_work.size()] += *slot != 0 ? 1 : 0;
        entries += *slot != 0 ? 1 : 0;
        gap = *slot == 0 ? slot : gap;
    }
    shard.most_entries = shard.capacity * 13 / 16;
    std::uint64_t doomed = entries - std::min(entries, shard.most_entries * 2 / 3);
    shard.entries = entries - doomed;
    std::size_t least_kept = 0;
    for (; by_work[least_kept] < doomed; ++least_kept) {
        doomed -= by_work[least_kept];
    }
    std::uint64_t due = 0;  // spreads the doomed evenly over those of the borderline work
    for (Word* slot = shard.after(gap); slot != gap; slot = shard.after(slot)) {
        const Word first = *slot;
        if (first == 0) {
            continue;
        }
        Word spare = 0;
        const Key key(shard.key_in(slot, spare));
        *slot = 0;
        due += first % by_work.size() == least_kept ? doomed : 0;
        if (doomed != 0 && due >= by_work[least_kept]) {
            due -= by_work[least_kept];
        } else if (first % by_work.size() >= least_kept) {
            Word* to = shard.home(key.hash);
            while (*to != 0) {
                to = shard.after(to);
            }
            std::memmove(to + 1, slot + 1, 8 * (shard.width - 1));
            *to = first;
        }
    }
}

std::uint64_t PositionTable::size() const {
    std::uint64_t entries = array_entries_;
    for (const std::unique_ptr<Shelf>& shelf : shelves_) {
        for (std::size_t i = 0; shelf && i < shards_on_a_shelf; ++i) {
            entries += (*shelf)[i].entries;
        }
    }
    return entries;
}

Marking PositionTable::marking() const {
    if (cell_bytes_ > 4) {
        return {};
    }
    return {.codes = array_.data(),
            .keys = array_size_,
            .code_bytes = cell_bytes_,
            .code_mask = (Word{1} << 8 * cell_bytes_) - 1};
}

}  // namespace bouton
