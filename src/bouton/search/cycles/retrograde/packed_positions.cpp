#include "bouton/search/cycles/retrograde/packed_positions.hpp"

#include <array>
#include <bit>
#include <numeric>

namespace bouton::cycles {

namespace {

static_assert(std::endian::native == std::endian::little);

/// It touches eight bytes, whatever the width. That is at least 1.
Word read_field(const std::byte* at, unsigned width) {
    Word word = 0;
    std::memcpy(&word, at, sizeof word);
    return word & ~Word{0} >> (64 - 8 * width);
}

void write_field(std::byte* at, unsigned width, Word field) {
    if (width < 4) {
        for (unsigned i = 0; i < width; ++i) {
            at[i] = static_cast<std::byte>(field >> 8 * i);
        }
        return;
    }
    const Word high = field >> 8 * (width - 4);
    std::memcpy(at, &field, 4);
    std::memcpy(at + width - 4, &high, 4);
}

std::uint8_t width_of(Word word) {
    return static_cast<std::uint8_t>((std::bit_width(word | 1) + 7) / 8);
}

std::size_t shelf_of(const Key& key) {
    return 2 * key.position.size() + static_cast<std::size_t>(key.mover);
}

}  // namespace

inline Vertex PackedPositions::Shard::find(const Key& key) const {
    const Vertex* const bucket = bucket_of(key.hash);
    const Word remainder = remainder_of(key.hash);
    for (Vertex place = bucket[0]; place < bucket[1]; ++place) {
        const std::byte* at = record(place);
        bool is_same = read_field(at, widths[0]) == remainder;
        for (std::size_t i = 1; is_same && i < widths.size(); ++i) {
            at += widths[i - 1];
            is_same = read_field(at, widths[i]) == key.position[i];
        }
        if (is_same) {
            return first + place;
        }
    }
    return no_vertex;
}

inline void PackedPositions::Shard::write(Vertex place, Word hash, Position position) const {
    std::byte* at = record(place);
    for (std::size_t i = 0; i < widths.size(); at += widths[i++]) {
        write_field(at, widths[i], i == 0 ? remainder_of(hash) : position[i]);
    }
}

template <class IsWanted, class Use>
void PackedPositions::Shard::read(Vertex from, Vertex to, IsWanted is_wanted, Use use) const {
    if (from >= to) {
        return;
    }
    const Vertex* const ends = starts.as<Vertex>() + 1;
    auto bucket = static_cast<Word>(std::upper_bound(ends, ends + buckets(), from) - ends);
    std::vector<Word> words(widths.size());
    for (Vertex place = from; place < to; ++place) {
        while (ends[bucket] <= place) {
            ++bucket;
        }
        if (is_wanted(place)) {
            const std::byte* at = record(place);
            for (std::size_t i = 0; i < widths.size(); at += widths[i++]) {
                words[i] = read_field(at, widths[i]);
            }
            use(place, bucket << remainder_bits | words[0], std::span(words));
        }
    }
}

inline std::optional<std::size_t> PackedPositions::shard_of(const Key& key) const {
    const auto shelf = shelves_.find(shelf_of(key));
    return shelf != shelves_.end() ? std::optional(shelf->second + (key.hash >> (64 - shard_bits)))
                                   : std::nullopt;
}

void PackedPositions::find_each(std::span<Query> queries) const {
    std::array<const Shard*, 32> shards{};
    while (!queries.empty()) {
        const std::span<Query> some = queries.first(std::min(queries.size(), shards.size()));
        for (std::size_t i = 0; i < some.size(); ++i) {
            const std::optional<std::size_t> index = shard_of(some[i].key);
            shards[i] = index && shards_[*index].size != 0 ? &shards_[*index] : nullptr;
            if (shards[i] != nullptr) {
                __builtin_prefetch(shards[i]->bucket_of(some[i].key.hash));
            }
        }
        for (std::size_t i = 0; i < some.size(); ++i) {
            if (shards[i] != nullptr) {
                const Vertex* const bucket = shards[i]->bucket_of(some[i].key.hash);
                __builtin_prefetch(shards[i]->record(bucket[0]));
                __builtin_prefetch(shards[i]->record(bucket[1]));
            }
        }
        for (std::size_t i = 0; i < some.size(); ++i) {
            if (shards[i] != nullptr) {
                some[i].vertex = shards[i]->find(some[i].key);
            }
        }
        queries = queries.subspan(some.size());
    }
}

void PackedPositions::visit_open(Vertex first, Vertex last, const Finishes& finishes,
                                 const Visit& visit) const {
    auto shard = std::ranges::partition_point(
        shards_, [&](const Shard& one) { return one.first + one.size <= first; });
    for (; shard != shards_.end() && shard->first < last; ++shard) {
        const Word high = static_cast<Word>(shard - shards_.begin()) << (64 - shard_bits);
        shard->read(
            std::max(first, shard->first) - shard->first,
            std::min(last - shard->first, shard->size),
            [&](Vertex place) { return finishes.get(shard->first + place) == Code::open; },
            [&](Vertex place, Word hash, std::span<Word> words) {
                words[0] = Key::first_word(words, shard->mover, high | hash);
                visit(shard->first + place, words, shard->mover);
            });
    }
}

/// A counting sort, by bucket, of the old records and the positions in these places.
auto PackedPositions::enlarged(const Shard& old, Vertex first, const RecentPositions& recent,
                               std::span<const Vertex> places, const Finishes& before,
                               Finishes& after, Budget& ticked) const -> Shard {
    Shard next{.mover = old.mover,
               .widths = old.widths,
               .first = first,
               .size = old.size + static_cast<Vertex>(places.size())};
    next.remainder_bits -= std::bit_width(next.size / 8);
    next.starts = Pages(*budget_, (next.buckets() + 1) * sizeof(Vertex));
    next.widths[0] = width_of(next.remainder_of(~Word{0}));

    const auto for_each_old = [&](auto use) {
        ticked.tick(old.size);
        old.read(
            0, old.size, [](Vertex /*place*/) { return true; },
            [&](Vertex place, Word hash, Position words) { use(old.first + place, hash, words); });
    };
    const auto for_each_new = [&](auto use) {
        ticked.tick(std::ssize(places));
        for (std::size_t i = 0; i < places.size(); ++i) {
            __builtin_prefetch(recent.position(places[std::min(i + 16, places.size() - 1)]).data());
            const Position position = recent.position(places[i]);
            use(size_ + places[i], Key::of(position, old.mover).hash, position);
        }
    };
    auto* const starts = next.starts.as<Vertex>();
    const auto count = [&](Vertex /*vertex*/, Word hash, Position words) {
        ++*next.bucket_of(hash);
        for (std::size_t i = 1; i < words.size(); ++i) {
            next.widths[i] = std::max(next.widths[i], width_of(words[i]));
        }
    };
    if (old.size != 0 && old.buckets() == next.buckets()) {
        const auto* const old_starts = old.starts.as<Vertex>();
        std::transform(old_starts + 1, old_starts + old.buckets() + 1, old_starts, starts,
                       std::minus());
    } else {
        for_each_old(count);
    }
    for_each_new(count);
    std::partial_sum(starts, starts + next.buckets() + 1, starts);
    next.record_bytes = std::reduce(next.widths.begin(), next.widths.end(), std::size_t{0});
    next.records = Pages(*budget_, next.size * next.record_bytes + sizeof(Word));
    const auto place_record = [&](Vertex vertex, Word hash, Position words) {
        const Vertex place = --*next.bucket_of(hash);
        next.write(place, hash, words);
        after.set(first + place, before.get(vertex));
    };
    for_each_old(place_record);
    for_each_new(place_record);
    return next;
}

void PackedPositions::add(const RecentPositions& recent, Vertex count, Finishes& finishes,
                          Crew& crew) {
    const auto key_at = [&](Vertex place) {
        budget_->tick();
        return Key::of(recent.position(place), recent.mover(place));
    };
    // The places of those for shard s come to be places[starts[s] .. starts[s + 1]).
    std::vector<Vertex> starts(shards_.size() + 1);
    for (Vertex place = 0; place < count; ++place) {
        const Key key = key_at(place);
        if (shelves_.try_emplace(shelf_of(key), shards_.size()).second) {
            for (std::size_t i = 0; i < std::size_t{1} << shard_bits; ++i) {
                shards_.push_back({.mover = key.mover,
                                   .widths = std::vector<std::uint8_t>(key.position.size(), 1)});
            }
            starts.resize(shards_.size() + 1);
        }
        ++starts[shard_of(key).value()];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    BudgetVector<Vertex> places(count, budget_);
    for (Vertex place = count; place-- > 0;) {
        places[--starts[shard_of(key_at(place)).value()]] = place;
    }

    std::vector<Vertex> firsts(shards_.size());
    for (std::size_t i = 1; i < shards_.size(); ++i) {
        firsts[i] = firsts[i - 1] + shards_[i - 1].size + starts[i] - starts[i - 1];
    }
    Finishes moved = finishes.blank();
    crew.run(shards_.size(), [&](std::size_t i, const Worker& worker) {
        shards_[i] = enlarged(shards_[i], firsts[i], recent,
                              std::span(places).subspan(starts[i], starts[i + 1] - starts[i]),
                              finishes, moved, worker.budget);
    });
    finishes = std::move(moved);
    size_ += count;
    bytes_ = 0;
    for (const Shard& shard : shards_) {
        bytes_ += shard.starts.size() + shard.records.size();
    }
}

}  // namespace bouton::cycles
