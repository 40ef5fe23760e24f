// The lines of one C function, and the dropping of those that it does not need.
//
// A variable is written as t and its number, which is never 0.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bouton/rules/translator/shapes.hpp"

namespace bouton::rules {

struct Line {
    std::string text;
    std::int64_t defines = 0;  ///< It has no effect but on this variable, or on the row in it.
    Site label = 0;            ///< It is this label, which is within no braces.
    Site target = 0;           ///< It jumps to this label.
    bool is_goal = false;
};

/// If there are goals, it keeps only the labels of the code that follows all ways to them.
void drop_tail(std::vector<Line>& lines);

/// The lines that have an effect and those that they need, after a declaration of their variables
/// and of `arrays`.
std::string live_text(const std::vector<Line>& lines, const std::string& arrays);

}  // namespace bouton::rules
