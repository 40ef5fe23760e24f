// Lasker's Nim: take any number of stones from a heap, or split it in two.
#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/games/heaps/heap_game.hpp"
#include "bouton/heaps/lasker_theorem.hpp"

namespace bouton::game_list {

BuiltIn lasker() {
    return {
        .name = "lasker",
        .rules = tr(
            "Take any number of stones from one heap, or split it in two. Who cannot move loses."),
        .position = tr("the size of each heap"),
        .example_position = {"4", "2"},
        .open = [](const Setup& setup, Budget& budget) -> std::unique_ptr<Game> {
            HeapMoves moves{.ranges = {Amounts()}};
            moves.listed.leaving[2] = {0};
            return std::make_unique<HeapGame>(tr_later("Lasker's Nim"), std::move(moves),
                                              lasker_theorem(), setup.misere, budget);
        },
        .code = plain_rules("lasker"),
    };
}

}  // namespace bouton::game_list
