// The contest problems whose input and output Bouton knows. Each is only data.
#pragma once

#include <span>
#include <string_view>

namespace bouton {

struct JudgeFormat {
    std::string_view name;
    std::string_view problem;
    std::string_view game;
    /// It has the position before the parameters, and bounds on all that the game needs them on.
    std::string_view layout;
    /// The item that is the position, if the game has one and a Tally.
    std::string_view position{};
};

std::span<const JudgeFormat> known_judge_formats();

/// Null if there is none.
const JudgeFormat* find_judge_format(std::string_view name);

}  // namespace bouton
