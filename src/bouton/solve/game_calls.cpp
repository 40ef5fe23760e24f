#include "bouton/solve/game_calls.hpp"

#include <algorithm>

#include "bouton/solve/fields.hpp"
#include "bouton/values/calculator/functions.hpp"
#include "bouton/values/short/operators.hpp"

namespace bouton {

std::optional<BuiltIn> called_game(const calculator::Call& call) {
    return find_built_in(call.name, calculator::plain_name);
}

calculator::Scope CalledGames::scope() {
    std::vector<std::string> names;
    for (const BuiltIn& game : built_in_games()) {
        std::ranges::replace(names.emplace_back(game.name), '-', '_');
    }
    return {.forms = forms_,
            .position =
                [this](const calculator::Call& call) {
                    const std::optional<BuiltIn> game = called_game(call);
                    return game ? std::optional(value(*game, call)) : std::nullopt;
                },
            .games = std::move(names)};
}

Form CalledGames::value(const BuiltIn& game, const calculator::Call& call) {
    Opened& opened = games_[{game.name, call.settings}];
    if (opened.game == nullptr) {
        opened.family = built_in_family(game, false, forms_.budget());
        opened.game = &opened.family->open(call.settings);
    }
    require_field("value", opened.game->traits());
    Analysis analysis(*opened.game, {.parts = opened.game->read_position(call.words)},
                      Method::automatic, 1, forms_.budget());
    const Valued found = analysis.value();
    return copy_of(found.forms, found.form, forms_);
}

}  // namespace bouton
