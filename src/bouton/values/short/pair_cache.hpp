// Remembers a result for a pair of forms. A hit is exact, since the whole key is kept, but an entry
// may give way to a later one. It grows while it keeps missing, and memory allows.
#pragma once

#include <cstdint>

#include "bouton/base/budget.hpp"

namespace bouton {

class PairCache {
public:
    static constexpr std::uint32_t absent = ~std::uint32_t{0};

    explicit PairCache(Budget& budget)
        : budget_(budget), entries_(std::size_t{1} << bits_, &budget) {}

    std::uint32_t find(std::uint32_t a, std::uint32_t b) const {
        const Entry& entry = entries_[place_of(a, b)];
        return entry.a == a && entry.b == b ? entry.result : absent;
    }

    void keep(std::uint32_t a, std::uint32_t b, std::uint32_t result) {
        if (++kept_ > 2 * entries_.size()) [[unlikely]] {
            grow();
        }
        entries_[place_of(a, b)] = {.a = a, .b = b, .result = result};
    }

private:
    struct Entry {
        std::uint32_t a = 0;
        std::uint32_t b = 0;
        std::uint32_t result = absent;
    };

    std::size_t place_of(std::uint32_t a, std::uint32_t b) const {
        return (std::uint64_t{a} << 32 | b) * 0x9e37'79b9'7f4a'7c15 >> (64 - bits_);
    }

    void grow() {
        kept_ = 0;
        if (budget_.has_room(8 * entries_.size() * sizeof(Entry))) {
            BudgetVector<Entry> old(2 * entries_.size(), &budget_);
            old.swap(entries_);
            ++bits_;
            for (const Entry& entry : old) {
                entries_[place_of(entry.a, entry.b)] = entry;
            }
        }
    }

    Budget& budget_;
    unsigned bits_ = 8;
    BudgetVector<Entry> entries_;
    std::uint64_t kept_ = 0;
};

}  // namespace bouton
