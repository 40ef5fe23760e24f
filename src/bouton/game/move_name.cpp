#include "bouton/game/move_name.hpp"

#include <algorithm>
#include <array>

#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

struct ActionWording {
    std::string_view id;
    const char* message;  ///< Values for which it has no place make a list in its last.
};

constexpr std::array<ActionWording, 21> action_wordings{{
    {"label", "{}"},
    {"take", tr_later("take {}")},
    {"take-from-heaps", ""},
    {"take-from-both", tr_later("take {} from both heaps")},
    {"take-from-left", tr_later("take {} from the left")},
    {"take-from-right", tr_later("take {} from the right")},
    {"take-and-split", tr_later("take {} and split the rest into {}")},
    {"take-from-heap-and-split", tr_later("take {} from heap {} and split the rest into {}")},
    {"split", tr_later("split the heap into {}")},
    {"split-heap", tr_later("split heap {} into {}")},
    {"move-down", tr_later("move {} down from stair {}")},
    {"subtract", tr_later("subtract {} * {}")},
    {"turn-coins", tr_later("turn {}")},
    {"cut", tr_later("cut {}")},
    {"pick-colour", tr_later("pick colour {}: keep {}, and {} discards {}")},
    {"choose-value", tr_later("to {}")},
    {"move-to", tr_later("move to {}")},
    {"turn-into", tr_later("turn {} into {}")},
    {"end-with-win", tr_later("end the game with a win")},
    {"end-with-loss", tr_later("end the game with a loss")},
    {"end-with-draw", tr_later("end the game with a draw")},
}};

std::string action_in_words(Action action, std::span<const std::string> values) {
    if (action == Action::take_from_heaps) {
        std::vector<std::string> takings{tr("take {} from heap {}", values[0], values[1])};
        for (std::size_t i = 2; i < values.size(); i += 2) {
            takings.push_back(tr("{} from heap {}", values[i], values[i + 1]));
        }
        return listed(takings, "and also");
    }
    const std::string_view message = action_wordings[static_cast<std::size_t>(action)].message;
    const auto places = static_cast<std::size_t>(std::ranges::count(message, '{'));
    std::array<std::string, 4> given;
    for (std::size_t i = 0; i < std::min(places, values.size()); ++i) {
        given[i] = i + 1 < places ? values[i] : listed(values.subspan(i));
    }
    return filled(translated(message),
                  fmt::make_format_args(given[0], given[1], given[2], given[3]));
}

}  // namespace

std::string_view id_of(Action action) {
    return action_wordings[static_cast<std::size_t>(action)].id;
}

std::string in_words(const MoveName& name) {
    std::string text = action_in_words(name.action, name.values);
    text = name.points != 0 ? tr("score {} and {}", name.points, text) : text;
    text = name.part ? tr("{} in part {}", text, *name.part) : text;
    text = name.again ? tr("{}, then move again", text) : text;
    return name.leaves.empty() ? text : tr("{}, leaving {}", text, position_in_words(name.leaves));
}

}  // namespace bouton
