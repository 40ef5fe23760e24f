// A Game that gives Rules, and so gets every search. Built-in games and rule files are alike here.
#pragma once

#include "bouton/game/game.hpp"

namespace bouton {

namespace sums {
class Sum;
}
class GameSearch;

class SearchedGame : public Game {
public:
    explicit SearchedGame(Budget& budget);
    ~SearchedGame() override;

    /// The rules last as long as the game. Throws LimitError for a position that no search can
    /// hold.
    virtual Part part_of(const Literal& part) = 0;
    /// A position that moves in `before` have led to.
    virtual Literal literal_after(const Literal& /*before*/, Rules& rules, Position position) {
        return rules.literal_of(position);
    }
    /// Makes room for positions that searches will start from. Returns true if that has changed how
    /// positions are written.
    virtual bool expect(std::span<const State> /*states*/) { return false; }

    /// Adds a part to a sum in normal play, by all that the game knows. By default that is its
    /// theorem, or else its rules. Every sum is of one search.
    virtual void add_to(sums::Sum& sum, const Literal& part);
    /// Completes "Proved by ...", for a game that has_shortcuts().
    virtual std::string method_by_values() const;
    /// The most moves of one part that are weighed by values, one at a time.
    virtual std::size_t most_weighed() const { return ~std::size_t{0}; }
    /// What an answer by search rests on, as a clause to end a sentence; or "".
    virtual std::string caveat() const { return {}; }

    Solver& search(Method method = Method::automatic) final;
    std::vector<Play> plays(const State& state, std::size_t most) final;
    Budget& budget() const { return budget_; }

private:
    friend class GameSearch;

    Budget& budget_;
    std::uint64_t renumberings_ = 0;  // each of which voids the tables of both searches
    std::array<std::unique_ptr<GameSearch>, 2> searches_;  // with shortcuts, and without
};

}  // namespace bouton
