#include "bouton/search/cycles/cyclic_scores.hpp"

#include <algorithm>
#include <queue>

#include "bouton/base/wording.hpp"
#include "bouton/game/solver.hpp"

namespace bouton {

namespace {

std::size_t side_of(Player player) { return player == Player::left ? 0 : 1; }

}  // namespace

CyclicScores::CyclicScores(Rules& rules, Budget& budget, Lookout& lookout)
    : rules_(rules),
      budget_(budget),
      lookout_(lookout),
      positions_(budget),
      nodes_(&budget),
      edges_(&budget),
      lowerings_(1, &budget) {}

CyclicScores::Vertex CyclicScores::vertex_of(Position position, Player mover, std::uint32_t depth) {
    std::vector<Word> key(position.begin(), position.end());
    key.push_back(side_of(mover));
    return positions_.vertex_of(key, depth);
}

CyclicScores::Edge CyclicScores::edge_of(Vertex from, Player mover, const Move& move,
                                         std::uint32_t depth) {
    const Outcome ending = move.ending.value_or(Outcome::draw);
    return {.from = from,
            .to = move.ending
                      ? PositionList::none
                      : vertex_of(move.parts.front(), move.again ? mover : opponent(mover), depth),
            .ending = mover == Player::left ? ending : -ending,
            .points = mover == Player::left ? move.points.exact() : -move.points.exact()};
}

void CyclicScores::explore() {
    while (nodes_.size() < positions_.size()) {
        const auto vertex = static_cast<Vertex>(nodes_.size());
        const std::uint32_t depth = positions_.depth_of(vertex);
        std::vector<Word> position = positions_.position_of(vertex);
        const Player mover = position.back() == 0 ? Player::left : Player::right;
        position.pop_back();
        budget_.count_positions();
        lookout_.pass(rules_, position, depth);
        const std::size_t first = edges_.size();
        for_each_move(rules_, position, mover, budget_, [&](const Move& move) {
            edges_.push_back(edge_of(vertex, mover, move, depth + 1));
            return true;
        });
        if (edges_.size() == first) {
            const Score result = rules_.result(position, mover);
            edges_.push_back(edge_of(vertex, mover,
                                     {.ending = result.finite() ? Outcome::draw : result.outcome(),
                                      .points = Points::of(result.points())},
                                     0));
        }
        nodes_.push_back({first, edges_.size(), mover});
    }
}

CyclicScores::Worth CyclicScores::worth_of(const Edge& edge, Player favoured) const {
    const bool is_left = favoured == Player::left;
    Worth worth = edge.to != PositionList::none ? nodes_[edge.to].worth[side_of(favoured)]
                                                : Worth{Worth::Rank::finite};
    if (edge.ending != Outcome::draw) {
        worth.rank =
            (edge.ending == Outcome::win) == is_left ? Worth::Rank::win : Worth::Rank::loss;
    }
    if (worth.rank == Worth::Rank::finite) {
        worth.points += is_left ? edge.points : -edge.points;
    }
    return worth;
}

void CyclicScores::lower_scores(Player favoured) {
    const std::size_t side = side_of(favoured);
    BudgetVector<std::pair<Vertex, std::size_t>> arrivals(&budget_);
    BudgetVector<std::size_t> waiting(nodes_.size() - solved_, 0,
                                      &budget_);  // edges to a vertex that is not lowered yet
    // A finite score is that of a line that repeats no position, and so is no less than this.
    Integer lowest;
    for (Vertex vertex = solved_; vertex < nodes_.size(); ++vertex) {
        nodes_[vertex].worth[side] = {};
        nodes_[vertex].lowered_by[side] = 0;
        Integer most;
        for (std::size_t i = nodes_[vertex].first_edge; i < nodes_[vertex].end_edge; ++i) {
            budget_.tick();
            const bool is_open = edges_[i].to != PositionList::none && edges_[i].to >= solved_;
            most = std::max(most,
                            abs(is_open ? edges_[i].points : worth_of(edges_[i], favoured).points));
            if (is_open) {
                arrivals.emplace_back(edges_[i].to, i);
                ++waiting[vertex - solved_];
            }
        }
        lowest -= most;
    }
    std::ranges::sort(arrivals);
    using News = std::pair<Worth, Vertex>;
    std::priority_queue<News, BudgetVector<News>, std::greater<>> queue{
        std::greater<>(), BudgetVector<News>(&budget_)};
    // Weighs one edge of the side that lowers, or all those of the favoured one.
    const auto weigh = [&](std::size_t edge) {
        Node& node = nodes_[edges_[edge].from];
        Worth worth = worth_of(edges_[edge], favoured);
        for (std::size_t i = node.first_edge; node.mover == favoured && i < node.end_edge; ++i) {
            budget_.tick();
            worth = std::max(worth, worth_of(edges_[i], favoured));
        }
        worth = worth.rank == Worth::Rank::finite && worth.points < lowest
                    ? Worth{Worth::Rank::unbounded}
                    : worth;
        if (worth < node.worth[side]) {
            node.worth[side] = worth;
            if (node.mover != favoured) {
                lowerings_.push_back(
                    {worth, edge, std::exchange(node.lowered_by[side], lowerings_.size())});
            }
            queue.emplace(std::move(worth), edges_[edge].from);
        }
    };
    for (Vertex vertex = solved_; vertex < nodes_.size(); ++vertex) {
        const Node& node = nodes_[vertex];
        for (std::size_t i = node.first_edge;
             i < (node.mover == favoured ? node.first_edge + 1 : node.end_edge); ++i) {
            weigh(i);
        }
    }
    for (BudgetVector<bool> is_lowered(waiting.size(), false, &budget_); !queue.empty();) {
        const auto [worth, vertex] = queue.top();
        queue.pop();
        if (worth != nodes_[vertex].worth[side]) {
            continue;
        }
        const bool is_first = !is_lowered[vertex - solved_];
        is_lowered[vertex - solved_] = true;
        for (const auto& [to, edge] : std::ranges::equal_range(
                 arrivals, vertex, {}, &std::pair<Vertex, std::size_t>::first)) {
            budget_.tick();
            const Vertex parent = edges_[edge].from;
            waiting[parent - solved_] -= is_first ? 1 : 0;
            if (waiting[parent - solved_] == 0 || nodes_[parent].mover != favoured) {
                weigh(edge);
            }
        }
    }
}

Player CyclicScores::favoured_against(Player mover) const {
    const Outcome endless = rules_.traits().endless;
    return endless == Outcome::draw ? opponent(mover)
                                    : (endless == Outcome::win ? Player::left : Player::right);
}

CyclicScores::Vertex CyclicScores::solved(Position position, Player mover) {
    const Vertex vertex = vertex_of(position, mover, 0);
    if (vertex >= solved_) {
        explore();
        for (const Player side : {Player::left, Player::right}) {
            if (favoured_against(opponent(side)) == side) {
                lower_scores(side);
            }
        }
        solved_ = positions_.size();
    }
    return vertex;
}

Score CyclicScores::score(Position position, Player mover) {
    const Vertex vertex = solved(position, mover);
    const auto refuse = [&](std::string_view why) {
        return Unanswerable(tr("this game with cycles has no score at the position {}: {}",
                               quote(to_string(rules_.literal_of(position))), why));
    };
    const auto score_if = [&](Player favoured) {
        const Worth& worth = nodes_[vertex].worth[side_of(favoured)];
        if (worth.rank == Worth::Rank::unbounded) {
            throw refuse(tr(
                "one player can gain any number of points before ending the game, so no number is "
                "the best."));
        }
        const Score own =
            worth.rank == Worth::Rank::finite
                ? Score(worth.points)
                : Score(worth.rank == Worth::Rank::win ? Outcome::win : Outcome::loss);
        return favoured == mover ? own : -own;
    };
    Score least = score_if(favoured_against(mover));
    if (rules_.traits().endless == Outcome::draw && score_if(mover) != least) {
        throw refuse(
            tr("it depends on what endless play is worth. Say that with ENDLESS = WIN or LOSS, or "
               "forbid the repetition."));
    }
    return least;
}

bool CyclicScores::is_best(Position position, Player mover, const Move& move, bool ends) {
    const Vertex vertex = solved(position, mover);
    const Player favoured = favoured_against(mover);
    const Edge edge = edge_of(vertex, mover, move, 0);
    const Node& node = nodes_[vertex];
    const Worth& worth = node.worth[side_of(favoured)];
    if (ends && favoured != mover && worth.rank != Worth::Rank::win) {
        return edge == edges_[lowerings_[node.lowered_by[side_of(favoured)]].edge];
    }
    return worth_of(edge, favoured) == worth;
}

bool CyclicScores::is_first_to_get(Position position, Player mover, const Move& move,
                                   const Score& least) {
    const Vertex vertex = solved(position, mover);
    const Worth most =
        least.finite() ? Worth{Worth::Rank::finite, -least.points()} : Worth{Worth::Rank::loss};
    std::size_t first = nodes_[vertex].lowered_by[side_of(opponent(mover))];
    while (lowerings_[lowerings_[first].previous].worth <= most) {
        first = lowerings_[first].previous;
    }
    return first != 0 && edge_of(vertex, mover, move, 0) == edges_[lowerings_[first].edge];
}

bool CyclicScores::wins_by(Player mover, const Move& move) {
    const Player favoured = favoured_against(mover);
    const Worth worth = worth_of(edge_of(0, mover, move, 0), favoured);
    const Worth level{Worth::Rank::finite};
    return favoured == mover ? worth > level : worth < level;
}

}  // namespace bouton
