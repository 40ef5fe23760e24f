// Reads the .test files of the MCGS solver: sums of games, and questions about each sum.
#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "bouton/game/player.hpp"
#include "bouton/values/short/dyadic.hpp"

namespace bouton::tests {

/// The corners of a wall, as a value and a temperature, with none that is redundant.
using Corners = std::vector<std::array<Dyadic, 2>>;

struct Question {
    enum class Kind : std::uint8_t { winner, nimber, winning_moves, thermograph };

    std::size_t line = 0;
    std::string text;  ///< Such as "winning moves B".
    Kind kind = Kind::winner;
    std::optional<Player>
        mover;  ///< Empty where the sum has to be impartial, and for a thermograph.
    std::optional<std::string> expected;  ///< In the one form that the functions below write.
};

struct GameText {
    std::size_t line = 0;
    std::string title;
    std::string text;
};

struct Chunk {
    std::vector<GameText> games;
    std::vector<Question> questions;
};

struct TestFile {
    std::vector<Chunk> chunks;
    std::vector<std::string> warnings;
};

/// It takes any usual encoding. Throws InputError, whose message starts with "`name`:LINE: ".
TestFile parse_test_file(std::string_view bytes, const std::string& name);

std::string moves_text(const std::set<std::string>& names);
std::string thermograph_text(const std::array<Corners, 2>& walls);

}  // namespace bouton::tests
