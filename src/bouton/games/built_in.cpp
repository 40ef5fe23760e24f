#include "bouton/games/built_in.hpp"

#include <fmt/core.h>

#include "bouton/core/wording.hpp"

// The list. Each name is a function, in a file of that name, that returns the game's BuiltIn.
#define BOUTON_GAMES(GAME) \
    GAME(nim)              \
    GAME(bash)             \
    GAME(marbles)

namespace bouton {

namespace game_list {
#define BOUTON_DECLARE(name) BuiltIn name();
BOUTON_GAMES(BOUTON_DECLARE)
}  // namespace game_list

std::vector<BuiltIn> built_in_games() {
#define BOUTON_CALL(name) game_list::name(),
    return {BOUTON_GAMES(BOUTON_CALL)};
}

BuiltIn built_in_game(std::string_view name) {
    std::vector<std::string> names;
    for (BuiltIn& game : built_in_games()) {
        if (folded(game.name) == folded(name)) {
            return std::move(game);
        }
        names.push_back(game.name);
    }
    throw InputError(fmt::format("there is no game {}.{} `bouton games` lists them.", quote(name),
                                 did_you_mean(name, names)));
}

std::unique_ptr<Game> open_built_in(const BuiltIn& game, const Setup& setup, Budget& budget) {
    std::vector<std::string> names;
    names.reserve(game.parameters.size());
    for (const BuiltIn::Parameter& parameter : game.parameters) {
        names.push_back(parameter.name);
    }
    setup.parameters.require_known(game.name, names);
    return game.open(setup, budget);
}

}  // namespace bouton
