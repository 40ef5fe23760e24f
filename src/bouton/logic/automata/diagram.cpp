#include "bouton/logic/automata/diagram.hpp"

#include <algorithm>
#include <utility>

namespace bouton::logic::automata {

namespace {

constexpr std::size_t most_slots = 1 << 24;

}  // namespace

Memo::Slot& Memo::slot_for(const Node& key) {
    std::uint64_t hash = (std::uint64_t{key.low} << 32 | key.high) * 0x9e3779b97f4a7c15 + key.track;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93 >> 32;
    for (;; ++hash) {
        if (Slot& slot = slots_[hash & (slots_.size() - 1)];
            slot.key == key || slot.key == Slot().key) {
            return slot;
        }
    }
}

Index& Memo::operator[](const Node& key) {
    allowance_.step();
    if (2 * used_ >= slots_.size()) {
        const std::size_t size = std::max<std::size_t>(64, 4 * slots_.size());
        if (size > most_slots || !allowance_.budget().has_room(2 * size * sizeof(Slot))) {
            throw Overgrown();
        }
        BudgetVector<Slot> old(size, slots_.get_allocator());
        old.swap(slots_);
        for (const Slot& slot : old) {
            if (slot.key != Slot().key) {
                slot_for(slot.key) = slot;
            }
        }
    }
    Slot& slot = slot_for(key);
    used_ += std::exchange(slot.key, key) != key ? 1 : 0;
    return slot.value;
}

Index Diagram::add(const Node& node) {
    Index& index = known_[node];
    if (index == no_index) {
        index = static_cast<Index>(nodes.size());
        nodes.push_back(node);
    }
    return index;
}

}  // namespace bouton::logic::automata
