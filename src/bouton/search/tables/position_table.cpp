#include "bouton/search/tables/position_table.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

constexpr std::size_t array_padding = 8;  // a kernel reads four bytes of any cell
constexpr std::uint64_t least_slots = 8;
constexpr std::uint64_t quickly_growing_bytes = 16 << 10;
constexpr std::uint64_t least_sampled = 1 << 16;
constexpr std::uint64_t sample = 16;

/// An array is so much faster that a small one may be nearly empty. A large one has to be no larger
/// than the hash table that it replaces.
std::uint64_t bytes_for_an_array(std::uint64_t entries) {
    return std::max(
        {std::uint64_t{4096}, 16 * entries, std::min<std::uint64_t>(4096 * entries, 12'000'000)});
}

std::size_t bytes_for(Word code) { return std::bit_ceil((std::bit_width(code | 1) + 7U) / 8); }

std::atomic_ref<std::uint16_t> short_mark(Word* group, std::uint64_t slot) {
    return std::atomic_ref(reinterpret_cast<std::uint16_t*>(group)[slot % 4]);
}

/// No update may be lost, since a new layout is made to fit these.
void raise(std::atomic<Word>& largest, Word word) {
    Word seen = largest.load(std::memory_order_relaxed);
    while (word > seen && !largest.compare_exchange_weak(seen, word)) {
    }
}

}  // namespace

inline Word PositionTable::Slots::mark_at(std::uint64_t slot) const {
    if (layout == Layout::grouped) {
        return short_mark(start_of(slot), slot).load(std::memory_order_acquire);
    }
    return std::atomic_ref(words[slot * width]).load(std::memory_order_acquire) &
           ~Word{0} >> (64 - mark_bits);
}

[[gnu::always_inline]] inline std::pair<std::uint64_t, Word> PositionTable::Slots::probe(
    const Key& key) const {
    const std::size_t length = key.words.size();
    if (layout == Layout::packed) {
        return probe_packed(key);
    }
    if (layout == Layout::paired) {
        return probe_paired(key);
    }
    std::uint64_t slot = home(key.hash);
    for (; layout == Layout::grouped; slot = after(slot)) {
        const Word mark = mark_at(slot);
        if (mark == 0 || (mark != being_written && start_of(slot)[1 + slot % 4] == key.words[0])) {
            return {slot, mark};
        }
    }
    for (const bool is_long = length >= exact_lengths;; slot = after(slot)) {
        Word* const start = words + slot * width;
        const Word mark = std::atomic_ref(*start).load(std::memory_order_acquire);
        std::size_t same = 0;
        if (mark > being_written && (!is_long || start[1] == length)) {
            for (const Word* const held = start + (is_long ? 2 : 1);
                 same < length && held[same] == key.words[same];) {
                ++same;
            }
        }
        if (mark == 0 || same == length) {
            return {slot, mark};
        }
    }
}

inline Position PositionTable::Slots::key_at(std::uint64_t slot, Spare& spare) const {
    const Word* const start = start_of(slot);
    if (layout != Layout::plain) {
        spare = {shares_word() ? *start >> mark_bits : start[1 + slot % 4],
                 layout == Layout::paired ? start[1] : 0};
        return {spare.data(), width};
    }
    return width > exact_lengths ? Position(start + 2, start[1]) : Position(start + 1, width - 1);
}

inline bool PositionTable::Slots::fits(Position key, Word mark) const {
    return capacity != 0 && mark >> (mark_bits - 1) <= 1 &&
           (!shares_word() || key[0] >> (64 - mark_bits) == 0);
}

inline bool PositionTable::Slots::claim(std::uint64_t slot, Position key, Word mark) const {
    if (std::uint16_t empty = 0; layout == Layout::grouped) {
        return short_mark(start_of(slot), slot).compare_exchange_strong(empty, being_written);
    }
    Word empty = 0;
    return std::atomic_ref(*start_of(slot))
        .compare_exchange_strong(
            empty, layout == Layout::packed ? key[0] << mark_bits | mark : being_written);
}

inline void PositionTable::Slots::write_key(std::uint64_t slot, Position key) const {
    Word* at = start_of(slot) + 1 + (layout == Layout::grouped ? slot % 4 : 0);
    if (width > exact_lengths) {
        *at++ = key.size();
    }
    for (std::size_t i = shares_word() ? 1 : 0; i < key.size(); ++i) {
        *at++ = key[i];
    }
}

