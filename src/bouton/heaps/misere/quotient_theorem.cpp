#include "bouton/heaps/misere/quotient_theorem.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/heaps/take_and_break_theorem.hpp"

namespace bouton::misere {

namespace {

constexpr std::int64_t most_steps = 30'000'000;
constexpr std::int64_t largest_split_in_three = 4096;

}  // namespace

bool QuotientTheorem::covers(const State& state, Target target) {
    Integer largest;
    for (const Literal& heap : state.parts) {
        largest = std::max(largest, stones_in(heap.number));
    }
    if (!quotient_ || target != Target::win ||
        (rules_.most_heaps() == 3 && largest > largest_split_in_three)) {
        return false;
    }
    const auto is_covered = [&] {
        return quotient_->period() || largest <= quotient_->largest_heap();
    };
    try {
        if (is_covered() || budget_.ration(most_steps, [&] {
                while (!is_covered()) {
                    quotient_->extend();
                }
            })) {
            return true;
        }
    } catch (const LimitError&) {
        budget_.poll();  // unless it was the time that ran out
    }
    quotient_.reset();
    return false;
}

QuotientTheorem::Element QuotientTheorem::product_of(std::span<const Literal> heaps) {
    Element product = 0;
    for (const Literal& heap : heaps) {
        budget_.tick();
        product = quotient_->monoid().product(product, of_heap(heap));
    }
    return product;
}

Outcome QuotientTheorem::outcome(const State& state) {
    const Element product = product_of(state.parts);
    return quotient_->monoid().is_lost(product) ? Outcome::loss : Outcome::win;
}

/// Into two heaps, of which the smaller is no smaller than any `beside` them. Past the preperiod,
/// moving a period from the larger heap to the smaller changes neither element.
void QuotientTheorem::find_splits(const Integer& total, Element others, const Heaps& beside,
                                  Options& options) {
    const Monoid& monoid = quotient_->monoid();
    const Integer half = (total - (rules_.unequal ? 1 : 0)) / 2;
    const Integer least = beside.empty() ? 1 : beside.back();
    const std::optional<Period>& period = quotient_->period();
    const Integer repeats_from = period ? std::max<Integer>(least, period->preperiod) : half + 1;
    const Integer stride = period ? period->period : 1;
    const Integer count = options.count;
    Integer found;
    for (Integer smaller = least;
         smaller <= half &&
         (smaller < repeats_from + stride || (!options.is_full() && options.count < count + found));
         smaller += 1) {
        budget_.tick();
        if (monoid.is_lost(monoid.product(monoid.product(others, quotient_->of_heap(smaller)),
                                          quotient_->of_heap(total - smaller)))) {
            Heaps heaps = beside;
            heaps.insert(heaps.end(), {smaller, total - smaller});
            options.add(std::move(heaps));
            if (smaller < repeats_from + stride) {
                found += smaller < repeats_from ? 1 : (half - smaller) / stride + 1;
            }
        }
    }
    options.count = count + found;
}

void QuotientTheorem::find_winning(const Integer& heap, Element others, Options& options) {
    const Monoid& monoid = quotient_->monoid();
    for (std::size_t heaps = 0; heaps < rules_.leaving.size(); ++heaps) {
        for (const std::uint64_t taken : rules_.leaving[heaps]) {
            const Integer rest = stones_in(heap) - taken;
            if (heaps == 2) {
                find_splits(rest, others, {}, options);
            } else if (heaps < 2 && rest.sign() == static_cast<int>(heaps) &&
                       monoid.is_lost(monoid.product(others, quotient_->of_heap(rest)))) {
                options.add({rest});
                options.count += spellings_of(heap, {rest}).size() - 1;
            }
            for (Integer least = 1; heaps == 3 && least * 3 <= rest && !options.is_done();
                 least += 1) {
                find_splits(rest - least, monoid.product(others, quotient_->of_heap(least)),
                            {least}, options);
            }
        }
    }
}

Choices QuotientTheorem::choices(const State& state, std::size_t most) {
    const Monoid& monoid = quotient_->monoid();
    const std::span parts(state.parts);
    std::vector<Element> later(parts.size() + 1);
    for (std::size_t i = parts.size(); i-- > 0;) {
        later[i] = monoid.product(later[i + 1], of_heap(parts[i]));
    }
    Choices choices;
    Element earlier = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        Options options{.most = most - choices.first_best.size()};
        find_winning(parts[i].number, monoid.product(earlier, later[i + 1]), options);
        choices.winning += options.count;
        for (const Heaps& left : options.first) {
            for (const Heaps& heaps : spellings_of(parts[i].number, left)) {
                if (choices.first_best.size() < most) {
                    choices.first_best.push_back(leaving(i, heaps));
                }
            }
        }
        earlier = monoid.product(earlier, of_heap(parts[i]));
    }
    choices.best = choices.winning;
    return choices;
}

std::optional<Play> QuotientTheorem::best_play(const State& state) {
    if (const Choices all = choices(state, 1); !all.first_best.empty()) {
        return all.first_best[0];
    }
    for (std::size_t i = 0; i < state.parts.size(); ++i) {
        const Integer& heap = state.parts[i].number;
        if (const std::optional<Heaps> option = some_option_of(rules_, stones_in(heap))) {
            return leaving(i, spellings_of(heap, *option).at(0));
        }
    }
    return std::nullopt;
}

std::vector<std::string> QuotientTheorem::lesson(const State& state, std::size_t most) {
    const Monoid& monoid = quotient_->monoid();
    std::vector<std::string> lines{
        tr("In misere play each heap is an element of the game's quotient, which has {}, "
           "and a sum is the product of its heaps. "
           "'bouton quotient' shows how they multiply, and which of them the mover loses.",
           counted(monoid.order(), "element"))};
    for (const Literal& heap : std::span(state.parts).first(std::min(most, state.parts.size()))) {
        lines.push_back(tr("  a heap of {} is {}", abridged(heap.number.to_string()),
                           monoid.name_of(of_heap(heap))));
    }
    const Element product = product_of(state.parts);
    lines.push_back(
        tr("The product is {}, which {}.", monoid.name_of(product),
           monoid.is_lost(product)
               ? tr("the mover loses")
               : tr("the mover wins, by a move to one that is lost or by having no move")));
    return lines;
}

}  // namespace bouton::misere
