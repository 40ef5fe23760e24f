// A command that is given as one text, such as --program or $CC.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bouton {

/// Split by a POSIX shell's rules for blanks, quotes and backslashes. Nothing is expanded, and no
/// other character is special. Nor is the backslash on Windows. Empty if a quote is never closed.
std::optional<std::vector<std::string>> shell_words(std::string_view text);

/// The path of a file, or else shell_words(). Throws InputError, whose message starts with `place`.
std::vector<std::string> command_words(const std::string& text, std::string_view place);

}  // namespace bouton
