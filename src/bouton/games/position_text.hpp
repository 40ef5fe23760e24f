// Positions as the built-in games print them. Whatever is printed is whole, and reads back as
// itself.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/base/integer.hpp"

namespace bouton {

/// "3 4 5", or for an empty list "no `plural`".
std::string numbers_text(std::span<const Integer> numbers, std::string_view plural);

/// The words, with "()" in place of a printed empty list such as "no edges".
std::vector<std::string> with_empty_list_read(std::vector<std::string> words);

/// The words of each part of a printed sum: "a + b" may be one word or three. Throws InputError.
std::vector<std::vector<std::string>> words_of_parts(const std::vector<std::string>& words);

}  // namespace bouton
