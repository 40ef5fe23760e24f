// What `judge` and `check --program` share: the known formats, finding a layout, and wording an
// answer by it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "bouton/judge/layout.hpp"
#include "bouton/solve/analysis.hpp"

namespace bouton {

/// `given` is a layout or the name of a judge format. If it is empty, the rule file `game` has to
/// define LAYOUT. Throws InputError.
Layout layout_for(const std::string& given, const std::string& game, Budget& budget);

/// The line that the judge expects for the test of that number.
std::string contest_answer(const Layout& layout, Analysis& analysis, std::uint64_t test);

/// A contest problem whose input and output Bouton knows. It is only data.
struct JudgeFormat {
    std::string_view name;
    std::string_view problem;
    std::string_view game;
    /// It has the position before the parameters, and bounds on all that the game needs them on.
    std::string_view layout;
    /// The item that is the position, if the game has one and a Tally.
    std::string_view position{};
};

std::span<const JudgeFormat> known_judge_formats();

/// Null if there is none.
const JudgeFormat* find_judge_format(std::string_view name);

}  // namespace bouton
