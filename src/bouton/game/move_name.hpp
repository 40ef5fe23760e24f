// The name of a move, as data. It is put into words last, and nothing reads those words back.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bouton/game/outcome.hpp"

namespace bouton {

/// What a move does. wording_of() shows the values that each takes.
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

/// The words before each value, and perhaps some after the last. Further values make a list.
struct ActionWording {
    std::string_view id;
    std::vector<std::string_view> words;
};
const ActionWording& wording_of(Action action);

/// The name in pieces that take turns: words of ours, a value, words of ours, and so on.
/// It leaves out `leaves`.
std::vector<std::string> pieces_of(const MoveName& name);
std::string in_english(const MoveName& name);

}  // namespace bouton
