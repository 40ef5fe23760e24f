// Rules whose positions are whole sums, for the games in which values do not add: misere play,
// draws and cycles.
//
// Invariant: a position is a count of parts and then the parts as bytes, in sorted order, without
// those in which nobody can move. A part is its kind and sign, its length, and its words.
#pragma once

#include "bouton/game/rules.hpp"
#include "bouton/search/tables/position_table.hpp"

namespace bouton {

class SumRules final : public Rules {
public:
    /// Requires a game without scores and results. The parts may have any such rules.
    SumRules(const Traits& traits, Budget& budget);

    Part whole_of(std::span<const Part> parts);
    std::vector<Part> parts_of(Position sum) const;

    void moves(Position sum, Player mover, Moves& out) override;
    Literal literal_of(Position sum) override;
    std::shared_ptr<Rules> for_thread(Budget& budget) override;

private:
    struct Kind {
        Kind(std::shared_ptr<Rules> its_rules, Budget& budget, ThreadTeam& team)
            : rules(std::move(its_rules)), is_live(budget, team) {}

        std::shared_ptr<Rules> rules;
        PositionTable is_live;  // 1 if it is not, and 2 if it is
    };
    class PartReader;

    void append_if_live(std::size_t label, Position part, std::string& bytes);

    Budget& budget_;
    ThreadTeam alone_;  // of this one thread, so that the tables may evict
    std::vector<std::unique_ptr<Kind>> kinds_;
};

}  // namespace bouton
