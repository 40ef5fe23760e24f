// The verbs that have a file of their own: from a command to the library, and its answer to the
// terminal.
#pragma once

#include "cli/arguments.hpp"
#include "cli/terminal.hpp"

namespace bouton::cli {

void run_judge(const Command& command, Terminal& terminal);
void run_serve(const Command& command, Terminal& terminal);
SuiteAnswer run_suite(const Command& command, Terminal& terminal);
void run_table(const Command& command, Terminal& terminal);
void run_value(const Command& command, Terminal& terminal);
/// These return whether a formula was found, and whether the claim held.
bool run_guess(const Command& command, Terminal& terminal);
bool run_check(const Command& command, Terminal& terminal);

}  // namespace bouton::cli
