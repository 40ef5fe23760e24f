#include "bouton/search/cycles/retrograde/solution.hpp"

#include "bouton/base/error.hpp"
#include "bouton/base/wording.hpp"

namespace bouton::cycles {

namespace {

/// Calls `use` with each query that has no vertex, once what it will read has been fetched.
template <class Use>
[[gnu::always_inline]] inline void for_each_unfound(const RecentPositions& recent,
                                                    std::span<Query> queries, Use use) {
    constexpr std::size_t cached_bytes = 256 << 10;
    constexpr std::size_t lead = 12;
    const bool prefetches = queries.size() > 2 && recent.bytes() > cached_bytes;
    const auto is_unfound = [&](std::size_t i) {
        return i < queries.size() && queries[i].vertex == no_vertex;
    };
    for (std::size_t i = 0; prefetches && i < 2 * lead; ++i) {
        if (is_unfound(i)) {
            recent.prefetch_slot(queries[i].key);
        }
    }
    for (std::size_t i = 0; i < queries.size(); ++i) {
        if (prefetches && is_unfound(i + 2 * lead)) {
            recent.prefetch_slot(queries[i + 2 * lead].key);
        }
        if (prefetches && is_unfound(i + lead)) {
            recent.prefetch_position(queries[i + lead].key);
        }
        if (is_unfound(i)) {
            use(queries[i]);
        }
    }
}

}  // namespace

std::optional<Finish> Solution::finish(const Key& key) const {
    Query query{key};
    find_packed({&query, 1});
    find_recent({&query, 1});
    return query.vertex != no_vertex ? std::optional(Code::finish(finishes_.get(query.vertex)))
                                     : std::nullopt;
}

void Solution::find_recent(std::span<Query> queries) const {
    for_each_unfound(recent_, queries, [&](Query& query) {
        const Vertex place = recent_.find(query.key);
        query.vertex = place != no_vertex ? packed() + place : no_vertex;
    });
}

void Solution::make_room(std::size_t more, Word code) {
    if (size() + more >= no_vertex) {
        throw LimitError(tr("a game with cycles may have at most 4 billion positions."));
    }
    finishes_.reserve(size() + more, code);
}

void Solution::add(std::span<Query> queries) {
    make_room(queries.size(), Code::open);
    for_each_unfound(recent_, queries, [&](Query& query) __attribute__((always_inline)) {
        query.vertex = packed() + recent_.add(query.key);
    });
}

void Solution::add(const Key& key, Word code) {
    make_room(1, code);
    finishes_.set(packed() + recent_.add(key), code);
}

void Solution::pack(Vertex end, Crew& crew) {
    const Vertex count = end - packed();
    recent_.forget_places();
    packed_.add(recent_, count, finishes_, crew);
    recent_.drop(count);
}

}  // namespace bouton::cycles
