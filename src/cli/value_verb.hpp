// The verb `value`: an expression, a script, or a prompt.
#pragma once

#include "cli/arguments.hpp"
#include "cli/terminal.hpp"

namespace bouton::cli {

void run_value(const Command& command, Terminal& terminal);

}  // namespace bouton::cli
