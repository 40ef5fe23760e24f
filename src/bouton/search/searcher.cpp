#include "bouton/search/searcher.hpp"

#include <algorithm>

#include "bouton/base/error.hpp"

namespace bouton::parts {

namespace {

constexpr std::int64_t fuel_of_a_round = 4096;
constexpr std::uint64_t rounds_between_polls = 16;
constexpr std::uint64_t rounds_alone = 32;
constexpr std::size_t deepest_shared = 64;

}  // namespace

void Searcher::begin(bool leads, std::function<void()> on_long) {
    leads_ = leads;
    on_long_ = std::move(on_long);
    fuel_ = fuel_of_a_round;
    rounds_ = 0;
}

void Searcher::report() {
    team_.budget().count_positions(nodes_ - std::exchange(reported_, nodes_));
}

void Searcher::poll_or_leave() {
    if (!leads_ && team_.is_dismissed()) {
        throw Interrupted();
    }
    const Team::Turn turn(team_);
    team_.budget().poll();
}

bool Searcher::attend(std::size_t depth) {
    if (fuel_ > 0) {
        const Team::Turn turn(team_);
        return true;
    }
    const bool was_long = fuel_ < -fuel_of_a_round;
    fuel_ = fuel_of_a_round;
    if (++rounds_ % rounds_between_polls == 0 || was_long) {
        const Team::Turn turn(team_);
        report();
        team_.budget().poll();
    }
    if (rounds_ == rounds_alone && on_long_) {
        on_long_();
    }
    if (!team_.has_helpers()) {
        return true;
    }
    if (!leads_ && team_.is_dismissed()) {
        cut_to_ = ~std::size_t{0};
        return false;
    }
    for (cut_to_ = 0; cut_to_ < std::min(depth, deepest_shared); ++cut_to_) {
        if (is_settled(cut_to_)) {
            return false;
        }
    }
    return true;
}

}  // namespace bouton::parts
