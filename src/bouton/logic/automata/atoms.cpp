#include "bouton/logic/automata/atoms.hpp"

#include <algorithm>
#include <array>

namespace bouton::logic::automata {

namespace {

// The states of a recipe. Those from `ready` on have read the truths, and are still undecided.
constexpr std::int64_t said_no = -2;
constexpr std::int64_t said_yes = -1;
constexpr std::int64_t ready = 1;

std::int64_t verdict(bool holds) { return holds ? said_yes : said_no; }

/// `next` sees only undecided states. One that stays undecided for ever gets the verdict `at_end`.
Automaton atom(Index first, Index second, std::int64_t start, bool at_end,
               const std::function<std::int64_t(std::int64_t, bool, bool)>& next,
               Allowance& allowance) {
    const Recipe recipe{
        .next = [&](std::int64_t state, bool a,
                    bool b) { return state < 0    ? state
                                     : state == 0 ? start
                                                  : next(state, a, b); },
        .accepts = [&](std::int64_t state) { return state < 0 ? state == said_yes : at_end; }};
    return rewired(built(recipe, allowance), std::array{first, second}, allowance);
}

/// Waits for a place: `ready` until its track has shown a 1, and then `ready` plus the letters to
/// go.
struct Countdown {
    Place place;

    std::int64_t start() const {
        return place.track == always_one ? ready + place.offset + 1 : ready;
    }
    /// Returns whether this letter is at the place.
    bool advance(std::int64_t& state, bool bit) const {
        state = state == ready && bit ? ready + place.offset + 1 : state;
        if (state <= ready) {
            return false;
        }
        return --state == ready;
    }
};

}  // namespace

Automaton truth_on(Index track, Allowance& allowance) {
    const Recipe recipe{
        .next = [](std::int64_t state, bool bit, bool) { return state < 0 ? state : verdict(bit); },
        .accepts = [](std::int64_t state) { return state == said_yes; }};
    return rewired(built(recipe, allowance), std::array{track, always_zero}, allowance);
}

Automaton has_position(Index track, Allowance& allowance) {
    return negated(same_sets(track, always_zero, allowance));
}

Automaton is_member(Place place, Index set, Allowance& allowance) {
    const Countdown countdown{place};
    const auto next = [&](std::int64_t state, bool bit, bool is_in_set) {
        return countdown.advance(state, bit) ? verdict(is_in_set) : state;
    };
    return atom(place.track, set, countdown.start(), false, next, allowance);
}

Automaton compares(Place a, Place b, bool is_equal, Allowance& allowance) {
    // Only one has to count, once what they share is taken off.
    const std::int64_t shared = std::min(a.offset, b.offset);
    a.offset -= shared;
    b.offset -= shared;
    const bool a_counts = a.offset > 0;
    const Countdown countdown{a_counts ? a : b};
    const auto next = [&](std::int64_t state, bool bit, bool other_is_here) {
        const bool is_here = countdown.advance(state, bit);
        if (!is_here && !other_is_here) {
            return state;
        }
        return verdict(is_equal ? is_here == other_is_here : !(a_counts ? other_is_here : is_here));
    };
    const Place other = a_counts ? b : a;
    if (other.track == always_one) {  // it is at the first letter, whatever the track holds
        const auto at_zero = [&](std::int64_t state, bool bit, bool) {
            return next(state, bit, true);
        };
        return atom(countdown.place.track, always_zero, countdown.start(), false, at_zero,
                    allowance);
    }
    return atom(countdown.place.track, other.track, countdown.start(), false, next, allowance);
}

Automaton same_sets(Index a, Index b, Allowance& allowance) {
    const auto next = [](std::int64_t state, bool x, bool y) { return x == y ? state : said_no; };
    return atom(a, b, ready, true, next, allowance);
}

Automaton has_members(Index set, const std::vector<std::int64_t>& members, Allowance& allowance) {
    const std::int64_t end = members.empty() ? 0 : members.back() + 1;
    const auto next = [&](std::int64_t state, bool bit, bool) {
        return bit != std::ranges::binary_search(members, state - ready)
                   ? said_no
                   : std::min(state + 1, ready + end);
    };
    return atom(set, always_zero, ready, true, next, allowance);
}

}  // namespace bouton::logic::automata
