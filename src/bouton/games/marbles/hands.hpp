// The marbles that the players hold, and the three ways to solve the game.
//
// Theorem: picking in falling order of a[i] + b[i] is best for both. Suppose Bob had every colour.
// Each that Alice gets instead raises her margin by (a[i] - 1) + (b[i] - 1), so the two are simply
// taking turns at a pile of these amounts, and the largest is always the best to take.
#pragma once

#include "bouton/games/built_in.hpp"
#include "bouton/search/dense/pick_game.hpp"

namespace bouton::marbles {

inline std::size_t side(Player player) { return static_cast<std::size_t>(player); }

inline std::size_t last_pick(const Play& play) {
    return static_cast<std::size_t>(play.into[0].items.back().number.small());
}

struct Hands {
    std::array<std::vector<Integer>, 2> counts;  // Alice's, then Bob's

    std::size_t colours() const { return counts[0].size(); }
    const Integer& count(Player player, std::size_t colour) const {
        return counts[side(player)][colour];
    }
    bool is_shared(std::size_t colour) const {
        return counts[0][colour] != 0 && counts[1][colour] != 0;
    }

    /// A player's marbles of the colours that could never be picked.
    Integer unshared(Player player) const {
        Integer total;
        for (std::size_t colour = 0; colour < colours(); ++colour) {
            total += is_shared(colour) ? 0 : count(player, colour);
        }
        return total;
    }

    std::vector<std::size_t> open_colours(const State& state) const {
        std::vector<bool> picked(colours());
        for (const Literal& colour : state.parts[0].items) {
            picked[static_cast<std::size_t>(colour.number.small())] = true;
        }
        std::vector<std::size_t> open;
        for (std::size_t colour = 0; colour < colours(); ++colour) {
            if (!picked[colour] && is_shared(colour)) {
                open.push_back(colour);
            }
        }
        return open;
    }

    PickGame pick_game(const State& state) const {
        PickGame game;
        for (const std::size_t colour : open_colours(state)) {
            game.gains[0].push_back(count(state.mover, colour) - 1);
            game.gains[1].push_back(count(opponent(state.mover), colour) - 1);
        }
        return game;
    }

    Play picking(const State& state, std::size_t colour) const {
        Play play{.into = state.parts, .points = count(state.mover, colour) - 1};
        play.into[0].items.push_back(Literal::of(colour));
        return play;
    }
};

/// These two must not outlive the hands.
std::unique_ptr<Solver> theorem_for(const Hands& hands, Budget& budget);
std::unique_ptr<Solver> search_for(const Hands& hands, Budget& budget);
std::unique_ptr<Tally> tally(Budget& budget);

}  // namespace bouton::marbles