inline void PositionTable::Slots::write_mark(std::uint64_t slot, Position key, Word mark) const {
    if (layout == Layout::grouped) {
        short_mark(start_of(slot), slot)
            .store(static_cast<std::uint16_t>(mark), std::memory_order_release);
    } else {
        std::atomic_ref(*start_of(slot))
            .store(shares_word() && mark != 0 ? key[0] << mark_bits | mark : mark,
                   std::memory_order_release);
    }
}

inline void PositionTable::Slots::insert(const Key& key, Word mark) const {
    std::uint64_t slot = home(key.hash);
    while (mark_at(slot) != 0) {
        slot = after(slot);
    }
    write_key(slot, key.words);
    write_mark(slot, key.words, mark);
}

Word PositionTable::Slots::find(const Key& key) const { return probe(key).second; }

void PositionTable::find_each(std::span<const Word> keys, Word* codes) const {
    if (!shelves_[1]) {
        std::ranges::transform(keys, codes,
                               [&](Word key) { return key < array_size_ ? cell(key) : 0; });
        return;
    }
    std::array<const Shard*, most_at_once> shards;  // NOLINT(*-member-init)
    std::array<const Word*, most_at_once> homes;    // NOLINT(*-member-init)
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Word hash = Key(keys.subspan(i, 1)).hash;
        shards[i] = &(*shelves_[1])[hash / 2048 % shards_on_a_shelf];
        __builtin_prefetch(homes[i] = shards[i]->start_of(shards[i]->home(hash)));
    }
    // Most keys are at home or next door, and which of the two is not worth a branch.
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Shard& shard = *shards[i];
        const auto if_there = [&](Word slot) {
            return slot & (0 - Word{slot >> shard.mark_bits == keys[i]});
        };
        const Word near = shard.layout == Layout::packed && shard.capacity != 0
                              ? if_there(homes[i][0]) | if_there(homes[i][1])
                              : 0;
        codes[i] =
            near != 0 ? (near & ((Word{1} << shard.mark_bits) - 1)) >> work_bits : find(keys[i]);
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
                                : hash / 32768 % sample != 0 || (entries += sample) < most;
}

[[gnu::always_inline]] inline bool PositionTable::try_store(const Key& key, Word code, Word cost) {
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
    if (shard == nullptr || !shard->fits(key.words, code << work_bits)) {
        return false;
    }
    while (true) {
        const auto [slot, old] = shard->probe(key);
        const Word mark = code << work_bits | std::max(cost, old % (1 << work_bits));
        if (old == 0) {
            if (!count_entry(shard->entries, shard->most_entries, key.hash)) {
                return false;
            }
            if (team_ != nullptr && team_->has_helpers() && !shard->claim(slot, key.words, mark)) {
                continue;
            }
            shard->write_key(slot, key.words);
        }
        shard->write_mark(slot, key.words, mark);
        return true;
    }
}

