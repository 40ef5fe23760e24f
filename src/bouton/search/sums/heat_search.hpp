// Who wins a sum of a few small forms. It is played out only until the bounds of heat.hpp decide
// it.
//
// It errs on one side: it may give up, and then says that Left does not surely win. It adds no
// forms up, so it needs no Turn. Each thread has its own.
#pragma once

#include "bouton/search/sums/heat.hpp"

namespace bouton::sums {

class HeatSearch {
public:
    static constexpr std::size_t most_parts = 32;
    using Parts = std::span<const Heat* const>;

    explicit HeatSearch(Budget& budget) : known_(&budget) {}

    /// Of the sum plus `number` / Heat::one. Requires modest forms that are no numbers, and no
    /// total of their stops and the number beyond 500 or its negative.
    bool left_surely_wins(Parts sum, int number, Player mover);

private:
    /// | forms, falling: 6 of 18 bits | number: 16 | mover | 1 | answer |
    __extension__ using Entry = unsigned __int128;

    static Entry key_of(Parts sum, int number, Player mover);
    bool wins(Parts sum, int number, Player mover);
    bool try_moves(Parts sum, int number, Player mover);

    BudgetVector<Entry> known_;  // a later entry takes the place of an earlier
    int fuel_ = 0;
};

}  // namespace bouton::sums
