// The parts of --help that are prose. That of each verb comes with verb_rules().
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
std::string_view notation_help();

}  // namespace bouton::cli
