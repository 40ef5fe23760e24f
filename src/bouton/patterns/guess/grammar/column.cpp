#include "bouton/patterns/guess/grammar/column.hpp"

#include <array>
#include <cstring>
#include <utility>

namespace bouton::guessing {

Summary summary_of(Cells cells) {
    Number gaps = 0;
    Number beyond = 0;
    Number differences = 0;
    Number bits = 0;
    for (const Number number : cells) {
        const Number present = number == missing ? 0 : number;
        gaps += number == missing ? 1 : 0;
        beyond |= present >= too_large || present <= -too_large ? 1 : 0;
        differences |= number ^ cells[0];
        bits |= present;
    }
    return {.gaps = static_cast<std::size_t>(gaps),
            .overflows = beyond != 0,
            .is_constant = differences == 0,
            .is_flag = (bits & ~1) == 0};
}

std::uint64_t hash_of(Cells cells) {
    // Four chains, each taking two numbers at a time, keep the multiplier busy.
    std::array<std::uint64_t, 4> chains{1, 2, 3, cells.size()};
    for (; cells.size() >= 2 * chains.size(); cells = cells.subspan(2 * chains.size())) {
        for (std::size_t i = 0; i < chains.size(); ++i) {
            std::uint64_t two = 0;
            std::memcpy(&two, &cells[2 * i], sizeof two);
            chains[i] = (chains[i] ^ chains[i] >> 32 ^ two) * 0x9e37'79b9'7f4a'7c15;
        }
    }
    std::uint64_t hash = mixed(mixed(mixed(mixed(0, chains[0]), chains[1]), chains[2]), chains[3]);
    for (const Number number : cells) {
        hash = mixed(hash, static_cast<std::uint32_t>(number));
    }
    return hash;
}

std::size_t HashIndex::place_of(std::uint64_t hash) const {
    std::size_t place = (hash * 0x9e37'79b9'7f4a'7c15 >> 32) & (slots_.size() - 1);
    while (slots_[place].index != none && slots_[place].hash != hash) {
        place = (place + 1) & (slots_.size() - 1);
    }
    return place;
}

std::optional<std::uint32_t> HashIndex::find(std::uint64_t hash) const {
    const std::uint32_t index = slots_[place_of(hash)].index;
    return index != none ? std::optional(index) : std::nullopt;
}

bool HashIndex::insert(std::uint64_t hash, std::uint32_t index) {
    Slot& slot = slots_[place_of(hash)];
    if (slot.index != none) {
        return false;
    }
    slot = {hash, index};
    if (2 * ++size_ > slots_.size()) {
        for (const Slot& old : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
            if (old.index != none) {
                slots_[place_of(old.hash)] = old;
            }
        }
    }
    return true;
}

}  // namespace bouton::guessing
