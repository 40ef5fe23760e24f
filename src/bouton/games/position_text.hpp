// Positions as the built-in games print and read them. Whatever is printed is whole, and reads back
// as itself.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/base/budget.hpp"

namespace bouton {

/// "3 4 5", or for an empty list "no `plural`".
std::string numbers_text(std::span<const Integer> numbers, std::string_view plural);

/// The words, with "()" in place of a printed empty list such as "no edges".
std::vector<std::string> with_empty_list_read(std::vector<std::string> words);

/// The words of each part of a printed sum: "a + b" may be one word or three. Throws InputError.
std::vector<std::vector<std::string>> words_of_parts(const std::vector<std::string>& words);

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
