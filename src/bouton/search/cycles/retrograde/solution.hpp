// The positions of one retrograde analysis, numbered from 0 without gaps, and what is known of
// each.
//
// The lower vertices are packed, and the higher are recent. Packing renumbers only the vertices
// that end up packed.
#pragma once

#include "bouton/search/cycles/retrograde/packed_positions.hpp"

namespace bouton::cycles {

class Solution {
public:
    explicit Solution(Budget& budget) : finishes_(budget), packed_(budget), recent_(budget) {}

    Vertex size() const { return packed_.size() + recent_.size(); }
    Vertex packed() const { return packed_.size(); }
    std::size_t bytes() const { return packed_.bytes() + recent_.bytes() + finishes_.bytes(); }
    Finishes& finishes() { return finishes_; }

    /// These two require a vertex that is not packed. The view lasts until the next change.
    Position position(Vertex vertex) const { return recent_.position(vertex - packed()); }
    Player mover(Vertex vertex) const { return recent_.mover(vertex - packed()); }
    /// Requires that all are packed.
    void visit_open(Vertex first, Vertex last, const PackedPositions::Visit& visit) const {
        packed_.visit_open(first, last, finishes_, visit);
    }

    /// Requires an analysis that has ended.
    std::optional<Finish> finish(const Key& key) const;
    /// Each of these sets the vertex of the queries that it finds, and leaves the others.
    void find_packed(std::span<Query> queries) const {
        if (packed() != 0) {
            packed_.find_each(queries);
        }
    }
    void find_recent(std::span<Query> queries) const;
    /// Gives a vertex to each query that has none, which must not be packed. A new one is open.
    void add(std::span<Query> queries);
    /// The same for one position whose result is known. If it throws, nothing has changed.
    void add(const Key& key, Word code);

    /// Packs the vertices below `end`. Requires the others to be open. If it throws, only
    /// destruction is left.
    void pack(Vertex end, Crew& crew);

private:
    void make_room(std::size_t more, Word code);

    Finishes finishes_;
    PackedPositions packed_;
    RecentPositions recent_;
};

}  // namespace bouton::cycles
