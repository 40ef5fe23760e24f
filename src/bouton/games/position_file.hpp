// A word that is either a position or the name of a file that holds one.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "bouton/base/budget.hpp"

namespace bouton {

/// Calls `parse` with the word, or if that fails and there is such a file, with its bytes. An
/// InputError of `parse` gets the place, such as "the board 'xy': " for the `noun` "board".
void read_word_or_file(const std::string& word, std::string_view noun, const Budget& budget,
                       const std::function<void(std::string_view)>& parse);

/// Decoded, with ASCII for look-alikes, one space for each blank, a line feed for each line end,
/// and without quotes, invisible marks, or blanks at the ends of lines.
std::u32string typed_lines(std::string_view bytes);

/// The same without its empty lines, and with no line feed at its end.
std::u32string typed_text(std::string_view bytes);

}  // namespace bouton
