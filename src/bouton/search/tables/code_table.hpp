// The exact table behind every search: a map from 64-bit keys to codes that are not zero.
//
// Invariant: a key is stored whole and nothing is evicted, so a hit is never wrong.
//
// The table picks its own layout. Keys and codes take only as many bytes as the largest so far.
// While the keys fill enough of 0..largest it is a plain array, and otherwise a hash table:
//
//     dense    | code | code | code | ...            at index key
//     hashed   | code key | code key | ...           linear probing
//
// A large hash table is cut into shards that grow one at a time, so growing needs little extra
// room. It is as empty as about 14 bytes an entry allow, and never more than 80% full.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "bouton/base/budget.hpp"
#include "bouton/platform/pages.hpp"

namespace bouton {

static_assert(std::endian::native == std::endian::little, "fields are read as masked words");

class CodeTable {
public:
    explicit CodeTable(Budget& budget) : budget_(&budget) {}

    /// The code of `key`, or 0 if it has none. O(1) expected.
    [[gnu::always_inline]] std::uint64_t find(std::uint64_t key) const {
        if (key < dense_size_) {
            return word_at(dense_.data() + key * code_bytes_) & code_mask_;
        }
        return shards_.empty() ? 0 : find_hashed(key);
    }

    /// Calls visit(key, find(key)) for each key. It overlaps their trips to memory.
    template <class Visit>
    [[gnu::always_inline]] void find_each(std::span<const std::uint64_t> keys, Visit visit) const {
        constexpr std::size_t group = 64;
        std::array<const std::byte*, group> homes;  // NOLINT(*-member-init)
        for (; !is_dense() && !keys.empty(); keys = keys.subspan(std::min(group, keys.size()))) {
            const auto some = keys.first(std::min(group, keys.size()));
            for (std::size_t i = 0; i < some.size(); ++i) {
                const std::uint64_t hash = hash_of(some[i]);
                __builtin_prefetch(homes[i] = home(shards_[hash & shard_mask_], hash));
            }
            // Most keys are at home or next door, and which of the two is not worth a branch.
            for (std::size_t i = 0; i < some.size(); ++i) {
                const auto code_if_there = [&](const std::byte* slot) {
                    return word_at(slot) & code_mask_ &
                           (0 -
                            std::uint64_t{(word_at(slot + code_bytes_) & key_mask_) == some[i]});
                };
                const std::uint64_t code =
                    code_if_there(homes[i]) | code_if_there(homes[i] + slot_bytes_);
                visit(some[i], code != 0 ? code : find_hashed(some[i]));
            }
        }
        for (const std::uint64_t key : keys) {
            visit(key, find(key));
        }
    }

    /// Sets or replaces the code of `key`. Requires code != 0. O(1) amortised.
    /// If it throws, the table may have lost entries, but holds no wrong one.
    void set(std::uint64_t key, std::uint64_t code) {
        if (key < dense_size_ && code <= code_mask_) {
            largest_key_ = key > largest_key_ ? key : largest_key_;
            write_code(dense_.data() + key * code_bytes_, code);
        } else {
            set_slowly(key, code);
        }
    }

    /// Starts fetching the memory that find(key) will read.
    [[gnu::always_inline]] void prefetch(std::uint64_t key) const {
        if (key < dense_size_) {
            __builtin_prefetch(dense_.data() + key * code_bytes_);
        } else if (!shards_.empty()) {
            const std::uint64_t hash = hash_of(key);
            __builtin_prefetch(home(shards_[hash & shard_mask_], hash));
        }
    }

    std::uint64_t size() const { return size_; }
    bool is_dense() const { return shards_.empty(); }

    /// The array, for a kernel that reads it directly. Valid until the next set().
    struct Dense {
        const std::byte* codes;
        std::uint64_t size;  ///< 0 while the table is hashed.
        std::uint64_t code_bytes;
    };
    Dense dense() const {
        return {.codes = dense_.data(), .size = dense_size_, .code_bytes = code_bytes_};
    }

private:
    struct Shard {
        Pages slots;
        std::uint64_t capacity = 0;
        std::uint64_t size = 0;
    };

    static std::uint64_t word_at(const std::byte* at) {
        std::uint64_t word = 0;
        std::memcpy(&word, at, sizeof word);
        return word;
    }

    static void write_field(std::byte* at, std::uint64_t mask, std::uint64_t value) {
        const std::uint64_t word = (word_at(at) & ~mask) | value;
        std::memcpy(at, &word, sizeof word);
    }

    void write_code(std::byte* at, std::uint64_t code) {
        size_ += (word_at(at) & code_mask_) == 0 ? 1U : 0U;
        write_field(at, code_mask_, code);
    }

    static std::uint64_t hash_of(std::uint64_t key) {
        const Int128 product = Int128{key ^ key >> 29} * 0x5851f42d4c957f2d;
        return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
    }

    std::byte* home(const Shard& shard, std::uint64_t hash) const {
        const auto index = static_cast<std::uint64_t>(Int128{hash} * shard.capacity >> 64);
        return shard.slots.data() + index * slot_bytes_;
    }

    /// The slot that holds `key`, or the empty one where it belongs.
    [[gnu::always_inline]] std::byte* slot_in(const Shard& shard, std::uint64_t hash,
                                              std::uint64_t key) const {
        const std::byte* const end = shard.slots.data() + shard.capacity * slot_bytes_;
        std::byte* slot = home(shard, hash);
        while ((word_at(slot) & code_mask_) != 0 &&
               (word_at(slot + code_bytes_) & key_mask_) != key) {
            slot += slot_bytes_;
            slot = slot == end ? shard.slots.data() : slot;
        }
        return slot;
    }

    [[gnu::always_inline]] std::uint64_t find_hashed(std::uint64_t key) const {
        const std::uint64_t hash = hash_of(key);
        return word_at(slot_in(shards_[hash & shard_mask_], hash, key)) & code_mask_;
    }

    void set_slowly(std::uint64_t key, std::uint64_t code);
    void set_hashed(std::uint64_t key, std::uint64_t code);
    std::uint64_t slots_for(std::uint64_t entries) const;
    void resize(Shard& shard, std::uint64_t capacity);
    void choose_layout(std::uint64_t largest_code);
    template <class Visit>
    void for_each_in(const Shard& shard, Visit visit) const;

    Budget* budget_;
    Pages dense_;
    std::uint64_t dense_size_ = 0;
    std::vector<Shard> shards_;
    std::uint64_t shard_mask_ = 0;
    std::uint64_t code_bytes_ = 1;
    std::uint64_t slot_bytes_ = 0;
    std::uint64_t code_mask_ = 0xff;
    std::uint64_t key_mask_ = 0;
    std::uint64_t size_ = 0;
    std::uint64_t largest_key_ = 0;
    std::uint64_t review_at_ = 0;  // the size at which a hashed table next considers its layout
};

}  // namespace bouton
