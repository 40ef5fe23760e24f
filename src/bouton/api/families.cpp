#include "bouton/api/families.hpp"

#include <algorithm>
#include <filesystem>

#include "bouton/core/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/heaps/take_and_break.hpp"

namespace bouton {

bool is_rule_file(const std::string& game) {
    const auto is_named = [&](const BuiltIn& known) { return folded(known.name) == folded(game); };
    const bool is_code = looks_like_code(game) &&
                         game.find_first_not_of(".0123456789abcdefABCDEF") == std::string::npos;
    std::error_code ignored;
    return folded(game).ends_with(".py") || game.find('/') != std::string::npos ||
           (!is_code && std::ranges::none_of(built_in_games(), is_named) &&
            std::filesystem::is_regular_file(game, ignored));
}

std::unique_ptr<Family> family_named(const std::string& game, const rules::RuleOptions& options,
                                     Budget& budget) {
    return is_rule_file(game) ? rules::rule_family(rules::Source::read(game), options, budget)
                              : built_in_family(built_in_game(game), options.misere, budget);
}

Settings settings_of(const std::vector<Parameter>& parameters) {
    Settings settings;
    for (const Parameter& parameter : parameters) {
        settings.emplace_back(parameter.name, parameter.value);
    }
    return settings;
}

}  // namespace bouton
