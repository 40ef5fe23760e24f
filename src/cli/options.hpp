// The options of each verb. This is the one place that knows CLI11, which is slow to compile.
#pragma once

#include "cli/arguments.hpp"

namespace bouton::cli {

struct OptionInfo {
    std::string name;    ///< "--parameter".
    std::string letter;  ///< "-p", or "".
    std::string value;   ///< "NAME=VALUE", or "left|right" for a choice, or "" for a flag.
    std::string meaning;
};

std::vector<OptionInfo> options_of(Verb verb);

/// Puts the options of its verb into `command`, and returns the other words. If they ask for help,
/// the command becomes that. Throws InputError.
std::vector<std::string> parse_options(const Help& help, std::span<const std::string> words,
                                       Command& command);

}  // namespace bouton::cli
