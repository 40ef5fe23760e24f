#include "bouton/solve/open_game.hpp"

#include <filesystem>

#include "bouton/base/wording.hpp"
#include "bouton/heaps/take_and_break.hpp"
#include "bouton/rules/game/rule_game.hpp"
#include "bouton/solve/game_calls.hpp"

namespace bouton {

bool is_sum(const std::string& game, bool may_be_file) {
    const bool starts_as_number = !game.empty() && (game[0] == '-' || is_digit(game[0]));
    std::error_code ignored;
    return game.find_first_of(starts_as_number ? "({+*^-/" : "({+*^") != std::string::npos &&
           !folded(game).ends_with(".py") &&
           !(may_be_file && std::filesystem::exists(game, ignored));
}

bool names_sum(const SolveRequest& request) {
    return !request.code && is_sum(request.game, request.limits.read_files);
}

SolveRequest with_whole_sum(SolveRequest request) {
    if (names_sum(request)) {
        for (const std::string& word : std::exchange(request.position, {})) {
            request.game += " " + word;
        }
    }
    return request;
}

bool is_rule_file(const std::string& game) {
    const bool is_code = looks_like_code(game) &&
                         game.find_first_not_of(".0123456789abcdefABCDEF") == std::string::npos;
    std::error_code ignored;
    return folded(game).ends_with(".py") ||
           (game.find('/') != std::string::npos && !is_sum(game)) ||
           (!is_code && !find_built_in(game) && std::filesystem::is_regular_file(game, ignored));
}

std::unique_ptr<Family> open(const GameSpec& spec, Budget& budget) {
    if (spec.code) {
        return rules::rule_family({spec.name, spec.code->text}, spec, budget);
    }
    if (spec.is_file && !budget.may_read_files()) {
        throw InputError(tr("no file may be read here, so rules(...) cannot be used."));
    }
    if (budget.may_read_files() && (spec.is_file || is_rule_file(spec.name))) {
        return rules::rule_family(rules::Source::read(spec.name), spec, budget);
    }
    return built_in_family(
        is_sum(spec.name, budget.may_read_files()) ? game_of_sum(spec) : built_in_game(spec.name),
        spec.misere, budget);
}

std::shared_ptr<SearchedGame> open_summand(const GameSpec& spec, const Settings& settings,
                                           Budget& budget) {
    const std::shared_ptr<Family> family = open(spec, budget);
    Game& game = family->with(settings);
    if (const Traits traits = game.traits(); traits.scoring || traits.results) {
        throw InputError(
            tr("{} is not won by the last move, so it has no sums.", printable(spec.name)));
    }
    if (game.traits().misere && !spec.misere) {
        throw InputError(tr("{} sets MISERE, which can hold only for a whole sum. Give --misere.",
                            printable(spec.name)));
    }
    return {family, &dynamic_cast<SearchedGame&>(game)};
}

Settings settings_of(const std::vector<Parameter>& parameters) {
    Settings settings;
    for (const Parameter& parameter : parameters) {
        settings.emplace_back(parameter.name, parameter.value);
    }
    return settings;
}

}  // namespace bouton
