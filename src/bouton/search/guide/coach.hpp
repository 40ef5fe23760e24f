// Teaches a Forecaster by playing the game against itself, on every thread.
//
// A game follows a random path of the proof that the network expects: a player who seems to reach
// the target makes the cheapest move that does, and one who does not picks a move in proportion to
// the work of refuting it. Then each position, from the last, learns from its options. A proof
// takes the work of its one move, and a refutation that of all the moves.
#pragma once

#include "bouton/game/rules.hpp"
#include "bouton/search/guide/forecaster.hpp"
#include "bouton/search/guide/game_profile.hpp"

namespace bouton::guide {

/// The targets that the root may still be asked for.
struct Targets {
    std::int64_t least;
    std::int64_t most;
};

class Coach {
public:
    Coach(Rules& rules, Position root, Player mover, const GameProfile& profile, bool uses_bounds,
          Budget& budget);

    /// Plays games of so many positions in all. The root's target rises after each that it wins and
    /// falls after each that it loses, so it stays near the root's value. Returns its mean.
    std::int64_t train(std::uint64_t positions, Targets targets);

    const Forecaster& forecaster() const { return forecaster_; }

private:
    class Pupil;

    Rules& rules_;
    Position root_;
    Player mover_;
    bool uses_bounds_;
    Budget& budget_;
    Forecaster forecaster_;
    float spread_;
    float target_ = 0.5F;
    std::uint64_t seeds_ = 0;
};

}  // namespace bouton::guide
