#include "bouton/solve/game_calls.hpp"

#include <algorithm>

#include "bouton/solve/fields.hpp"
#include "bouton/values/calculator/functions.hpp"
#include "bouton/values/short/operators.hpp"

namespace bouton {

std::optional<GameCall> GameCall::of(const std::string& name, std::vector<std::string> words) {
    std::optional<BuiltIn> game = find_built_in(name, calculator::plain_name);
    if (!game) {
        return std::nullopt;
    }
    Settings settings;
    std::erase_if(words, [&](const std::string& word) {
        const std::size_t equals = word.find('=');
        if (equals != std::string::npos) {
            settings.emplace_back(word.substr(0, equals), word.substr(equals + 1));
        }
        return equals != std::string::npos;
    });
    return GameCall{std::move(*game), std::move(settings), std::move(words)};
}

calculator::Scope CalledGames::scope() {
    std::vector<std::string> names;
    for (const BuiltIn& game : built_in_games()) {
        std::ranges::replace(names.emplace_back(game.name), '-', '_');
    }
    return {.forms = forms_,
            .position =
                [this](const std::string& name, const std::vector<std::string>& words) {
                    const std::optional<GameCall> call = GameCall::of(name, words);
                    return call ? std::optional(value(*call)) : std::nullopt;
                },
            .games = std::move(names)};
}

Form CalledGames::value(const GameCall& call) {
    Opened& opened = games_[{call.game.name, call.settings}];
    if (opened.game == nullptr) {
        opened.family = built_in_family(call.game, false, forms_.budget());
        opened.game = &opened.family->with(call.settings);
    }
    require_field("value", opened.game->traits());
    Analysis analysis(*opened.game, {.parts = opened.game->read_position(call.words)},
                    Method::automatic, 1, forms_.budget());
    const Valued found = analysis.value();
    return copy_of(found.forms, found.form, forms_);
}

}  // namespace bouton
