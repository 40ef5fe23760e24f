// The words of the translator's C, with its macros expanded. It knows #define and #undef.
#pragma once

#include <deque>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace bouton::rules::wasm {

/// The C has something that this compiler lacks, which what() names.
class Unsupported : public std::runtime_error {
public:
    explicit Unsupported(std::string_view word) : std::runtime_error(std::string(word)) {}
};

using Word = std::string_view;

/// They point into the text, or into `pasted`. The last one is empty.
std::vector<Word> words_of(std::string_view c, std::deque<std::string>& pasted);

bool is_name(Word word);

}  // namespace bouton::rules::wasm
