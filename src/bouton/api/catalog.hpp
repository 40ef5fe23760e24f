// What this build of Bouton has in it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bouton {

struct ParameterInfo {
    std::string name;
    std::string meaning;
};

struct GameInfo {
    std::string name;
    std::string rules;
    std::string position;  ///< What the words of a position mean, or "" if it takes none.
    std::vector<ParameterInfo> parameters;
    std::string example;  ///< What follows `bouton solve`.
};

struct FormatInfo {
    std::string name;
    std::string problem;
    std::string game;
    std::string input;
    std::string output;
};

std::vector<GameInfo> games();

/// Throws InputError if there is no such game.
GameInfo game_info(std::string_view name);

std::vector<FormatInfo> judge_formats();

/// MAJOR.MINOR.PATCH.
std::string_view version();

}  // namespace bouton
