// Which game is meant. open() in solve/open_game.hpp is the one way from this to a game.
#pragma once

#include "bouton/game/native.hpp"
#include "bouton/game/rule_code.hpp"

namespace bouton {

struct GameSpec {
    /// A built-in name, a code, a sum, or the path of a rule file.
    std::string name;
    bool is_file = false;  ///< The name is a path, whatever it looks like.
    bool misere = false;
    Native native = Native::automatic;
    std::function<void(std::string_view)> on_message{};  ///< Gets what rules print, and warnings.
    std::shared_ptr<const RuleCode>
        code{};  ///< Rules held in memory, which `name` then only names.

    /// That of any request.
    template <class Request>
    static GameSpec of(const Request& request) {
        return {.name = request.game,
                .misere = request.misere,
                .native = request.native,
                .on_message = request.on_message,
                .code = request.code};
    }
};

}  // namespace bouton
