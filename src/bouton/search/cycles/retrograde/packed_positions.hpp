// Many positions, in little more room than it takes to tell them apart. Each is numbered by its
// place, which changes when more are added.
//
// Positions of one length and mover share a *shelf*. The highest bits of the hash choose a shard of
// it, and the next a bucket of four to eight positions. Those bits are not stored:
//
//     hash      | shard: 5 | bucket | remainder |
//     record    | remainder | second word | third word ...      each in as few bytes as it needs
//
// So one word takes six or seven bytes, with its share of the list of buckets. There are no gaps.
#pragma once

#include <map>

#include "bouton/search/cycles/retrograde/crew.hpp"
#include "bouton/search/cycles/retrograde/finishes.hpp"
#include "bouton/search/cycles/retrograde/recent_positions.hpp"

namespace bouton::cycles {

class PackedPositions {
public:
    /// The position lasts until it returns.
    using Visit = std::function<void(Vertex, Position, Player mover)>;

    explicit PackedPositions(Budget& budget) : budget_(&budget) {}

    Vertex size() const { return size_; }
    std::size_t bytes() const { return bytes_; }

    /// Sets the vertex of each that is here. It overlaps their trips to memory.
    void find_each(std::span<Query> queries) const;
    /// Passes on each vertex from `first` up to `last` that is open.
    void visit_open(Vertex first, Vertex last, const Finishes& finishes, const Visit& visit) const;

    /// Adds the first `count` of `recent`, whose vertices follow those here, and moves every code
    /// along with its position. O(size() + count). If it throws, only destruction is left.
    void add(const RecentPositions& recent, Vertex count, Finishes& finishes, Crew& crew);

private:
    static constexpr unsigned shard_bits = 5;

    struct Shard {
        Player mover = Player::left;
        std::vector<std::uint8_t> widths;  // of the fields of a record
        std::size_t record_bytes = 0;
        unsigned remainder_bits = 64 - shard_bits;
        Vertex first = 0;
        Vertex size = 0;
        Pages starts;  // of each bucket, and the end of the last
        Pages records;

        std::size_t buckets() const { return std::size_t{1} << (64 - shard_bits - remainder_bits); }
        Vertex* bucket_of(Word hash) const {
            return starts.as<Vertex>() + (hash << shard_bits >> shard_bits >> remainder_bits);
        }
        Word remainder_of(Word hash) const { return hash & ((Word{1} << remainder_bits) - 1); }
        std::byte* record(Vertex place) const { return records.data() + place * record_bytes; }

        Vertex find(const Key& key) const;
        void write(Vertex place, Word hash, Position position) const;
        /// Calls visit(place, hash, words) for each wanted place from `from` up to `to`. The hash
        /// lacks the shard's bits, and the first of the words is left to the caller.
        template <class IsWanted, class Use>
        void read(Vertex from, Vertex to, IsWanted is_wanted, Use use) const;
    };

    /// The index of the key's shard, if there is a shelf for it.
    std::optional<std::size_t> shard_of(const Key& key) const;
    Shard enlarged(const Shard& old, Vertex first, const RecentPositions& recent,
                   std::span<const Vertex> places, const Finishes& before, Finishes& after,
                   Budget& ticked) const;

    Budget* budget_;
    std::vector<Shard> shards_;                   // shelf by shelf, in the order of their vertices
    std::map<std::size_t, std::size_t> shelves_;  // the first shard, by twice the length + mover
    Vertex size_ = 0;
    std::size_t bytes_ = 0;
};

}  // namespace bouton::cycles
