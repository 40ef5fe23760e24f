#include "bouton/api/catalog.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/games/built_in.hpp"
#include "bouton/judge/contest.hpp"

namespace bouton {

namespace {

GameInfo info_of(const BuiltIn& game) {
    GameInfo info{
        .name = game.name, .rules = game.rules, .position = game.position, .example = game.name};
    for (const std::string& word : game.example_position) {
        info.example += " " + word;
    }
    for (const BuiltIn::Parameter& parameter : game.parameters) {
        info.parameters.push_back({.name = parameter.name, .meaning = parameter.meaning});
        info.example += " -p " + parameter.name + "=" + parameter.example;
    }
    return info;
}

}  // namespace

std::vector<GameInfo> games() { return mapped(built_in_games(), info_of); }

GameInfo game_info(std::string_view name) { return info_of(built_in_game(name)); }

std::vector<FormatInfo> judge_formats() {
    std::vector<FormatInfo> list;
    for (const JudgeFormat& format : known_judge_formats()) {
        const Layout layout = parse_layout(format.layout, format.name);
        list.push_back({.name = std::string(format.name),
                        .problem = std::string(format.problem),
                        .game = std::string(format.game),
                        .input = describe_input(layout),
                        .output = listed(layout.verdicts, "or") +
                                  (layout.for_each_heap ? tr(" for each heap") : "")});
    }
    return list;
}

std::string_view version() { return BOUTON_VERSION; }

}  // namespace bouton
