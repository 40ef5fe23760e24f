// The options of some positions, listed together so that they can be looked up together.
#pragma once

#include "bouton/search/cycles/lookout.hpp"
#include "bouton/search/cycles/retrograde/crew.hpp"
#include "bouton/search/cycles/retrograde/finishes.hpp"

namespace bouton::cycles {

class Listing final : private Moves {
public:
    struct Row {
        Vertex vertex = 0;
        bool can_draw = false;   ///< A move ends the game in a draw.
        Word code = Code::open;  ///< Open, unless the moves alone decide it.
        std::size_t end = 0;     ///< Of its options, which follow those of the row before.
    };

    explicit Listing(Budget& budget)
        : Moves(budget, 64), rows_(&budget), options_(&budget), words_(&budget) {}

    void clear();
    /// Adds a row. A `lookout` is passed at each move. It throws what the rules throw, and then
    /// keeps the earlier rows.
    void list(const Worker& worker, Vertex vertex, Position position, Player mover,
              Lookout* lookout = nullptr, std::uint64_t depth = 0);
    void add_known(Vertex vertex, Finish finish) {
        rows_.push_back({.vertex = vertex, .code = Code::of(finish), .end = option_count_});
    }

    std::span<const Row> rows() const { return rows_; }
    /// Of all the rows. Their positions last until the next change.
    std::span<Query> options() { return {options_.data(), rows_.empty() ? 0 : rows_.back().end}; }

private:
    bool take(std::span<const Word> batch) override;
    void make_room(std::size_t words);
    void add_option(Position position);

    BudgetVector<Row> rows_;
    BudgetVector<Query> options_;
    std::size_t option_count_ = 0;
    Words words_;  // of the options
    std::size_t word_count_ = 0;
    // Of the row that is being listed.
    const Worker* worker_ = nullptr;
    Position position_;
    Player next_mover_ = Player::left;
    Lookout* lookout_ = nullptr;
    std::uint64_t depth_ = 0;
    std::optional<Outcome> best_ending_;
};

}  // namespace bouton::cycles
