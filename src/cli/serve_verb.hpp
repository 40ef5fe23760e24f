// The verb `serve`.
#pragma once

#include "cli/arguments.hpp"
#include "cli/terminal.hpp"

namespace bouton::cli {

void run_serve(const Command& command, Terminal& terminal);

}  // namespace bouton::cli
