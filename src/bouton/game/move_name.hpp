// The name of a move, as data. It is put into words last, and nothing reads those words back.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bouton/game/outcome.hpp"

namespace bouton {

/// What a move does. move_name.cpp shows the values that each takes.
enum class Action : std::uint8_t {
    label,  ///< The game's own notation, such as b2-c2.
    take,
    take_from_heaps,  ///< It repeats: an amount and a heap, for each heap.
    take_from_both,
    take_from_left,
    take_from_right,
    take_and_split,
    take_from_heap_and_split,
    split,
    split_heap,
    move_down,
    subtract,
    turn_coins,
    cut,
    pick_colour,
    choose_value,
    move_to,
    turn_into,
    end_with_win,
    end_with_loss,
    end_with_draw,
};

struct MoveName {
    Action action = Action::label;
    std::vector<std::string> values{};
    /// Of the part's Diagram, in the order of the move.
    std::vector<std::size_t> cells{};
    std::optional<std::size_t> part{};  ///< From 1, if the name has to say which.
    Integer points{};                   ///< If the name has to say them.
    bool again = false;
    std::string leaves{};  ///< The position after it, or "" if that is not worth showing.
};

/// For JSON, as "take-from-both".
std::string_view id_of(Action action);

/// In the language of the request.
std::string in_words(const MoveName& name);

}  // namespace bouton
