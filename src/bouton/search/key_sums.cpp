#include "bouton/search/key_sums.hpp"

#include <algorithm>

#include "bouton/base/error.hpp"

namespace bouton {

using parts::Estimate;
using parts::Head;
using parts::Word;

namespace {

constexpr std::uint64_t most_counted = (1 << 14) - 1;
constexpr std::size_t few_moves = 8;

}  // namespace

// A part is a head and a key, and a position has the key of each of its parts. The weight of a part
// is its number of moves.
KeySums::KeySums(ValueSearch::Moves moves, bool impartial, Budget& budget)
    : PartRules({.impartial = impartial, .small = few_moves}),
      moves_(std::move(moves)),
      budget_(budget),
      mobilities_(budget),
      search_(budget, parts::Trust::none) {}

parts::Sum KeySums::sum_of(std::span<const Key> open) {
    parts::Sum sum(search_);
    for (const Key part : open) {
        sum.add(*this, {Head::of(0, 2), part});
    }
    return sum;
}

void KeySums::attempt(std::int64_t steps, const std::function<void()>& work) {
    try {
        if (!has_given_up_) {
            budget_.ration(steps, work);
        }
    } catch (const parts::TooDeep&) {
        has_given_up_ = true;
    } catch (const LimitError&) {
        budget_.poll();  // unless it was the time that ran out
        has_given_up_ = true;
    }
}

std::optional<Outcome> KeySums::outcome(const parts::Sum& sum, Player mover, std::int64_t steps) {
    std::optional<Outcome> found;
    attempt(steps, [&] { found = search_.outcome(sum, mover); });
    return found;
}

std::optional<std::uint64_t> KeySums::nimber(const parts::Sum& sum, std::int64_t steps) {
    std::optional<std::uint64_t> found;
    attempt(steps, [&] { found = static_cast<std::uint64_t>(search_.nimber(sum).small()); });
    return found;
}

void KeySums::moves(const Word* part, Player mover, parts::Words& out) const {
    moves_(part[1], mover, [&](const Move& move) {
        if (move.parts.size() >= Head::longest) {
            throw parts::TooDeep();
        }
        budget_.tick();
        out.push_back(Head::of(Head::kind(*part), 1 + move.parts.size()));
        out.insert(out.end(), move.parts.begin(), move.parts.end());
        return true;
    });
}

std::array<std::uint64_t, 2> KeySums::mobility(Key part) const {
    std::uint64_t code = mobilities_.find(part);
    if (code == 0) {
        std::array<std::uint64_t, 2> counts{};
        for (std::size_t side = 0; side < (facts().impartial ? 1 : 2); ++side) {
            moves_(part, both_players[side], [&](const Move& /*move*/) {
                budget_.tick();
                return ++counts[side] < most_counted;
            });
        }
        mobilities_.set(part, code = 1 + (counts[0] << 14 | counts[1]));
    }
    return {(code - 1) >> 14, (code - 1) & most_counted};
}

void KeySums::split(const Word* position, parts::Words& out) const {
    for (const Key part : parts::words_of(position).subspan(1)) {
        if (const auto [left, right] = mobility(part); left + right != 0) {
            out.insert(out.end(), {Head::of(Head::kind(*position), 2, left + right), part});
        }
    }
}

Estimate KeySums::estimate(const Word* position) const {
    std::int64_t lead = 0;
    for (const Key part : parts::words_of(position).subspan(1)) {
        const auto [left, right] = mobility(part);
        lead += static_cast<std::int64_t>(left - right);
    }
    return {.guess = std::clamp<std::int64_t>(lead, -4096, 4096) * Estimate::one / 4};
}

}  // namespace bouton
