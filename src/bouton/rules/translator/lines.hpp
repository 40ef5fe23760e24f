// The lines of one C function, and the dropping of those that it does not need.
//
// A variable is written as t and its number, which is never 0.
#pragma once

#include <cstdint>
#include <cstdlib>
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

/// Calls `visit` with the number of each name in the text that is this letter and a number.
template <class Visit>
void for_each_name(const std::string& text, char letter, Visit visit) {
    for (std::size_t at = text.find(letter); at != std::string::npos;
         at = text.find(letter, at + 1)) {
        if (text[at + 1] >= '0' && text[at + 1] <= '9') {
            visit(std::int64_t{std::strtoll(&text[at + 1], nullptr, 10)});
        }
    }
}

/// If there are goals, it keeps only the labels of the code that follows all ways to them.
void drop_tail(std::vector<Line>& lines);

/// The lines that have an effect and those that they need, after a declaration of their variables.
std::string live_text(const std::vector<Line>& lines);

}  // namespace bouton::rules
