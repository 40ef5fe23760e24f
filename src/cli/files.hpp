// The files that the program writes and reads on request.
#pragma once

#include <string>
#include <string_view>

namespace bouton::cli {

/// Replaces the file at once, so that a failure leaves the old one whole. Throws OutputError.
void save_file(const std::string& path, std::string_view text);

/// Writes STEM.txt, or STEM-2.txt and so on if that exists, and returns its name. Throws
/// OutputError.
std::string save_new_file(const std::string& stem, std::string_view text);

/// The contents of the file of that name as UTF-8, or if there is none the text itself.
std::string text_or_file(const std::string& given);

}  // namespace bouton::cli
