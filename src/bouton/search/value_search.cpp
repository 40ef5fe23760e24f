#include "bouton/search/value_search.hpp"

namespace bouton {

namespace {

constexpr std::uint64_t under_way = 1;
constexpr std::uint64_t abandoned = 2;
constexpr std::uint64_t first_form = 3;

}  // namespace

bool ValueSearch::knows(Key position) const { return codes_.find(position) >= first_form; }

Form ValueSearch::value(std::span<const Key> parts) {
    Form sum = Form::zero;
    for (const Key part : parts) {
        sum = forms_.sum(sum, value_of(part));
    }
    return sum;
}

Form ValueSearch::value_of(Key position) {
    const std::uint64_t code = codes_.find(position);
    if (code >= first_form) {
        return static_cast<Form>(code - first_form);
    }
    if (code == under_way) {
        throw NoValue{.position = position, .is_cycle = true};
    }
    codes_.set(position, under_way);
    ++depth_;
    try {
        const Form form = forms_.stack().call([&] { return expand(position); });
        codes_.set(position, first_form + static_cast<std::uint64_t>(form));
        ++stored_;
        --depth_;
        return form;
    } catch (...) {
        --depth_;
        if (codes_.find(position) == under_way) {
            codes_.set(position, abandoned);
        }
        throw;
    }
}

// The moves are listed first, so that the rules are never entered twice at once.
Form ValueSearch::expand(Key position) {
    Budget& budget = forms_.budget();
    budget.count_positions();
    if (lookout_.is_due()) {
        lookout_.look(position, depth_ - 1);
    }
    Sides sides(budget);
    for (const Player side : both_players) {
        BudgetVector<Key> listed(&budget);  // of each move: how many parts, and the parts
        moves_(position, side, [&](const Move& move) {
            budget.tick();
            if (move.ending) {
                throw NoValue{.position = position, .is_cycle = false};
            }
            listed.push_back(move.parts.size());
            listed.insert(listed.end(), move.parts.begin(), move.parts.end());
            return true;
        });
        for (std::span<const Key> rest = listed; !rest.empty(); rest = rest.subspan(1 + rest[0])) {
            sides[side].push_back(value(rest.subspan(1, rest[0])));
        }
    }
    return sides.make(forms_);
}

}  // namespace bouton
