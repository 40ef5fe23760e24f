// What games on heaps share. A part is the size of one heap, and so is its key.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bouton/core/game.hpp"
#include "bouton/search/search_solver.hpp"

namespace bouton {

std::vector<Literal> read_heaps(const std::vector<std::string>& words);
std::string describe_heaps(const State& state);
/// Requires a play that leaves one smaller heap.
std::string describe_taking(const State& state, const Play& play);

/// The play that takes `count` stones from a heap.
Play taking(const State& state, std::size_t heap, const Integer& count);

/// The base of a heap game's ruleset, which adds moves().
class HeapRules {
public:
    explicit HeapRules(bool misere) : traits_{.misere = misere} {}

    const Traits& traits() const { return traits_; }
    /// Throws LimitError for a heap that no search can hold.
    static Key key_of(const Literal& heap);
    static Literal literal_of(Key heap) { return Literal::of(heap); }

private:
    Traits traits_;
};

/// The base of a theorem that gives the Grundy value of any heap, and the way to any other value.
class HeapTheorem : public Solver {
public:
    Outcome outcome(const State& state) final;
    Integer grundy(const State& state) final;
    Choices choices(const State& state, std::size_t most) final;
    std::optional<Play> best_play(const State& state) final;

    virtual Integer value_of(const Integer& heap) const = 0;
    /// How many stones to take so that the heap's value becomes `value`, if that can be done.
    /// There must never be two ways, and taking one stone must always be allowed.
    virtual std::optional<Integer> take_to_reach(const Integer& heap,
                                                 const Integer& value) const = 0;
};

/// The base of a heap game, which adds its title and explanation. The theorem is for normal play.
template <class Rules, class Theorem>
class HeapGame : public Game {
public:
    template <class... Parameters>
    HeapGame(bool misere, Budget& budget, const Parameters&... parameters)
        : budget_(budget), rules_(misere, parameters...), theorem_(parameters...) {}

    Traits traits() const final { return rules_.traits(); }
    std::vector<Literal> read_position(const std::vector<std::string>& words) final {
        return read_heaps(words);
    }
    Signature signature(bool /*of_fields*/) final { return {.names = {"n"}}; }
    std::vector<Play> plays(const State& state, std::size_t most) final {
        return search().plays(state, most);
    }
    Theorem* theorem() final { return traits().misere ? nullptr : &theorem_; }
    SearchSolver<Rules>& search() final {
        return search_ ? *search_ : search_.emplace(rules_, budget_);
    }
    std::string describe(const State& state) final { return describe_heaps(state); }
    std::string describe(const State& state, const Play& play) final {
        return describe_taking(state, play);
    }

private:
    Budget& budget_;
    Rules rules_;
    Theorem theorem_;
    std::optional<SearchSolver<Rules>> search_;
};

}  // namespace bouton
