#include "bouton/search/minimax/bounds_audit.hpp"

#include <fmt/format.h>

#include "bouton/base/error.hpp"
#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

constexpr std::int64_t most_positions = 512;
constexpr int deepest = 64;
/// So many hints are used for each position that the audit searches.
constexpr std::int64_t price_of_a_position = 64;

}  // namespace

std::string result_in_words(const Score& score, const Traits& traits) {
    return traits.scoring && score.finite() ? tr("a score of {}", score.to_string())
                                            : tr("a {}", in_words(score.outcome()));
}

std::string_view mover_in_words(Player mover, const Traits& traits) {
    if (!traits.partizan) {
        return tr("the player to move");
    }
    return mover == Player::left ? tr("Left") : tr("Right");
}

void BoundsAudit::compare(Position position, Player mover, const ScoreRange& found) {
    const ScoreRange claim = rules_.bounds_hint(position, mover);
    if (found.least > claim.most) {
        refuse(position, mover, true, claim.most);
    }
    if (found.most < claim.least) {
        refuse(position, mover, false, claim.least);
    }
}

void BoundsAudit::test(Position position, Player mover, const ScoreRange& claim) {
    fuel_ = most_positions;
    try {
        if (claim.most != Score(Outcome::win) && reaches(position, mover, claim.most, true, 0)) {
            refuse(position, mover, true, claim.most);
        }
        if (claim.least != Score(Outcome::loss) &&
            !reaches(position, mover, claim.least, false, 0)) {
            refuse(position, mover, false, claim.least);
        }
    } catch (const TooLarge&) {  // NOLINT(bugprone-empty-catch): the next may be small
    }
    credit_ -= price_of_a_position * (most_positions - fuel_ + 1);
}

bool BoundsAudit::reaches(Position position, Player mover, const Score& target, bool must_pass,
                          int depth) {
    if (--fuel_ < 0 || depth == deepest) {
        throw TooLarge();
    }
    const auto suffices = [&](const Score& score) {
        return must_pass ? score > target : score >= target;
    };
    bool has_moves = false;
    const bool all_fail = for_each_move(rules_, position, mover, budget_, [&](const Move& move) {
        has_moves = true;
        if (move.ending) {
            return !suffices(Score(*move.ending) + move.points.exact());
        }
        if (!move.parts.is_single()) {
            throw TooLarge();
        }
        const Score rest = target + -move.points.exact();
        return move.again
                   ? !reaches(move.parts.front(), mover, rest, must_pass, depth + 1)
                   : reaches(move.parts.front(), rules_.traits().partizan ? opponent(mover) : mover,
                             -rest, !must_pass, depth + 1);
    });
    return has_moves ? !all_fail : suffices(rules_.result(position, mover));
}

void BoundsAudit::refuse(Position position, Player mover, bool is_above, const Score& bound) {
    const std::string claim = result_in_words(bound, rules_.traits());
    throw InputError(
        tr("hint_bounds() is wrong in the position {}. It says that {} gets {}, but "
           "a search finds {}. "
           "Mend it, or do without it by --method search.",
           quote(to_string(rules_.literal_of(position))), mover_in_words(mover, rules_.traits()),
           is_above ? tr("at most {}", claim) : tr("at least {}", claim),
           is_above ? tr("more") : tr("less")));
}

}  // namespace bouton
