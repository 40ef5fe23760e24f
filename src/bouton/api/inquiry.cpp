#include "bouton/api/inquiry.hpp"

#include <algorithm>
#include <filesystem>

#include "bouton/core/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/rules/game/rule_game.hpp"

namespace bouton {

namespace {

/// A built-in name wins over a file of that name, which can be given as ./name.
bool is_rule_file(const std::string& game) {
    const auto is_named = [&](const BuiltIn& known) { return folded(known.name) == folded(game); };
    std::error_code ignored;
    return folded(game).ends_with(".py") || game.find('/') != std::string::npos ||
           (std::ranges::none_of(built_in_games(), is_named) &&
            std::filesystem::is_regular_file(game, ignored));
}

std::unique_ptr<Game> open_game(const SolveRequest& request, Budget& budget) {
    if (is_rule_file(request.game)) {
        rules::ProgramSetup setup{.misere = request.misere, .printer = request.on_message};
        for (const Parameter& parameter : request.parameters) {
            setup.parameters.emplace_back(parameter.name, parameter.value);
        }
        return rules::open_rule_game(rules::Source::read(request.game), setup, request.native,
                                     budget);
    }
    const BuiltIn game = built_in_game(request.game);
    Setup setup{.misere = request.misere};
    for (const Parameter& parameter : request.parameters) {
        setup.parameters.set(
            parameter.name,
            parse_literal(parameter.value, "parameter " + printable(parameter.name)));
    }
    return open_built_in(game, setup, budget);
}

}  // namespace

Inquiry::Inquiry(const SolveRequest& request, Budget& budget)
    : budget_(budget),
      game_(open_game(request, budget)),
      traits_(game_->traits()),
      state_{.parts = request.at ? game_->read_fields(request.position)
                                 : game_->read_position(request.position),
             .mover = request.first},
      max_moves_(request.max_moves),
      theorem_(request.method == Method::search ? nullptr : game_->theorem()) {}

Solver& Inquiry::solver() {
    used_theorem_ = theorem_ != nullptr;
    return theorem_ != nullptr ? *theorem_ : search();
}

Solver& Inquiry::search() {
    used_search_ = true;
    return game_->search();
}

std::string Inquiry::method() const {
    if (!used_theorem_) {
        return game_->search().method();
    }
    return theorem_->method() + (used_search_ ? "; and by " + game_->search().method() : "");
}

const Choices& Inquiry::choices() {
    return choices_ ? *choices_ : choices_.emplace(solver().choices(state_, max_moves_));
}

std::string Inquiry::name_of(Player player) const {
    if (traits_.partizan) {
        return game_->player_name(player);
    }
    return player == state_.mover ? "first" : "second";
}

std::string Inquiry::subject(Player player) const {
    return traits_.partizan ? name_of(player) : "The " + name_of(player) + " player";
}

}  // namespace bouton
