#include "bouton/search/guide/playout.hpp"

#include <algorithm>

namespace bouton::guide {

std::int64_t clipped(const Score& score) {
    if (!score.finite() || !score.points().is_small()) {
        return static_cast<std::int64_t>(score.outcome()) * largest_score;
    }
    return std::clamp(score.points().small(), -largest_score, largest_score);
}

void Playout::start(Position position, Player mover) {
    position_.assign(position.begin(), position.end());
    mover_ = mover;
}

void Playout::play(const Option& option) { start(option.position, mover_after(option)); }

std::optional<bool> Playout::hint_for(std::int64_t target) {
    const ScoreRange range = rules_.bounds_hint(position_, mover_);
    const bool is_reached = clipped(range.least) >= target;
    return is_reached || clipped(range.most) < target ? std::optional(is_reached) : std::nullopt;
}

bool Playout::take(std::span<const Word> batch) {
    return visit_each(batch, [&](const Move& move) {
        const std::int64_t points = std::clamp(move.points.small, -largest_score, largest_score);
        if (move.ending) {
            const std::int64_t worth =
                *move.ending == Outcome::draw ? points : clipped(Score(*move.ending));
            ending_ = std::max(ending_.value_or(worth), worth);
        } else if (count_ < most_options) {
            const Position next = move.parts.front();
            positions_[count_].assign(next.begin(), next.end());
            options_[count_] = {
                .position = positions_[count_], .points = points, .again = move.again};
            ++count_;
        }
        return count_ < most_options && ending_ != largest_score;
    });
}

std::span<const Playout::Option> Playout::list_options() {
    count_ = 0;
    ending_.reset();
    rewind();
    rules_.moves(position_, mover_, *this);
    flush();
    budget_.tick(1 + static_cast<std::int64_t>(count_));
    if (ending_ == largest_score) {
        return {};
    }
    if (count_ == 0 && !ending_) {
        ending_ = clipped(rules_.result(position_, mover_));
    }
    if (rules_.traits().endings) {
        count_ = keep_safe(std::span(options_).first(count_), [&](const Option& option) {
            return !option.again && rules_.wins_at_once(option.position, mover_after(option));
        });
    }
    ending_ = count_ == 0 ? ending_.value_or(-largest_score) : ending_;
    return std::span(options_).first(count_);
}

}  // namespace bouton::guide
