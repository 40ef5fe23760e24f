// The positions that an expression names, as in domineering("3x4") or subtraction(9, "s=1,3").
#pragma once

#include <map>
#include <optional>

#include "bouton/games/built_in.hpp"
#include "bouton/values/calculator/evaluator.hpp"

namespace bouton {

/// Empty if there is no such game.
std::optional<BuiltIn> called_game(const calculator::Call& call);

/// Values them, and keeps their games open from one call to the next.
class CalledGames {
public:
    explicit CalledGames(Forms& forms) : forms_(forms) {}

    /// It must not outlive this.
    calculator::Scope scope();
    /// So that their memory comes free.
    void close() { games_.clear(); }

private:
    struct Opened {
        std::unique_ptr<Family> family;
        Game* game = nullptr;
    };

    Form value(const BuiltIn& game, const calculator::Call& call);

    Forms& forms_;
    std::map<std::pair<std::string, Settings>, Opened> games_;
};

}  // namespace bouton
