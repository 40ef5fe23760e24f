// The command line, parsed.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "bouton/bouton.hpp"

namespace bouton::cli {

enum class Verb : std::uint8_t { show_text, solve, judge, games, bench };

struct Command {
    Verb verb = Verb::show_text;
    std::string text;  ///< Help or the version, for show_text.
    /// `game` is also the format of `judge` and the subject of `games`, and `position` holds the
    /// file of `judge`. The method and the limits serve every verb.
    SolveRequest request;
    bool json = false;
};

/// `words` leaves out the program's name. Throws InputError.
Command parse_arguments(std::span<const std::string> words);

}  // namespace bouton::cli
