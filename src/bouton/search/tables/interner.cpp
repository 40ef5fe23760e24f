#include "bouton/search/tables/interner.hpp"

#include <functional>

#include "bouton/base/error.hpp"

namespace bouton {

namespace {

constexpr std::uint64_t number_mask = 0xffff'ffff;

std::size_t home(std::uint64_t slot, std::size_t capacity) { return (slot >> 32) * capacity >> 32; }

}  // namespace

Interner::Interner(Budget& budget) : text_(&budget), starts_(1, 0, &budget), slots_(16, &budget) {}

std::uint64_t Interner::intern(std::string_view bytes) {
    if (size() * 4 >= slots_.size() * 3) {
        grow();
    }
    const std::uint64_t tag = std::hash<std::string_view>()(bytes) & ~number_mask;
    std::size_t at = home(tag, slots_.size());
    for (; slots_[at] != 0; at = (at + 1) & (slots_.size() - 1)) {
        const std::uint64_t number = (slots_[at] & number_mask) - 1;
        if ((slots_[at] & ~number_mask) == tag && this->bytes(number) == bytes) {
            return number;
        }
    }
    text_.resize(starts_.back());  // an earlier call may have run out of memory half-way
    text_.insert(text_.end(), bytes.begin(), bytes.end());
    starts_.push_back(text_.size());
    slots_[at] = tag | size();
    return size() - 1;
}

void Interner::grow() {
    if (slots_.size() > number_mask) {
        throw LimitError("the search has met 3 billion large positions, the most it can number.");
    }
    BudgetVector<std::uint64_t> larger(2 * slots_.size(), slots_.get_allocator());
    for (const std::uint64_t slot : slots_) {
        if (slot != 0) {
            std::size_t at = home(slot, larger.size());
            while (larger[at] != 0) {
                at = (at + 1) & (larger.size() - 1);
            }
            larger[at] = slot;
        }
    }
    slots_.swap(larger);
}

}  // namespace bouton
