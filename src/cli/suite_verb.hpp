// `bouton suite`: reports each case that did not simply pass, and then the counts.
#pragma once

#include "cli/arguments.hpp"
#include "cli/terminal.hpp"

namespace bouton::cli {

SuiteAnswer run_suite(const Command& command, Terminal& terminal);

}  // namespace bouton::cli