void PositionTable::store(const Key& key, Word code, std::uint64_t work) {
    const Word cost = fresh + std::min<Word>(std::bit_width(work), fresh - 1);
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

/// The first that fits all that the shard holds, and this entry too. It has the same capacity.
PositionTable::Slots PositionTable::layout_for(const Shard& shard, Position key, Word code) const {
    const std::size_t length = key.size();
    Word first_words = key[0] | 1 | (length == 1 ? largest_key_.load() : 0);
    Word codes = code | (length == 1 ? widest_code_.load() : 0);
    const bool may_pair = length == 2 && (shard.capacity == 0 || shard.layout == Layout::paired);
    if (may_pair && shard.fits(key, code << work_bits)) {
        return {nullptr, shard.capacity, Layout::paired, shard.mark_bits, 2};
    }
    for (std::uint64_t slot = 0; may_pair && slot < shard.capacity; ++slot) {
        first_words |= *shard.start_of(slot) >> shard.mark_bits;
        codes |= shard.mark_at(slot) >> work_bits;
    }
    const auto key_bits = static_cast<unsigned>(std::bit_width(first_words));
    const auto mark_bits = static_cast<unsigned>(std::bit_width(codes) + work_bits);
    if (key_bits + mark_bits <= 64 &&
        (may_pair || (length == 1 && shard.layout == Layout::packed))) {
        return {nullptr, shard.capacity, may_pair ? Layout::paired : Layout::packed,
                mark_bits + (64 - key_bits - mark_bits) / 2, length};
    }
    if (length == 1 && mark_bits <= 16 && shard.layout != Layout::plain) {
        return {nullptr, shard.capacity, Layout::grouped, 16};
    }
    return {.capacity = shard.capacity,
            .layout = Layout::plain,
            .width = 1 + (length < exact_lengths ? length : std::bit_ceil(length + 1))};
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
        // One that is mostly empty only saves time, so it must not take the last of the memory.
        const std::uint64_t times = size * bytes > 16 * this->size() ? 4 : 1;
        if (size > key.words[0] && budget_.has_room(times * size * bytes) &&
            may_take(size * bytes)) {
            return rebuild_array(size, bytes);
        }
    }
    if (!shelves_[shelf_of(length)]) {
        shelves_[shelf_of(length)] = std::make_unique<Shelf>();
    }
    Shard& shard = *shard_of(key);
    Slots next = layout_for(shard, key.words, code);
    const bool is_full = shard.entries >= shard.most_entries;
    if (is_full && shard.pages.size() < quickly_growing_bytes) {
        // Unequal capacities make the shards grow at different times.
        next.capacity = std::max(least_slots, next.capacity * 4);
        next.capacity +=
            next.bytes() < quickly_growing_bytes ? 0 : next.capacity * index_of(key) / 64;
    } else if (is_full) {
        // The other threads wait while a shard grows, so then it grows seldom, if there is room.
        const bool doubles = (expects_growth_ || (team_ != nullptr && team_->has_helpers())) &&
                             may_take(64 * next.bytes());
        next.capacity += next.capacity / (doubles                                      ? 1
                                          : length > 1 || next.layout == Layout::plain ? 2
                                                                                       : 4);
    }
    std::uint64_t bytes = next.bytes();
    if (const std::uint64_t whole_pages =
            (bytes + Pages::huge_page - 1) / Pages::huge_page * Pages::huge_page;
        next.layout >= Layout::paired && bytes > Pages::huge_page / 4 &&
        may_take(8 * whole_pages)) {
        bytes = whole_pages;
        next.capacity = (bytes / 8 - 1) / next.width;
    }
    if (shard.capacity != 0 && !may_take(bytes)) {
        has_evicted_ = true;
        if (is_full) {
            return evict_from(shard);
        }
        // There is no room for a second copy, so the wider slots start empty.
        next.capacity = std::max(least_slots, next.capacity * shard.bytes() / next.bytes());
        shard.pages = Pages();
        shard.capacity = shard.most_entries = 0;
        bytes = next.bytes();
    }
    rebuild_shard(shard, next, bytes);
}

void PositionTable::rebuild_array(std::uint64_t size, std::size_t cell_bytes) {
    PositionTable old(budget_);
    old.array_ = std::exchange(array_, Pages(budget_, size * cell_bytes + array_padding));
    old.array_size_ = std::min(size, std::exchange(array_size_, size));
    old.cell_bytes_ = std::exchange(cell_bytes_, cell_bytes);
    if (old.cell_bytes_ == cell_bytes_) {
        std::copy_n(old.array_.data(), old.array_size_ * cell_bytes_, array_.data());
    }
    // An array whose cells widen is still mostly empty, so it is passed over a word at a time.
    for (Word key = 0; old.cell_bytes_ != cell_bytes_ && key < old.array_size_;) {
        const bool is_empty = old.array_.as<Word>()[key * old.cell_bytes_ / 8] == 0;
        for (const Word end = std::min(key + 8 / old.cell_bytes_, old.array_size_); key < end;
             key = is_empty ? end : key + 1) {
            if (!is_empty) {
                set_cell(key, old.cell(key));
            }
        }
    }
    array_entries_ = size == 0 ? 0 : array_entries_.load();
    if (size == old.array_size_ || size == 0 || !shelves_[1]) {
        return;
    }
    // The array now reaches past all the one-word keys that were hashed.
    for (const std::unique_ptr<Shelf> shelf = std::move(shelves_[1]); const Shard& shard : *shelf) {
        for (std::uint64_t i = 0; i < shard.capacity; ++i) {
            if (Spare spare{}; shard.mark_at(i) != 0) {
                store(shard.key_at(i, spare), shard.mark_at(i) >> work_bits);
            }
        }
    }
}

