// The two players. In an impartial game they have the same moves, and the name makes no difference.
#pragma once

#include <array>
#include <cstdint>

namespace bouton {

enum class Player : std::uint8_t { left, right };

constexpr std::array<Player, 2> both_players{Player::left, Player::right};

constexpr Player opponent(Player player) {
    return player == Player::left ? Player::right : Player::left;
}

}  // namespace bouton
