#include "bouton/search/cycles/game_graph.hpp"

#include <bit>

#include "bouton/base/error.hpp"
#include "bouton/base/wording.hpp"

namespace bouton::cycles {

namespace {

/// Numbers the live vertices in order, from 0. Such a number is a *rank*.
class LiveVertices {
public:
    explicit LiveVertices(GameGraph& graph)
        : groups_(graph.solution.size() / 32 + 1, &graph.budget) {
        const Finishes& finishes = graph.solution.finishes();
        for (Vertex vertex = 0; vertex < graph.solution.size(); ++vertex) {
            if (vertex % 32 == 0) {
                graph.budget.tick();
                groups_[vertex / 32].before = count_;
            }
            const Vertex is_live = Code::ends_before(finishes.get(vertex), graph.ply) ? 0 : 1;
            groups_[vertex / 32].members |= is_live << vertex % 32;
            count_ += is_live;
        }
    }

    Vertex count() const { return count_; }
    Vertex rank_of(Vertex vertex) const {
        const auto [before, members] = groups_[vertex / 32];
        return before + static_cast<Vertex>(std::popcount(members & ((1U << vertex % 32) - 1)));
    }

private:
    struct Group {
        Vertex before = 0;
        std::uint32_t members = 0;
    };

    BudgetVector<Group> groups_;
    Vertex count_ = 0;
};

/// The live vertices by rank, with the edges that lead to each.
struct Reversal {
    struct Node {
        Vertex vertex = 0;
        std::uint32_t first_parent = 0;
        std::uint32_t undecided = 0;  // its options, or 0 once it has its code
    };

    explicit Reversal(GameGraph& graph);

    BudgetVector<Node> nodes;  // and one more, which ends the parents of the last
    BudgetVector<Vertex> parents;
    BudgetVector<Vertex> seeds;  // those that are won or lost already, the fastest last
};

Reversal::Reversal(GameGraph& graph)
    : nodes(&graph.budget), parents(&graph.budget), seeds(&graph.budget) {
    const Finishes& finishes = graph.solution.finishes();
    const LiveVertices live(graph);
    nodes.resize(std::size_t{live.count()} + 1);
    Vertex rank = 0;
    for (std::size_t block = 0; block < graph.blocks.size(); ++block) {
        graph.budget.tick(std::ssize(graph.blocks[block].words()) + 64);
        Vertex* at = graph.blocks[block].words().data();
        for (auto [vertex, end] = graph.range_of(block); vertex < end; ++vertex) {
            const Word code = finishes.get(vertex);
            if (Code::ends_before(code, graph.ply)) {
                continue;
            }
            nodes[rank].vertex = vertex;
            if (code == Code::open) {
                for (Vertex left = nodes[rank].undecided = *at++; left > 0; --left, ++at) {
                    ++nodes[*at = live.rank_of(*at)].first_parent;
                }
            } else if (code != Code::drawn) {
                seeds.push_back(rank);
            }
            ++rank;
        }
    }
    std::uint64_t edges = 0;
    for (Node& node : nodes) {
        edges += node.undecided;
    }
    if (edges > no_vertex) {
        throw LimitError(tr("a game with cycles may have at most 4 billion moves in memory."));
    }
    for (std::uint32_t end = 0; Node & node : nodes) {
        node.first_parent = end += node.first_parent;
    }
    parents.resize(edges);
    rank = 0;
    for (Block& block : graph.blocks) {
        const std::span<const Vertex> words = block.words();
        graph.budget.tick(std::ssize(words));
        for (const Vertex* at = words.data(); at != words.data() + words.size(); ++rank) {
            while (nodes[rank].undecided == 0) {
                ++rank;
            }
            for (Vertex left = *at++; left > 0; --left) {
                parents[--nodes[*at++].first_parent] = rank;
            }
        }
        block = {};
    }
    // Most are as fast as any, and need no sorting.
    const auto code_of = [&](Vertex seed) { return finishes.get(nodes[seed].vertex); };
    const auto fastest = std::ranges::partition(
        seeds, [&](Vertex seed) { return Code::plies(code_of(seed)) > graph.ply; });
    std::ranges::sort(seeds.begin(), fastest.begin(), std::greater(), code_of);
}

}  // namespace

void GameGraph::work_back() {
    Finishes& finishes = solution.finishes();
    Reversal reversal(*this);
    auto& [nodes, parents, seeds] = reversal;
    BudgetVector<Vertex> now(&budget);  // those that end in `ply` plies
    BudgetVector<Vertex> next(&budget);
    for (; !now.empty() || !seeds.empty(); now.swap(next), next.clear(), ++ply) {
        for (; !seeds.empty(); seeds.pop_back()) {
            const std::uint64_t plies = Code::plies(finishes.get(nodes[seeds.back()].vertex));
            if (!now.empty() && plies > ply) {
                break;
            }
            ply = plies;
            now.push_back(seeds.back());
        }
        finishes.reserve(0, Code::won_in(ply + 1));
        for (const Vertex rank : now) {
            const bool is_lost = Code::is_lost(finishes.get(nodes[rank].vertex));
            const std::uint32_t end = nodes[rank + 1].first_parent;
            budget.tick(1 + end - nodes[rank].first_parent);
            for (std::uint32_t edge = nodes[rank].first_parent; edge < end; ++edge) {
                Reversal::Node& parent = nodes[parents[edge]];
                if (parent.undecided == 0) {
                    continue;
                }
                parent.undecided = is_lost ? 0 : parent.undecided - 1;
                if (parent.undecided == 0) {
                    finishes.set(parent.vertex,
                                 is_lost ? Code::won_in(ply + 1) : Code::lost_in(ply + 1));
                    next.push_back(parents[edge]);
                }
            }
        }
    }
}

}  // namespace bouton::cycles
