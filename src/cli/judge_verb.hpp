// `bouton judge`: connects a file or standard input, and standard output, to the library.
#pragma once

#include "cli/arguments.hpp"
#include "cli/terminal.hpp"

namespace bouton::cli {

void run_judge(const Command& command, Terminal& terminal);

}  // namespace bouton::cli
