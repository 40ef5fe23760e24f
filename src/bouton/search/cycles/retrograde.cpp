#include "bouton/search/cycles/retrograde.hpp"

#include <limits>

#include "bouton/base/error.hpp"

namespace bouton {

/// Numbers the positions level by level, and tells the graph their moves.
class Retrograde::Exploration final : public Moves {
public:
    using Vertex = GameGraph::Vertex;
    /// The first three vertices are the ended game: lost, drawn and won for who would move next.
    static constexpr Vertex endings = 3;

    explicit Exploration(Retrograde& search)
        : Moves(search.budget_, 64),
          graph(search.budget_),
          positions(&search.budget_),
          level_ends(&search.budget_),
          search_(search) {
        for (const Outcome outcome : {Outcome::loss, Outcome::draw, Outcome::win}) {
            graph.close_vertex({.outcome = outcome});
        }
    }

    /// Returns false if the rules gave up.
    bool run(Position root, Player first) {
        std::array numbers{PositionTable(search_.budget_), PositionTable(search_.budget_)};
        numbers_ = &numbers;
        mover_ = first;
        Vertex vertex = vertex_of(root, first);
        Vertex level_end = vertex + 1;
        try {
            for (std::size_t at = 0; vertex < count_; ++vertex) {
                const Word* next = &positions[at];
                const Position listed = take_position(next);
                position_.resize(listed.size());
                for (std::size_t i = 0; i < listed.size(); ++i) {
                    position_[i] = listed[i];
                }
                at = static_cast<std::size_t>(next - positions.data());
                describe();
                if (vertex + 1 == level_end) {
                    level_ends.push_back(std::exchange(level_end, count_));
                    mover_ = opponent(mover_);
                }
            }
        } catch (const GaveUp&) {
            flush();
            graph.add_successor(ended(Outcome::draw));
            for (; vertex < count_; ++vertex) {
                graph.close_vertex();
            }
            return false;
        }
        return true;
    }

    GameGraph graph;
    Words positions;                  ///< In the order of their vertices.
    BudgetVector<Vertex> level_ends;  ///< Of the levels that are whole. Their movers alternate.

private:
    static Vertex ended(Outcome next) { return rank_of(next); }

    [[gnu::always_inline]] Vertex vertex_of(Position position, Player mover) {
        PositionTable& numbers = (*numbers_)[search_.side_of(mover)];
        if (const Word vertex =
                position.size() == 1 ? numbers.find(position[0]) : numbers.find(position);
            vertex != 0) {
            return static_cast<Vertex>(vertex);
        }
        if (count_ == std::numeric_limits<Vertex>::max()) {
            throw LimitError("a game with cycles may have at most 4 billion positions.");
        }
        numbers.store(position, count_);
        append_position(positions, position);
        return count_++;
    }

    void describe() {
        if (const std::optional<Finish> known =
                knows_some_ ? search_.known(position_, mover_) : std::nullopt) {
            return graph.close_vertex(*known);
        }
        search_.budget_.count_positions();
        search_.rules_.moves(position_, mover_, *this);
        flush();
        graph.has_successors()
            ? graph.close_vertex()
            : graph.close_vertex({.outcome = search_.rules_.result(position_, mover_).outcome()});
    }

    bool take(std::span<const Word> batch) override {
        return visit_each(batch, [&](const Move& move) __attribute__((always_inline)) {
            search_.budget_.tick();
            search_.lookout_.pass(search_.rules_, position_, level_ends.size());
            graph.add_successor(move.ending ? ended(-*move.ending)
                                            : vertex_of(move.parts.front(), opponent(mover_)));
            return true;
        });
    }

    Retrograde& search_;
    std::array<PositionTable, 2>* numbers_ = nullptr;
    bool knows_some_ = search_.stored() != 0;
    Vertex count_ = endings;
    std::vector<Word> position_;
    Player mover_ = Player::left;
};

std::optional<Finish> Retrograde::known(Position position, Player mover) const {
    const Word code = solved_[side_of(mover)].find(position);
    return code == 0
               ? std::nullopt
               : std::optional(Finish{static_cast<Outcome>(static_cast<int>((code - 1) % 3) - 1),
                                      (code - 1) / 3});
}

std::optional<Finish> Retrograde::finish(Position position, Player mover) {
    if (const std::optional<Finish> found = known(position, mover)) {
        return found;
    }
    Exploration all(*this);
    const bool is_whole = all.run(position, mover);
    const BudgetVector<Finish> results = std::move(all.graph).solve();
    const Word* next = all.positions.data();
    for (std::size_t level = 0, vertex = Exploration::endings; level < all.level_ends.size();
         ++level) {
        PositionTable& solved = solved_[side_of(level % 2 == 0 ? mover : opponent(mover))];
        for (; vertex < all.level_ends[level]; ++vertex) {
            budget_.tick();
            const Position its_position = take_position(next);
            const auto [outcome, plies] = results[vertex];
            if (is_whole || (outcome != Outcome::draw && level + plies < all.level_ends.size())) {
                solved.store(its_position, 3 * plies + rank_of(outcome) + 1);
            }
        }
    }
    return known(position, mover);
}

}  // namespace bouton
