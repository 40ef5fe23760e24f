#include "bouton/solve/game_calls.hpp"

#include <algorithm>

#include "bouton/games/built_in.hpp"
#include "bouton/solve/fields.hpp"
#include "bouton/solve/open_game.hpp"
#include "bouton/values/calculator/functions.hpp"
#include "bouton/values/short/operators.hpp"

namespace bouton {

std::optional<CalledPosition> CalledPosition::of(const calculator::Call& call, GameSpec outer) {
    outer.is_file = call.name == calculator::rule_file_call && !call.words.empty();
    if (outer.is_file) {
        outer.name = call.words[0];
        return {{std::move(outer), {call.words.begin() + 1, call.words.end()}}};
    }
    const std::optional<BuiltIn> game = find_built_in(call.name, calculator::plain_name);
    outer.name = game ? game->name : "";
    return game ? std::optional(CalledPosition{std::move(outer), call.words}) : std::nullopt;
}

std::vector<Literal> CalledPosition::parts_in(Game& opened) const {
    return game.is_file && !words.empty() && words[0] == "--at"
               ? opened.read_fields({words.begin() + 1, words.end()})
               : opened.read_position(words);
}

calculator::Scope CalledGames::scope() {
    std::vector<std::string> names;
    for (const BuiltIn& game : built_in_games()) {
        std::ranges::replace(names.emplace_back(game.name), '-', '_');
    }
    return {.forms = forms_,
            .position =
                [this](const calculator::Call& call) {
                    const std::optional<CalledPosition> called = CalledPosition::of(call);
                    return called ? std::optional(value(*called, call.settings)) : std::nullopt;
                },
            .games = std::move(names)};
}

Form CalledGames::value(const CalledPosition& called, const Settings& settings) {
    Opened& opened = games_[{called.game.name, settings}];
    if (opened.game == nullptr) {
        opened.family = open(called.game, forms_.budget());
        opened.game = &opened.family->with(settings);
    }
    require_field("value", opened.game->traits());
    Analysis analysis(*opened.game, {.parts = called.parts_in(*opened.game)}, Method::automatic, 1,
                      forms_.budget());
    const Valued found = analysis.value();
    return copy_of(found.forms, found.form, forms_);
}

}  // namespace bouton
