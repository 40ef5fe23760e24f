// Solves sums of heaps from the Grundy value of each, by the Sprague-Grundy theorem.
//
// It also solves misere play in subtraction games (Ferguson, 1974): there the mover loses when the
// xor is 0 and some value is 2 or more, or when the xor is 1 and none is.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bouton/game/game.hpp"

namespace bouton {

class NimSequence;
struct TakeAndBreak;

/// What a move leaves of a heap, rising. Nothing is one heap of 0.
using Heaps = std::vector<Integer>;

Play leaving(std::size_t part, const Heaps& heaps);

/// Counts some options of a heap, and keeps the first few.
struct Options {
    std::size_t most = 0;
    /// If not, a search for options may stop once it has `most`.
    bool counts = true;
    Integer count;
    std::vector<Heaps> first;

    bool is_full() const { return first.size() >= most; }
    bool is_done() const { return !counts && is_full(); }
    void add(Heaps heaps) {
        count += 1;
        if (!is_full()) {
            first.push_back(std::move(heaps));
        }
    }
};

/// A period that a closed form shows.
struct StatedPeriod {
    Integer preperiod;
    Integer period;
    Integer saltus;
};

/// A part of a State is the size of one heap.
class HeapTheorem : public Solver {
public:
    /// Only a subtraction game may be `misere`.
    explicit HeapTheorem(bool misere) : misere_(misere) {}

    std::string method() const override;
    Outcome outcome(const State& state) override;
    Integer grundy(const State& state) final;
    Choices choices(const State& state, std::size_t most) override;
    std::optional<Play> best_play(const State& state) override;

    /// Completes "Proved by ...", for the values.
    virtual std::string reason() const = 0;
    virtual Integer value_of(const Integer& heap) = 0;
    /// Adds the options of a heap that are worth `value`. Throws LimitError if it cannot count
    /// them. Unless it has to count, it may miss those that are worth more than the heap.
    virtual void find_options(const Integer& heap, const Integer& value, Options& options) = 0;
    /// One that takes little, if the heap has any. By default it takes one stone.
    virtual std::optional<Heaps> some_option(const Integer& heap);

    /// A theorem has one of these two.
    virtual std::optional<StatedPeriod> stated_period() const { return std::nullopt; }
    virtual NimSequence* sequence() { return nullptr; }
    /// The game whose values sequence() holds, if it has a code.
    virtual const TakeAndBreak* code() const { return nullptr; }

    bool is_misere() const { return misere_; }

private:
    /// The value of each heap, and the value that it would need for the position to be lost.
    struct Aim {
        Integer value;
        Integer wanted;
    };
    std::vector<Aim> aims(const State& state);

    bool misere_;
};

}  // namespace bouton
