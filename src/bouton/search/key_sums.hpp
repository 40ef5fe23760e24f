// Lends the search of sums (parts/) to a ruleset that says no more than its moves.
//
// Nobody can tell beforehand whether that search or the plain one is quicker on such a game, so
// the two take turns, with rations that double. Each keeps what it has learnt.
#pragma once

#include <optional>

#include "bouton/search/sums/sum_search.hpp"
#include "bouton/search/value_search.hpp"

namespace bouton {

/// A refinement of a ruleset that asks for it.
template <class Rules>
concept WantsSumSearch = Rules::wants_sum_search;

class KeySums final : private parts::PartRules {
public:
    /// Requires normal play, and no move that ends the whole game.
    KeySums(ValueSearch::Moves moves, bool impartial, Budget& budget);

    std::uint64_t stored() const { return mobilities_.size(); }

    /// Holds the parts that the plain search has not settled. Add the values of the others.
    parts::Sum sum_of(std::span<const Key> open);
    /// These are empty if the steps ran out, or if the game has proved too deep or too large
    /// for this search.
    std::optional<Outcome> outcome(const parts::Sum& sum, Player mover, std::int64_t steps);
    std::optional<std::uint64_t> nimber(const parts::Sum& sum, std::int64_t steps);

private:
    void moves(const parts::Word* part, Player mover, parts::Words& out) const override;
    void split(const parts::Word* position, parts::Words& out) const override;
    parts::Estimate estimate(const parts::Word* position) const override;

    std::array<std::uint64_t, 2> mobility(Key part) const;
    void attempt(std::int64_t steps, const std::function<void()>& work);

    ValueSearch::Moves moves_;
    Budget& budget_;
    mutable CodeTable mobilities_;
    parts::SumSearch search_;
    bool has_given_up_ = false;
};

}  // namespace bouton
