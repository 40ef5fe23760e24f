#include "bouton/search/tables/code_table.hpp"

#include <algorithm>
#include <array>

namespace bouton {

namespace {

constexpr std::uint64_t padding =
    24;  // an empty slot after the last, whose fields are read as words
constexpr std::uint64_t least_sharded = 1 << 15;
constexpr std::uint64_t shards_when_large = 16;

std::uint64_t bytes_for(std::uint64_t value) {
    return (static_cast<std::uint64_t>(std::bit_width(value | 1)) + 7) / 8;
}

std::uint64_t mask_of(std::uint64_t bytes) { return ~std::uint64_t{0} >> (64 - 8 * bytes); }

/// An array is so much faster that a small one may be nearly empty. A large one has to be no larger
/// than the hash table that it replaces.
std::uint64_t dense_allowance(std::uint64_t entries) {
    return std::max(
        {std::uint64_t{4096}, 8 * entries, std::min<std::uint64_t>(4096 * entries, 12'000'000)});
}

}  // namespace

template <class Visit>
void CodeTable::for_each_in(const Shard& shard, Visit visit) const {
    for (std::uint64_t i = 0; i < shard.capacity; ++i) {
        const std::byte* const slot = shard.slots.data() + i * slot_bytes_;
        if (const std::uint64_t code = word_at(slot) & code_mask_; code != 0) {
            visit(word_at(slot + code_bytes_) & key_mask_, code);
        }
    }
}

void CodeTable::set_slowly(std::uint64_t key, std::uint64_t code) {
    largest_key_ = std::max(largest_key_, key);
    if (is_dense() || code > code_mask_ || key > key_mask_ || size_ >= review_at_) {
        choose_layout(std::max(code, code_mask_));
    }
    if (is_dense()) {
        write_code(dense_.data() + key * code_bytes_, code);
    } else {
        set_hashed(key, code);
    }
}

/// The fewest slots that may hold so many entries. Growth adds a quarter to that.
std::uint64_t CodeTable::slots_for(std::uint64_t entries) const {
    constexpr std::array<std::uint64_t, 9> eighths{24, 24, 24, 24, 22,
                                                   18, 15, 13, 11};  // by the size of a slot
    return entries * (slot_bytes_ < eighths.size() ? eighths[slot_bytes_] : 10) / 8 + 1;
}

void CodeTable::set_hashed(std::uint64_t key, std::uint64_t code) {
    const std::uint64_t hash = hash_of(key);
    Shard& shard = shards_[hash & shard_mask_];
    if (slots_for(shard.size + 1) > shard.capacity) {
        resize(shard, shard.capacity + std::max<std::uint64_t>(shard.capacity / 4, 16));
    }
    std::byte* const slot = slot_in(shard, hash, key);
    const std::uint64_t before = size_;
    write_code(slot, code);
    write_field(slot + code_bytes_, key_mask_, key);
    shard.size += size_ - before;
}

void CodeTable::resize(Shard& shard, std::uint64_t capacity) {
    Shard larger{.slots = Pages(*budget_, capacity * slot_bytes_ + padding),
                 .capacity = capacity,
                 .size = shard.size};
    for_each_in(shard, [&](std::uint64_t key, std::uint64_t code) {
        std::byte* const slot = slot_in(larger, hash_of(key), key);
        write_field(slot, code_mask_, code);
        write_field(slot + code_bytes_, key_mask_, key);
    });
    shard = std::move(larger);
}

void CodeTable::choose_layout(std::uint64_t largest_code) {
    CodeTable next(*budget_);
    next.code_bytes_ = bytes_for(largest_code);
    next.code_mask_ = mask_of(next.code_bytes_);
    next.key_mask_ = mask_of(bytes_for(largest_key_));
    next.slot_bytes_ = next.code_bytes_ + bytes_for(largest_key_);
    next.largest_key_ = largest_key_;
    next.review_at_ = review_at_ = size_ + size_ / 4 + 16;

    // Room to spare keeps a rising run of keys from copying the array again and again.
    const std::uint64_t room = dense_allowance(size_) / next.code_bytes_;
    const bool outgrown = is_dense() && largest_key_ >= dense_size_;
    const std::uint64_t wanted = std::max(largest_key_, outgrown ? dense_size_ / 4 * 5 : 0);
    if (wanted < room) {
        next.dense_size_ = std::min(room, std::bit_ceil(std::max<std::uint64_t>(wanted + 1, 64)));
        next.dense_ = Pages(*budget_, next.dense_size_ * next.code_bytes_ + padding);
    } else {
        const std::uint64_t shards = size_ < least_sharded ? 1 : shards_when_large;
        if (shards == shards_.size() && next.slot_bytes_ == slot_bytes_) {
            return;
        }
        next.shards_.resize(shards);
        next.shard_mask_ = shards - 1;
        // Unequal capacities make the shards grow at different times.
        for (std::uint64_t i = 0; i < shards; ++i) {
            const std::uint64_t share = next.slots_for(size_ / shards);
            next.resize(next.shards_[i], share + share * i / (4 * shards) + 16);
        }
    }

    CodeTable old = std::exchange(*this, std::move(next));
    if (is_dense() && old.dense_size_ > 0 && code_bytes_ == old.code_bytes_) {
        std::memcpy(dense_.data(), old.dense_.data(),
                    std::min(dense_size_, old.dense_size_) * code_bytes_);
        size_ = old.size_;
        return;
    }
    const auto keep = [&](std::uint64_t key, std::uint64_t code) {
        if (is_dense()) {
            write_code(dense_.data() + key * code_bytes_, code);
        } else {
            set_hashed(key, code);
        }
    };
    for (std::uint64_t key = 0; key < old.dense_size_; ++key) {
        if (const std::uint64_t code = old.find(key); code != 0) {
            keep(key, code);
        }
    }
    for (Shard& shard : old.shards_) {
        old.for_each_in(shard, keep);
        shard = Shard();
        budget_->poll();
    }
}

}  // namespace bouton
