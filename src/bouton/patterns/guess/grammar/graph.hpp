// A small graph, with the measures that formulas can name.
#pragma once

#include <bit>

#include "bouton/base/mapped.hpp"
#include "bouton/patterns/guess/grammar/column.hpp"
#include "bouton/text/literal.hpp"

namespace bouton::guessing {

constexpr Number most_vertices = 62;

/// The functions have the meaning of those of formulas. A vertex may be any number.
struct Graph {
    std::vector<Column> edges;
    Number highest = 0;
    std::vector<Column> distances;

    /// Empty unless it is a tuple of edges between different vertices from 1 to most_vertices, all
    /// with a weight or all without.
    static std::optional<Graph> of(const Literal& value) {
        Graph graph;
        for (const Literal& line : value.items) {
            if (line.items.size() != value.items[0].items.size() || line.items.size() < 2 ||
                line.items.size() > 3) {
                return std::nullopt;
            }
            const Column& edge = graph.edges.emplace_back(mapped(
                line.items, [](const Literal& item) { return narrowed(item.number.small()); }));
            graph.highest = std::max({graph.highest, edge[0], edge[1]});
            if (edge[0] == edge[1] || std::min(edge[0], edge[1]) < 1 ||
                graph.highest > most_vertices) {
                return std::nullopt;
            }
        }
        graph.find_distances();
        return graph;
    }

    Column neighbours(Number vertex) const {
        Column near;
        for (const Column& edge : edges) {
            if (edge[0] == vertex || edge[1] == vertex) {
                near.push_back(edge[0] + edge[1] - vertex);
            }
        }
        std::ranges::sort(near);
        return near;
    }

    /// Missing if there is no way.
    Number distance(Number from, Number to) const {
        const bool is_within = std::min(from, to) >= 1 && std::max(from, to) <= highest;
        if (from == to || !is_within) {
            return from == to ? 0 : missing;
        }
        return distances[static_cast<std::size_t>(from)][static_cast<std::size_t>(to)];
    }

    Number subtree_size(Number root, Number vertex) const {
        Number size = 1;
        for (Number other = 1; other <= highest; ++other) {
            size += other != vertex && distance(root, other) != missing &&
                    distance(root, other) == distance(root, vertex) + distance(vertex, other);
        }
        return distance(root, vertex) == missing ? missing : size;
    }

    Number farthest(Number from) const {
        Number most = 0;
        for (Number other = 1; other <= highest; ++other) {
            most = std::max(most, distance(from, other));
        }
        return most;
    }

    /// Among the vertices whose bits are set. A leaf is matched at once, so a forest takes no
    /// search.
    Number matching(std::uint64_t free) const {
        Column fewest;
        Number vertex = 0;
        for (Number one = 1; one <= highest; ++one) {
            Column near = (free >> one & 1) != 0 ? neighbours(one) : Column();
            std::erase_if(near, [&](Number other) { return (free >> other & 1) == 0; });
            if (!near.empty() && (vertex == 0 || near.size() < fewest.size())) {
                fewest = near;
                vertex = one;
            }
        }
        // Some largest matching covers any given vertex that has an edge.
        Number most = 0;
        for (const Number other : fewest) {
            if (2 * most + 1 < std::popcount(free)) {
                most = std::max(most, 1 + matching(free ^ 1ULL << vertex ^ 1ULL << other));
            }
        }
        return most;
    }

    void find_distances() {
        const auto size = static_cast<std::size_t>(highest) + 1;
        distances.assign(size, Column(size, missing));
        for (Number from = 1; from <= highest; ++from) {
            Column& own = distances[static_cast<std::size_t>(from)];
            own[static_cast<std::size_t>(from)] = 0;
            Column queue{from};
            for (std::size_t next = 0; next < queue.size(); ++next) {
                for (const Number near : neighbours(queue[next])) {
                    if (Number& known = own[static_cast<std::size_t>(near)]; known == missing) {
                        known = own[static_cast<std::size_t>(queue[next])] + 1;
                        queue.push_back(near);
                    }
                }
            }
        }
    }
};

}  // namespace bouton::guessing
