// The files that the program writes and reads on request.
#pragma once

#include <string>
#include <string_view>

#include "cli/arguments.hpp"

namespace bouton::cli {

/// Throws InputError if --plot or --save names a file that the command may not write.
void require_outputs(const Command& command);

/// Writes --save; or counterexample.txt, or counterexample-2.txt and so on if that exists. Returns
/// the name, or throws InputError.
std::string save_counterexample(const Command& command, std::string_view input);

/// The contents of the file of that name as UTF-8, or if there is none the text itself.
std::string text_or_file(const std::string& given);

}  // namespace bouton::cli
