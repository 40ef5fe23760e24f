// All the moves of a position, for a walk that goes through them more than once.
#pragma once

#include "bouton/game/rules.hpp"

#include "bouton/base/wording.hpp"

namespace bouton {

class OptionList : public Pinned {
public:
    OptionList(Rules& rules, Position position, Player mover, Budget& budget) : words_(budget) {
        rules.moves(position, mover, words_);
        budget.require_memory(words_.words().size() * sizeof(Move), tr("the list of moves"));
        moves_.reserve(words_.words().size());
        for (std::size_t next = 0; next < words_.words().size();) {
            const auto [move, after] = words_.move_at(next);
            moves_.push_back(move);
            next = after;
        }
        budget.tick(1 + std::ssize(moves_));
    }

    auto begin() const { return moves_.begin(); }
    auto end() const { return moves_.end(); }
    std::size_t size() const { return moves_.size(); }

private:
    AllMoves words_;
    std::vector<Move> moves_;
};

}  // namespace bouton
