// The positions that an expression names, as in domineering("3x4") or subtraction(9, "s=1,3").
#pragma once

#include <map>
#include <optional>

#include "bouton/games/built_in.hpp"
#include "bouton/values/calculator/reader.hpp"

namespace bouton {

struct GameCall {
    BuiltIn game;
    Settings settings;
    std::vector<std::string> words;

    /// Empty if there is no such game. A word such as "s=1,3" is a parameter.
    static std::optional<GameCall> of(const std::string& name, std::vector<std::string> words);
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

    Form value(const GameCall& call);

    Forms& forms_;
    std::map<std::pair<std::string, Settings>, Opened> games_;
};

}  // namespace bouton
