// Completion by Tab in a shell. The scripts only ask the program, so they never go out of date.
#pragma once

#include <span>
#include <string>

namespace bouton::cli {

/// The script for a shell. The script calls back with the `words` typed so far, and gets a line for
/// each way to finish the last. Throws InputError.
std::string completion(const std::string& shell, std::span<const std::string> words);

}  // namespace bouton::cli
