// Solves sums of heaps in misere play, by the game's quotient.
#pragma once

#include "bouton/base/wording.hpp"
#include "bouton/heaps/heap_theorem.hpp"
#include "bouton/heaps/misere/quotient.hpp"

namespace bouton::misere {

/// In misere play, a search of so few is over at once.
constexpr int most_stones_searched = 24;

class QuotientTheorem : public Solver {
public:
    QuotientTheorem(TakeAndBreak rules, Budget& budget)
        : rules_(std::move(rules)), budget_(budget), quotient_(std::in_place, rules_, budget) {}

    /// It extends the quotient as far as the state needs, within a fixed amount of work. If that is
    /// not enough, it gives its memory back for the search, and covers nothing from then on.
    bool covers(const State& state, Target target) override;

    std::string method() const override {
        return tr("the game's misere quotient, from {}", quotient_->method());
    }
    Outcome outcome(const State& state) override;
    Choices choices(const State& state, std::size_t most) override;
    std::optional<Play> best_play(const State& state) override;
    /// Shows no more than `most` heaps.
    std::vector<std::string> lesson(const State& state, std::size_t most);

    /// Null if the game numbers its heaps in another way.
    virtual const TakeAndBreak* code() const { return &rules_; }

protected:
    /// For a game that numbers its heaps in another way: the size in the game of the code.
    virtual Integer stones_in(const Integer& heap) const { return heap; }
    /// And the distinct ways in which it writes a move. A split has just one.
    virtual std::vector<Heaps> spellings_of(const Integer& /*heap*/, Heaps left) {
        return {std::move(left)};
    }

private:
    using Element = Monoid::Element;

    Element of_heap(const Literal& heap) { return quotient_->of_heap(stones_in(heap.number)); }

    Element product_of(std::span<const Literal> heaps);
    void find_winning(const Integer& heap, Element others, Options& options);
    void find_splits(const Integer& total, Element others, const Heaps& beside, Options& options);

    TakeAndBreak rules_;
    Budget& budget_;
    std::optional<Quotient> quotient_;
};

}  // namespace bouton::misere
