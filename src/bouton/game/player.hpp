// The two players. In an impartial game they have the same moves, and the name makes no difference.
#pragma once

#include <cstdint>

namespace bouton {

enum class Player : std::uint8_t { left, right };

constexpr Player opponent(Player player) {
    return player == Player::left ? Player::right : Player::left;
}

}  // namespace bouton
