// The parts of --help that are prose.
#pragma once

#include <string>
#include <string_view>

namespace bouton::cli {

struct Help {
    std::string summary;
    std::string usage;
    std::string closing;
};

Help program_help();
Help solve_help();
Help judge_help();
Help table_help();
Help guess_help();
Help check_help();
Help period_help();
Help value_help();
std::string_view notation_help();
Help suite_help();
Help play_help();
Help serve_help();
Help games_help();
Help bench_help();
Help manual_help();
Help completion_help();

}  // namespace bouton::cli
