#include "bouton/heaps/misere/losing_sums.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"

namespace bouton::misere {

namespace {

constexpr std::size_t most_copies = 100;

}  // namespace

LosingSums::LosingSums(Budget& budget)
    : budget_(budget),
      sets_(budget),
      levels_(1),
      without_moves_(sets_.everything(0)),
      lost_(sets_.nothing(0)),
      solved_(&budget),
      reached_(&budget),
      reached_by_heap_(&budget) {}

void LosingSums::add_heap(std::vector<Option> options) {
    const std::uint32_t size = largest_heap() + 1;
    sets_.nothing(size);
    const Set without_moves = options.empty()
                                  ? sets_.make({without_moves_}, 0)
                                  : sets_.make({without_moves_, sets_.nothing(size - 1)}, 1);
    levels_.resize(size + 1);
    levels_[size].options = std::move(options);
    lost_ = solve(without_moves);
    without_moves_ = without_moves;
}

Set LosingSums::reached_by_heap(Set set) {
    if (const auto found = reached_by_heap_.find(set); found != reached_by_heap_.end()) {
        return found->second;
    }
    const std::uint32_t level = sets_.level_of(set);
    std::vector<Set> each;
    for (const Option& option : levels_[level + 1].options) {
        budget_.tick();
        Set rest = set;
        std::ranges::for_each(option,
                              [&](std::uint32_t heap) { rest = sets_.with_heap(rest, heap); });
        each.push_back(rest);
    }
    std::ranges::sort(each);  // so that the same unions come up again
    Set all = sets_.nothing(level);
    for (const Set one : std::span(each.begin(), std::unique(each.begin(), each.end()))) {
        all = sets_.union_of(all, one);
    }
    return reached_by_heap_[set] = all;
}

Set LosingSums::reached(Set set) {
    if (sets_.level_of(set) == 0) {
        return sets_.nothing(0);
    }
    if (const auto found = reached_.find(set); found != reached_.end()) {
        return found->second;
    }
    const auto [repeats_from, period] = sets_.rhythm(set);
    std::vector<Set> slices{reached(sets_.slice(set, 0))};
    for (std::size_t heaps = 1; heaps <= repeats_from + period; ++heaps) {
        const Set by_smaller = reached(sets_.slice(set, heaps));
        slices.push_back(sets_.union_of(by_smaller, reached_by_heap(sets_.slice(set, heaps - 1))));
    }
    const Set result = sets_.make(std::move(slices), repeats_from + 1);
    return reached_[set] = result;
}

/// Far more problems come up than solutions. A known solution is the one for this problem too, if
/// none of its sums is won from outside, and each other sum is won somehow.
Set LosingSums::solve(Set won_outside) {
    const std::uint32_t level = sets_.level_of(won_outside);
    if (level == 0) {
        return sets_.has_empty_sum(won_outside) ? sets_.nothing(0) : sets_.everything(0);
    }
    if (const auto found = solved_.find(won_outside); found != solved_.end()) {
        return found->second;
    }
    std::vector<Solution>& known = levels_[level].solutions;
    budget_.tick(static_cast<std::int64_t>(known.size() / 8));
    const auto fitting = std::ranges::find_if(known, [&](const Solution& one) {
        return !sets_.overlap(one.lost, won_outside) && sets_.cover_all(one.settled, won_outside);
    });
    if (fitting != known.end()) {
        return solved_[won_outside] = fitting->lost;
    }
    const Set lost = solve_afresh(won_outside);
    const Set won = reached(lost);
    known.push_back({lost, sets_.union_of(lost, won)});
    return solved_[won_outside] = lost;
}

Set LosingSums::solve_afresh(Set won_outside) {
    const auto [repeats_from, period] = sets_.rhythm(won_outside);
    std::vector<Set> slices{solve(sets_.slice(won_outside, 0))};
    while (slices.size() < most_copies) {
        const std::size_t last = slices.size() - 1;
        for (std::size_t earlier = last; earlier >= repeats_from + period; earlier -= period) {
            if (slices[earlier - period] == slices[last]) {
                slices.pop_back();
                return sets_.make(std::move(slices), earlier - period);
            }
        }
        slices.push_back(solve(
            sets_.union_of(sets_.slice(won_outside, last + 1), reached_by_heap(slices[last]))));
    }
    throw LimitError(
        tr("with a heap of {}, the outcomes do not repeat within {} heaps of size {}, so "
           "the quotient may be infinite.",
           levels_.size() - 1, most_copies, sets_.level_of(won_outside)));
}

}  // namespace bouton::misere
