// The verb `play`.
#pragma once

#include "cli/arguments.hpp"
#include "cli/terminal.hpp"

namespace bouton::cli {

void run_play(const Command& command, Terminal& terminal);

}  // namespace bouton::cli
