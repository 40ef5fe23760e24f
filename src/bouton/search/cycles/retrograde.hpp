// Games with cycles: builds the graph of all that can be reached, and has GameGraph solve it.
//
// A ruleset may give up on a position, by returning false. The graph is built level by level, so if
// that first happens D moves from the root, it is whole within D - d - 1 moves of a position at
// level d. A finish in that many plies is exact, and the others are not kept.
#pragma once

#include <limits>
#include <optional>

#include "bouton/base/budget.hpp"
#include "bouton/search/tables/code_table.hpp"
#include "bouton/base/error.hpp"
#include "bouton/game/rules.hpp"
#include "bouton/search/cycles/game_graph.hpp"
#include "bouton/search/cycles/lookout.hpp"
#include "bouton/search/node.hpp"
#include "bouton/search/minimax/valuations.hpp"

namespace bouton {

template <Ruleset Rules>
class Retrograde {
public:
    /// Requires a game without scores, in which no move leaves a sum.
    Retrograde(Rules& rules, Budget& budget, Lookout& lookout)
        : rules_(rules),
          budget_(budget),
          lookout_(lookout),
          coding_(rules.traits()),
          solved_(budget) {}

    /// Requires rules that never give up.
    Finish finish(Key position, Player mover) {
        const Node root = coding_.node(position, mover);
        if (solved_.find(root) == 0) {
            solve_from(position, mover);
        }
        return decode(solved_.find(root));
    }

    std::optional<Finish> known(Key position, Player mover) const {
        const std::uint64_t code = solved_.find(coding_.node(position, mover));
        return code != 0 ? std::optional(decode(code)) : std::nullopt;
    }

    void solve_from(Key position, Player mover) {
        GameGraph graph(budget_);
        for (const Outcome outcome : {Outcome::loss, Outcome::draw, Outcome::win}) {
            graph.close_vertex({.outcome = outcome});
        }
        BudgetVector<Node> nodes(endings, &budget_);
        BudgetVector<Vertex> level_ends(&budget_);
        const bool is_whole = explore(coding_.node(position, mover), graph, nodes, level_ends);
        const BudgetVector<Finish> results = std::move(graph).solve();
        for (std::size_t level = 0, vertex = endings; level < level_ends.size(); ++level) {
            for (; vertex < level_ends[level]; ++vertex) {
                budget_.tick();
                const Finish finish = results[vertex];
                if (is_whole ||
                    (finish.outcome != Outcome::draw && level + finish.plies < level_ends.size())) {
                    solved_.set(nodes[vertex],
                                PliesValuation::encode(PliesValuation::value_of(finish)) + 1);
                }
            }
        }
    }

    std::uint64_t stored() const { return solved_.size(); }

private:
    using Vertex = GameGraph::Vertex;

    // The first three vertices are the ended game: lost, drawn and won for who would move next.
    static constexpr Vertex endings = 3;

    static Finish decode(std::uint64_t code) {
        return PliesValuation::finish_of(PliesValuation::decode(code - 1));
    }

    /// Returns false if the rules gave up. `level_ends` gets the end of each level that is whole.
    bool explore(Node root, GameGraph& graph, BudgetVector<Node>& nodes,
                 BudgetVector<Vertex>& level_ends) {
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
        std::size_t level_end = vertex_of(root) + 1;
        for (std::size_t vertex = endings; vertex < nodes.size(); ++vertex) {
            if (!describe(nodes[vertex], level_ends.size(), graph, vertex_of)) {
                graph.add_successor(static_cast<Vertex>(OutcomeValuation::encode(Outcome::draw)));
                for (; vertex < nodes.size(); ++vertex) {
                    graph.close_vertex();
                }
                return false;
            }
            if (vertex + 1 == level_end) {
                level_ends.push_back(static_cast<Vertex>(std::exchange(level_end, nodes.size())));
            }
        }
        return true;
    }

    /// Gives the graph the next vertex. Returns false, and leaves it open, if the rules gave up.
    template <class VertexOf>
    bool describe(Node node, std::uint64_t level, GameGraph& graph, const VertexOf& vertex_of) {
        if (const std::uint64_t code = solved_.find(node); code != 0) {
            graph.close_vertex(decode(code));
            return true;
        }
        budget_.count_positions();
        const Key position = coding_.position(node);
        const Player mover = coding_.mover(node);
        EveryMove visit([&](const Move& move) {
            budget_.tick();
            if (lookout_.is_due()) [[unlikely]] {
                lookout_.look(position, level);
            }
            graph.add_successor(move.ending
                                    ? static_cast<Vertex>(OutcomeValuation::encode(-*move.ending))
                                    : vertex_of(coding_.node(move.parts[0], opponent(mover))));
            return true;
        });
        if (!rules_.moves(position, mover, visit)) {
            return false;
        }
        if (graph.has_successors()) {
            graph.close_vertex();
        } else {
            graph.close_vertex({.outcome = result_when_stuck(rules_, position, mover).outcome()});
        }
        return true;
    }

    Rules& rules_;
    Budget& budget_;
    Lookout& lookout_;
    NodeCoding coding_;
    CodeTable solved_;
};

}  // namespace bouton