void PositionTable::rebuild_shard(Shard& shard, const Slots& next, std::uint64_t bytes) {
    const Pages old_pages = std::exchange(shard.pages, Pages(budget_, bytes));
    const Slots old = std::exchange<Slots>(shard, next);
    shard.words = shard.pages.as<Word>();
    shard.most_entries = shard.capacity * (shard.layout == Layout::grouped ? 13 : 10) / 16;
    std::uint64_t entries = 0;
    const Slots slots = shard;
    for (std::uint64_t i = 0; i < old.capacity; ++i) {
        if (Spare spare{}; old.mark_at(i) != 0) {
            slots.insert(old.key_at(i, spare), old.mark_at(i));
            ++entries;
        }
    }
    shard.entries = entries;
}

/// Drops the cheapest third, in place, and halves the work of the rest, so that what was dear long
/// ago gives way in the end. From then on the shard is kept fuller.
void PositionTable::evict_from(Shard& shard) {
    std::array<std::uint64_t, 1 << work_bits> by_work{};
    std::uint64_t entries = 0;
    std::uint64_t gap = 0;
    for (std::uint64_t slot = 0; slot < shard.capacity; ++slot) {
        const Word mark = shard.mark_at(slot);
        by_work[mark % by_work.size()] += mark != 0 ? 1 : 0;
        entries += mark != 0 ? 1 : 0;
        gap = mark == 0 ? slot : gap;
    }
    shard.most_entries = shard.capacity * 13 / 16;
    std::uint64_t doomed = entries - std::min(entries, shard.most_entries * 2 / 3);
    if (evicted_ += doomed; evicted_ / (size() + 1) > most_refills_) {
        budget_.refuse_memory(tr("the search has filled its table {} times over", most_refills_));
    }
    shard.entries = entries - doomed;
    std::size_t least_kept = 0;
    for (; by_work[least_kept] < doomed; ++least_kept) {
        doomed -= by_work[least_kept];
    }
    std::uint64_t due = 0;  // spreads the doomed evenly over those of the borderline work
    for (std::uint64_t slot = shard.after(gap); slot != gap; slot = shard.after(slot)) {
        const Word mark = shard.mark_at(slot);
        if (mark == 0) {
            continue;
        }
        Spare spare{};
        const Position key = shard.key_at(slot, spare);
        shard.write_mark(slot, key, 0);
        due += mark % by_work.size() == least_kept ? doomed : 0;
        if (doomed != 0 && due >= by_work[least_kept]) {
            due -= by_work[least_kept];
        } else if (mark % by_work.size() >= least_kept) {
            const Word cost = mark % by_work.size();
            shard.insert(key, mark - (cost >= fresh ? fresh : std::min<Word>(cost, 1)));
        }
    }
}

void PositionTable::for_each(std::uint64_t most, const Visit& visit) const {
    const auto each_slot = [&](const auto& take) {
        for (const std::unique_ptr<Shelf>& shelf : shelves_) {
            for (const Shard& shard : shelf ? std::span<Shard>(*shelf) : std::span<Shard>()) {
                for (std::uint64_t slot = 0; slot < shard.capacity; ++slot) {
                    if (const Word mark = shard.mark_at(slot); mark != 0) {
                        take(shard, slot, mark);
                    }
                }
            }
        }
    };
    const auto visit_all = [&] {
        std::array<std::uint64_t, fresh> by_cost{};
        each_slot([&](const Shard&, std::uint64_t, Word mark) { ++by_cost[mark % fresh]; });
        Word least = fresh - 1;
        for (std::uint64_t count = by_cost[least];
             least > 0 && count + by_cost[least - 1] <= most;) {
            count += by_cost[--least];
        }
        each_slot([&](const Shard& shard, std::uint64_t slot, Word mark) {
            if (Spare spare{}; mark % fresh >= least) {
                visit(shard.key_at(slot, spare), mark >> work_bits, Word{1} << mark % fresh >> 1);
            }
        });
        for (Word key = 0; key < array_size_; ++key) {
            if (cell(key) != 0) {
                visit({&key, 1}, cell(key), 0);
            }
        }
    };
    team_ != nullptr ? team_->alone(visit_all) : visit_all();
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

}  // namespace bouton
