// Games with cycles: builds the graph of all that can be reached, and has GameGraph solve it.
#pragma once

#include <limits>

#include "bouton/core/budget.hpp"
#include "bouton/core/code_table.hpp"
#include "bouton/core/error.hpp"
#include "bouton/core/ruleset.hpp"
#include "bouton/search/game_graph.hpp"
#include "bouton/search/node.hpp"
#include "bouton/search/valuations.hpp"

namespace bouton {

template <Ruleset Rules>
class Retrograde {
public:
    /// Requires a game without scores, in which no move leaves a sum.
    Retrograde(Rules& rules, Budget& budget)
        : rules_(rules), budget_(budget), coding_(rules.traits()), solved_(budget) {}

    Finish finish(Key position, Player mover) {
        const Node root = coding_.node(position, mover);
        if (solved_.find(root) == 0) {
            solve_from(root);
        }
        return decode(solved_.find(root));
    }

    std::uint64_t stored() const { return solved_.size(); }

private:
    using Vertex = GameGraph::Vertex;

    // The first three vertices are the ended game: lost, drawn and won for who would move next.
    static constexpr Vertex endings = 3;

    static Finish decode(std::uint64_t code) {
        return PliesValuation::finish_of(PliesValuation::decode(code - 1));
    }

    void solve_from(Node root) {
        GameGraph graph(budget_);
        for (const Outcome outcome : {Outcome::loss, Outcome::draw, Outcome::win}) {
            graph.close_vertex({.outcome = outcome});
        }
        BudgetVector<Node> nodes(endings, &budget_);
        explore(root, graph, nodes);
        const BudgetVector<Finish> results = std::move(graph).solve();
        for (std::size_t vertex = endings; vertex < nodes.size(); ++vertex) {
            budget_.tick();
            solved_.set(nodes[vertex],
                        PliesValuation::encode(PliesValuation::value_of(results[vertex])) + 1);
        }
    }

    void explore(Node root, GameGraph& graph, BudgetVector<Node>& nodes) {
        CodeTable vertices(budget_);
        const auto vertex_of = [&](Node node) {
            if (const std::uint64_t vertex = vertices.find(node); vertex != 0) {
                return static_cast<Vertex>(vertex);
            }
            if (nodes.size() == std::numeric_limits<Vertex>::max()) {
                throw LimitError("a game with cycles may have at most 4 billion positions.");
            }
            vertices.set(node, nodes.size());
            nodes.push_back(node);
            return static_cast<Vertex>(nodes.size() - 1);
        };
        for (std::size_t vertex = vertex_of(root); vertex < nodes.size(); ++vertex) {
            if (const std::uint64_t code = solved_.find(nodes[vertex]); code != 0) {
                graph.close_vertex(decode(code));
                continue;
            }
            budget_.count_positions();
            const Key position = coding_.position(nodes[vertex]);
            const Player mover = coding_.mover(nodes[vertex]);
            EveryMove visit([&](const Move& move) {
                budget_.tick();
                graph.add_successor(
                    move.ending ? static_cast<Vertex>(OutcomeValuation::encode(-*move.ending))
                                : vertex_of(coding_.node(move.parts[0], opponent(mover))));
                return true;
            });
            rules_.moves(position, mover, visit);
            if (graph.has_successors()) {
                graph.close_vertex();
            } else {
                graph.close_vertex(
                    {.outcome = result_when_stuck(rules_, position, mover).outcome()});
            }
        }
    }

    Rules& rules_;
    Budget& budget_;
    NodeCoding coding_;
    CodeTable solved_;
};

}  // namespace bouton
