// One thread's latest results, for the depths at which a position takes little work. It stays in
// the processor's cache, while a trip to a large shared table costs as much as a node of the
// search.
#pragma once

#include "bouton/game/player.hpp"
#include "bouton/search/cycles/long_line.hpp"

namespace bouton {

class ScratchTable {
public:
    using Key = PositionTable::Key;

    /// Whether such a position belongs here. The functions that take a key require it.
    bool takes(std::size_t depth, Position position) const {
        return is_slight_[depth] && position.size() <= 2;
    }

    /// Call it for each position that is finished. Nothing belongs here until the shared table
    /// `is_large`, and no end of a LongLine does, since that has to be found again.
    void note(std::size_t depth, std::uint64_t work, bool is_large, Budget& budget) {
        auto& [mean, count] = works_[depth];
        count = std::min(count + 1, works_in_a_mean);
        mean += (static_cast<float>(work) - mean) / count;
        if (is_large && pages_.size() == 0 && budget.has_room(4 * bytes)) [[unlikely]] {
            pages_ = Pages(budget, bytes);
        }
        is_slight_[depth] = mean < slight_work && pages_.size() != 0 && depth > 0 &&
                            depth < LongLine::usual_depth - 1;
    }

    void prefetch(const Key& key) const { __builtin_prefetch(&entry_of(key)); }
    /// The code of the key, or 0 if it has none.
    [[gnu::always_inline]] Word find(const Key& key, Player mover) const {
        const Entry& entry = entry_of(key);
        const Word difference = (entry.first ^ key.words.front()) |
                                (entry.last ^ key.words.back()) |
                                (entry.kind ^ kind_of(key, mover));
        return difference == 0 ? entry.code : 0;
    }
    void store(const Key& key, Player mover, Word code) {
        entry_of(key) = {key.words.front(), key.words.back(), kind_of(key, mover), code};
    }

private:
    struct Entry {
        Word first;
        Word last;
        Word kind;
        Word code;
    };

    struct Work {
        float mean;
        float count;
    };

    static constexpr float slight_work = 16;
    static constexpr float works_in_a_mean = 4096;
    static constexpr unsigned index_bits = 16;
    static constexpr std::size_t bytes = sizeof(Entry) << index_bits;
    static constexpr std::size_t depths = LongLine::usual_depth + 2;

    static Word kind_of(const Key& key, Player mover) {
        return 2 * key.words.size() + static_cast<Word>(mover);
    }
    Entry& entry_of(const Key& key) const {
        return pages_.as<Entry>()[key.hash >> (64 - index_bits)];
    }

    std::array<bool, depths> is_slight_{};
    std::array<Work, depths> works_{};
    Pages pages_;
};

}  // namespace bouton
