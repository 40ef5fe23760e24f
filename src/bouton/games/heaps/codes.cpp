// Games that are given by a code, and the famous ones that have names.
#include "bouton/games/built_in.hpp"
#include "bouton/games/heaps/heap_game.hpp"

namespace bouton {

namespace {

BuiltIn coded(std::string name, std::string title, const TakeAndBreak& rules, std::string text) {
    return {.name = std::move(name),
            .rules = std::move(text) + " Who cannot move loses.",
            .position = "the size of each heap",
            .example_position = {"7", "3"},
            .open = [title = std::move(title), rules](const Setup& setup, Budget& budget) {
                return take_and_break_game(title, rules, setup.misere, budget);
            }};
}

BuiltIn named(std::string name, std::string_view title, std::string_view code,
              std::string_view text) {
    return coded(std::move(name), fmt::format("{} ({})", title, code),
                 TakeAndBreak::from_code(code), fmt::format("{} Its code is {}.", text, code));
}

}  // namespace

BuiltIn game_of_code(std::string_view code) {
    const TakeAndBreak rules = TakeAndBreak::from_code(code);
    constexpr std::array results{"if that is the whole heap", "and leave one heap",
                                 "and split the rest in two", "and split the rest in three"};
    std::vector<std::string> moves;
    for (std::size_t heaps = 0; heaps < results.size(); ++heaps) {
        if (!rules.leaving[heaps].empty()) {
            moves.push_back(
                fmt::format("{} {}", fmt::join(rules.leaving[heaps], " or "), results[heaps]));
        }
    }
    const std::string name = (code.starts_with('.') ? "0" : "") + std::string(code);
    return coded(
        name, fmt::format("{} game {}", rules.most_heaps() == 3 ? "Hexadecimal" : "Octal", name),
        rules,
        moves.empty() ? "There are no moves." : fmt::format("Take {}.", fmt::join(moves, "; or ")));
}

namespace game_list {

BuiltIn kayles() {
    return named("kayles", "Kayles", "0.77", "Knock down one pin of a row, or two neighbours.");
}

BuiltIn dawson() {
    return named("dawson", "Dawson's Kayles", "0.07", "Knock down two neighbouring pins of a row.");
}

BuiltIn dawson_chess() {
    return named("dawson-chess", "Dawson's chess", "0.137",
                 "Knock down a pin of a row, and its neighbours with it.");
}

BuiltIn officers() {
    return named("officers", "Officers", "0.6",
                 "Take one stone from a heap, and leave the rest as one heap or two.");
}

}  // namespace game_list

}  // namespace bouton
