#include "bouton/game/move_name.hpp"

#include "bouton/base/wording.hpp"

namespace bouton {

const ActionWording& wording_of(Action action) {
    static const std::vector<ActionWording> all{
        {"label", {""}},
        {"take", {"take "}},
        {"take-from-heaps", {"take ", " from heap "}},
        {"take-from-both", {"take ", " from both heaps"}},
        {"take-from-left", {"take ", " from the left"}},
        {"take-from-right", {"take ", " from the right"}},
        {"take-and-split", {"take ", " and split the rest into "}},
        {"take-from-heap-and-split", {"take ", " from heap ", " and split the rest into "}},
        {"split", {"split the heap into "}},
        {"split-heap", {"split heap ", " into "}},
        {"move-down", {"move ", " down from stair "}},
        {"subtract", {"subtract ", " * "}},
        {"turn-coins", {"turn "}},
        {"cut", {"cut "}},
        {"pick-colour", {"pick colour ", ": keep ", ", and ", " discards "}},
        {"choose-value", {"to "}},
        {"move-to", {"move to "}},
        {"turn-into", {"turn ", " into "}},
        {"end-with-win", {"end the game with a win"}},
        {"end-with-loss", {"end the game with a loss"}},
        {"end-with-draw", {"end the game with a draw"}}};
    return all[static_cast<std::size_t>(action)];
}

std::vector<std::string> pieces_of(const MoveName& name) {
    std::vector<std::string> pieces;
    pieces.reserve(2 * name.values.size() + 1);
    pieces.emplace_back();
    const auto add = [&](std::string_view words, std::string value) {
        pieces.back() += words;
        pieces.push_back(std::move(value));
        pieces.emplace_back();
    };
    if (name.points != 0) {
        add("score ", name.points.to_string());
        pieces.back() = " and ";
    }
    const std::vector<std::string_view>& words = wording_of(name.action).words;
    const std::size_t group = name.action == Action::take_from_heaps ? 2 : 1;
    for (std::size_t i = 0; i < name.values.size(); ++i) {
        const std::string_view joint = i + group == name.values.size() ? " and " : ", ";
        add(i < words.size() ? words[i] : i % group != 0 ? words[1] : joint, name.values[i]);
    }
    pieces.back() += name.values.size() < words.size() ? words.back() : "";
    if (name.part) {
        add(" in part ", std::to_string(*name.part));
    }
    pieces.back() += name.again ? ", then move again" : "";
    return pieces;
}

std::string in_english(const MoveName& name) {
    std::string text = joined(pieces_of(name), "");
    if (!name.leaves.empty()) {
        text.append(", leaving ").append(name.leaves);
    }
    return text;
}

}  // namespace bouton
