// The one way to open a game: a built-in one, a code, a rule file, a function, or a sum of them.
#pragma once

#include "bouton/api/solve.hpp"
#include "bouton/game/game_spec.hpp"
#include "bouton/search/searched_game.hpp"

namespace bouton {

/// Whether it is an expression, such as clobber("xo") + 1/2.
bool is_sum(const std::string& game, bool may_be_file = true);
bool names_sum(const SolveRequest& request);
/// The words after a sum are more of it.
SolveRequest with_whole_sum(SolveRequest request);

/// A built-in name wins over a file of that name, which can be given as ./name.
bool is_rule_file(const std::string& game);

/// Family::with() then sets its parameters. Throws InputError.
std::unique_ptr<Family> open(const GameSpec& spec, Budget& budget);

/// The same with its parameters set, for a game that is to be a summand. Throws InputError unless
/// it has sums.
std::shared_ptr<SearchedGame> open_summand(const GameSpec& spec, const Settings& settings,
                                           Budget& budget);

Settings settings_of(const std::vector<Parameter>& parameters);

}  // namespace bouton
