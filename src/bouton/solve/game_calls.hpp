// The positions that an expression names, as in domineering("3x4") or subtraction(9, "s=1,3").
#pragma once

#include <map>
#include <optional>

#include "bouton/game/game_spec.hpp"
#include "bouton/values/calculator/evaluator.hpp"

namespace bouton {

struct CalledPosition {
    GameSpec game;
    std::vector<std::string> words;

    /// Empty if there is no such game. It takes all but its name from `outer`.
    static std::optional<CalledPosition> of(const calculator::Call& call, GameSpec outer = {});
    /// After "--at", the words are the fields of a rule file that has start().
    std::vector<Literal> parts_in(Game& opened) const;
};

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

    Form value(const CalledPosition& called, const Settings& settings);

    Forms& forms_;
    std::map<std::pair<std::string, Settings>, Opened> games_;
};

}  // namespace bouton
