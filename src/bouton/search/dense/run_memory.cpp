#include "bouton/search/dense/run_memory.hpp"

namespace bouton {

namespace {

constexpr int slot_bits = 15;
constexpr std::size_t ways = 4;

}  // namespace

/// A run that is new takes the place of the shortest near it, and gets no bits until it comes
/// again.
RunMemory::Entry* RunMemory::find_or_note(const Run& run) {
    slots_.resize((std::size_t{1} << slot_bits) + ways);
    const std::uint64_t hash =
        (run.first[0] + run.step[0] * 0xbf58476d1ce4e5b9) * 0x9e3779b97f4a7c15;
    Entry* shortest_near = nullptr;
    for (std::uint16_t& slot : std::span(slots_).subspan(hash >> (64 - slot_bits), ways)) {
        if (slot == 0) {
            entries_.push_back(
                {run.first[0], run.step[0], 0, BudgetVector<std::uint64_t>(&budget_)});
            slot = static_cast<std::uint16_t>(entries_.size());
            return nullptr;
        }
        Entry& entry = entries_[slot - 1U];
        if (entry.first == run.first[0] && entry.step == run.step[0]) {
            return &entry;
        }
        shortest_near =
            shortest_near == nullptr || entry.count < shortest_near->count ? &entry : shortest_near;
    }
    shortest_near->first = run.first[0];
    shortest_near->step = run.step[0];
    shortest_near->count = 0;
    shortest_near->bits.clear();
    return nullptr;
}

std::span<const std::uint64_t> RunMemory::take(Run& run, const PositionTable& table) {
    Entry* const entry = find_or_note(run);
    if (entry == nullptr || entry->count > run.count) {
        return {};
    }
    for (; entry->count < run.count; ++entry->count) {
        const std::uint64_t code = table.find(entry->first + entry->count * entry->step);
        if (code == 0) {
            break;
        }
        if (code / 64 >= entry->bits.size()) {
            entry->bits.resize(code / 64 + 1);
        }
        entry->bits[code / 64] |= std::uint64_t{1} << code % 64;
        budget_.tick();
    }
    budget_.tick(std::ssize(entry->bits) / 16);
    run.advance(entry->count);
    return entry->bits;
}

}  // namespace bouton
