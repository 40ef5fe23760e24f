// The contest problems whose input and output Bouton knows. Each is only data.
#pragma once

#include <string>
#include <vector>

#include "bouton/formats/layout.hpp"

namespace bouton {

struct JudgeFormat {
    std::string name;
    std::string problem;
    std::string game;
    Layout layout;
    /// What to print when the first player wins, and when not. If these are empty, the score.
    std::string win;
    std::string loss;
};

std::vector<JudgeFormat> known_judge_formats();

}  // namespace bouton
