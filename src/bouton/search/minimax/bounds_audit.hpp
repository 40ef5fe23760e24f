// Holds a user's hint_bounds against what the rules alone give: the results of the search, and
// plain searches of a few hundred positions each.
#pragma once

#include "bouton/game/rules.hpp"

namespace bouton {

class BoundsAudit {
public:
    BoundsAudit(Rules& rules, Budget& budget) : rules_(rules), budget_(budget) {}

    /// The search has found that the mover's result lies in `found`. Throws InputError if the hint
    /// rules that out.
    void compare(Position position, Player mover, const ScoreRange& found);

    /// Call it for each hint that the search relies on. Throws InputError.
    void sample(Position position, Player mover, const ScoreRange& claim) {
        if (++credit_ > 0) [[unlikely]] {
            test(position, mover, claim);
        }
    }

private:
    struct TooLarge {};

    void test(Position position, Player mover, const ScoreRange& claim);
    bool reaches(Position position, Player mover, const Score& target, bool must_pass, int depth);
    [[noreturn]] void refuse(Position position, Player mover, bool is_above, const Score& bound);

    Rules& rules_;
    Budget& budget_;
    std::int64_t credit_ = 1 << 20;
    std::int64_t fuel_ = 0;
};

/// As a sentence has it: "a win", "a draw" or "a loss", or for points "a score of 3".
std::string result_in_words(const Score& score, const Traits& traits);
/// "Left", "Right" or "the player to move".
std::string_view mover_in_words(Player mover, const Traits& traits);

}  // namespace bouton
