// Finds the game that a request names: a built-in one, a sum, or a rule file.
#pragma once

#include <memory>

#include "bouton/api/solve.hpp"
#include "bouton/game/game.hpp"
#include "bouton/rules/game/rule_game.hpp"

namespace bouton {

/// Whether it is an expression, such as clobber("xo") + 1/2.
bool is_sum(const std::string& game, bool may_be_file = true);
bool names_sum(const SolveRequest& request);
/// The words after a sum are more of it.
SolveRequest joined(SolveRequest request);

/// A built-in name wins over a file of that name, which can be given as ./name.
bool is_rule_file(const std::string& game);

/// Throws InputError.
std::unique_ptr<Family> family_named(const std::string& game, const rules::RuleOptions& options,
                                     Budget& budget);

template <class Request>
std::unique_ptr<Family> family_for(const Request& request, Budget& budget) {
    return family_named(request.game,
                        {.misere = request.misere,
                         .native = request.native,
                         .printer = request.on_message,
                         .code = request.code},
                        budget);
}

Settings settings_of(const std::vector<Parameter>& parameters);

}  // namespace bouton
