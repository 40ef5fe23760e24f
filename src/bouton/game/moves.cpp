#include "bouton/game/moves.hpp"

#include <algorithm>

#include "bouton/base/error.hpp"
#include "bouton/base/wording.hpp"

namespace bouton {

void append_position(Words& words, Position position) {
    if (position.size() == 1 && !Tag::is_tag(position[0])) {
        words.push_back(position[0]);
    } else {
        words.push_back(Tag::of(Tag::position, position.size()));
        words.insert(words.end(), position.begin(), position.end());
    }
}

void Moves::grow(std::size_t words) {
    constexpr std::size_t longest_list = 1 << 26;
    const std::size_t size = written().size();
    if (size > longest_list) {
        throw LimitError(tr("a position has more moves than a search of sums can order."));
    }
    Words longer(2 * size + words, long_list_.get_allocator());
    std::ranges::copy(written(), longer.begin());
    long_list_.swap(longer);
    first_ = long_list_.data();
    next_ = first_ + size;
    end_ = first_ + long_list_.size();
}

void Moves::award(Points points, bool again) {
    Word* const out = extend(2);
    out[0] = Tag::of(Tag::points, 1,
                     (again ? Tag::again : 0) | (points.large != nullptr ? Tag::large : 0));
    out[1] = points.large != nullptr ? large_points_.size() : static_cast<Word>(points.small);
    if (points.large != nullptr) {
        large_points_.push_back(*points.large);
    }
}

bool Moves::add(const Move& move) {
    if (move.points.small != 0 || move.points.large != nullptr || move.again) {
        award(move.points, move.again);
    }
    if (move.ending) {
        *extend(1) = Tag::of(Tag::ending, 0, rank_of(*move.ending));
    } else if (!move.parts.is_single()) {
        *extend(1) = Tag::of(Tag::sum, move.parts.words.size());
    }
    std::ranges::copy(move.parts.words, extend(move.parts.words.size()));
    return goes_on();
}

bool Moves::copy(std::span<const Word> words) {
    return visit_each(words, [&](const Move& move) { return add(move); });
}

bool Moves::hand_over() {
    const bool wants_more = take({first_, std::exchange(next_, first_)});
    large_points_.clear();
    return wants_more;
}

}  // namespace bouton
