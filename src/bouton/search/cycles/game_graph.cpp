#include "bouton/search/cycles/game_graph.hpp"

#include <algorithm>
#include <numeric>

namespace bouton {

GameGraph::GameGraph(Budget& budget)
    : budget_(budget), successors_(&budget), first_successor_(1, 0, &budget), seeds_(&budget) {}

void GameGraph::close_vertex(Finish known) {
    if (known.outcome != Outcome::draw) {
        seeds_.push_back(
            {.vertex = static_cast<Vertex>(first_successor_.size() - 1), .finish = known});
    }
    close_vertex();
}

BudgetVector<Finish> GameGraph::solve() && {
    const std::size_t vertices = first_successor_.size() - 1;

    // The predecessors of v are predecessors[first_predecessor[v] .. first_predecessor[v + 1]).
    BudgetVector<std::uint64_t> first_predecessor(vertices + 1, &budget_);
    for (const Vertex successor : successors_) {
        budget_.tick();
        ++first_predecessor[successor];
    }
    std::partial_sum(first_predecessor.begin(), first_predecessor.end(), first_predecessor.begin());
    BudgetVector<Vertex> predecessors(successors_.size(), &budget_);
    BudgetVector<std::uint64_t> undecided = std::move(first_successor_);
    for (Vertex vertex = 0; vertex < vertices; ++vertex) {
        for (std::uint64_t edge = undecided[vertex]; edge < undecided[vertex + 1]; ++edge) {
            budget_.tick();
            predecessors[--first_predecessor[successors_[edge]]] = vertex;
        }
        undecided[vertex] = undecided[vertex + 1] - undecided[vertex];
    }
    successors_.clear();
    successors_.shrink_to_fit();

    // The seeds and the queue are both in order of plies, and are merged.
    BudgetVector<Finish> results(vertices, &budget_);
    std::ranges::sort(seeds_, {}, [](const Seed& seed) { return seed.finish.plies; });
    for (const Seed& seed : seeds_) {
        results[seed.vertex] = seed.finish;
    }
    BudgetVector<Vertex> queue(&budget_);
    for (std::size_t head = 0, seed = 0; head < queue.size() || seed < seeds_.size();) {
        const bool seed_first =
            head == queue.size() ||
            (seed < seeds_.size() && seeds_[seed].finish.plies < results[queue[head]].plies);
        const Vertex vertex = seed_first ? seeds_[seed++].vertex : queue[head++];
        const Finish finish = results[vertex];
        for (auto edge = first_predecessor[vertex]; edge < first_predecessor[vertex + 1]; ++edge) {
            budget_.tick();
            const Vertex parent = predecessors[edge];
            if (results[parent].outcome == Outcome::draw &&
                (finish.outcome == Outcome::loss || --undecided[parent] == 0)) {
                results[parent] = {.outcome = -finish.outcome, .plies = finish.plies + 1};
                queue.push_back(parent);
            }
        }
    }
    return results;
}

}  // namespace bouton
