#include "bouton/patterns/space.hpp"

#include <algorithm>
#include <bit>
#include <random>
#include <set>

#include "bouton/core/unicode.hpp"

namespace bouton {

namespace {

/// Opening a game costs as much as this many positions.
constexpr std::uint64_t cost_of_parameters = 16;

bool is_length(const Space& space, std::size_t index) {
    return std::ranges::any_of(
        space.axes, [&](const Axis& axis) { return axis.domain.takes_length_from(index); });
}

std::optional<Case> draw(const Space& space, const Chooser& choose) {
    Case values;
    values.reserve(space.axes.size());
    for (const Axis& axis : space.axes) {
        std::optional<Literal> value = axis.domain.draw(choose, values);
        if (!value) {
            return std::nullopt;
        }
        values.push_back(std::move(*value));
    }
    return values;
}

/// Visits the cases with no choice above `highest`. Returns false, having visited only some, if
/// they cost more than `most`.
bool walk(const Space& space, std::uint64_t highest, std::uint64_t most, bool counts_cases,
          Budget& budget, const std::function<void(Case&)>& visit) {
    std::optional<Case> previous;
    std::uint64_t cost = 0;
    for (Odometer odometer(space, highest); !odometer.is_done();) {
        std::optional<Case> drawn = odometer.turn();
        budget.tick(static_cast<std::int64_t>(odometer.choices()));
        const bool opens = drawn && previous && !space.same_parameters(*drawn, *previous);
        if (cost +=
            counts_cases ? 1 : 1 + odometer.choices() / 16 + (opens ? cost_of_parameters : 0);
            cost > most) {
            return false;
        }
        if (drawn) {
            previous = opens || !previous ? drawn : std::move(previous);
            visit(*drawn);
        }
    }
    return true;
}

/// A quick way to tell most spaces that are far too large.
bool is_vast(const Space& space, std::uint64_t most) {
    Integer product = 1;
    draw(space, [&](std::uint64_t count) {
        product = std::min(product * count, Integer(INT64_MAX));
        return count - 1;
    });
    return product > Integer(most) * 64;
}

/// The count of entries, and then the sum of magnitudes.
std::pair<std::size_t, Integer> size_of(std::span<const Literal> values) {
    std::pair<std::size_t, Integer> size;
    for (const Literal& value : values) {
        const auto [entries, magnitude] = size_of(value.items);
        size.first += 1 + entries + value.text.size();
        size.second += magnitude + abs(value.number);
    }
    return size;
}

std::string text_of(std::span<const Literal> values) {
    std::string text;
    for (const Literal& value : values) {
        text += to_string(value) + ";";
    }
    return text;
}

/// Without its entry at `index`, if it has one.
Literal without(Literal value, std::size_t index) {
    if (std::u32string letters = from_utf8(value.text); index < letters.size()) {
        value.text = to_utf8(letters.erase(index, 1));
    } else if (index < value.items.size()) {
        value.items.erase(value.items.begin() + static_cast<std::ptrdiff_t>(index));
    }
    return value;
}

/// Lowers each number within `value`, which is part of `whole`, as far as `accepts(whole)`.
bool lower(Literal& value, const Case& whole, const std::function<bool(const Case&)>& accepts) {
    bool changed = false;
    for (Literal& item : value.items) {
        changed = lower(item, whole, accepts) || changed;
    }
    for (Integer step = abs(value.number); step > 0; step = std::min(step, abs(value.number))) {
        const Integer before = value.number;
        value.number -= step * before.sign();
        if (accepts(whole)) {
            changed = true;
        } else {
            value.number = before;
            step = step / 2;
        }
    }
    return changed;
}

}  // namespace

std::optional<Case> Odometer::turn() {
    choices_ = 0;
    std::optional<Case> drawn = draw(space_, [&](std::uint64_t count) {
        if (choices_ == dials_.size()) {
            dials_.emplace_back(0, std::min(count - 1, highest_));
        }
        return dials_[choices_++].first;
    });
    while (!dials_.empty() && dials_.back().first++ == dials_.back().second) {
        dials_.pop_back();
    }
    is_done_ = dials_.empty();
    return drawn;
}

bool Space::same_parameters(const Case& a, const Case& b) const {
    return std::ranges::equal(std::span(a).first(parameters), std::span(b).first(parameters));
}

Selection Space::select(const Sampling& sampling, Budget& budget) const {
    constexpr std::uint64_t any = ~std::uint64_t{0};
    Selection selection;
    std::uint64_t bytes = 0;
    const auto keep = [&](Case& one) {
        bytes += sizeof(Case) + size_of(one).first * sizeof(Literal);
        budget.require_memory(bytes + budget.memory_used(), "the domain");
        selection.cases.push_back(std::move(one));
    };
    if (!is_vast(*this, sampling.most_exhausted) &&
        walk(*this, any, sampling.most_exhausted, sampling.counts_cases, budget, keep)) {
        return selection;
    }
    selection = {.sampled = true};
    bytes = 0;
    std::uint64_t highest = 0;
    while (highest < sampling.samples &&
           walk(*this, 2 * highest + 1, sampling.samples / 2, true, budget, [](Case& /*one*/) {})) {
        highest = 2 * highest + 1;
    }
    std::set<std::string> seen;
    const auto keep_new = [&](Case& one) {
        if (selection.cases.size() < sampling.samples && seen.insert(text_of(one)).second) {
            keep(one);
        }
    };
    walk(*this, highest, sampling.samples / 2, true, budget, keep_new);
    // Half of the rest are uniform, and half have their magnitudes spread evenly.
    std::mt19937_64 random(sampling.seed);
    for (std::uint64_t tries = 0;
         tries < 4 * sampling.samples && selection.cases.size() < sampling.samples; ++tries) {
        const std::uint64_t sixty_fourths = tries % 2 == 0 ? 64 : 1 + random() % 64;
        std::optional<Case> drawn = draw(*this, [&](std::uint64_t count) {
            const auto bits =
                (static_cast<std::uint64_t>(std::bit_width(count)) * sixty_fourths + 63) / 64;
            budget.tick();
            return random() % std::min(count, std::uint64_t{1} << bits);
        });
        if (drawn) {
            keep_new(*drawn);
        }
    }
    sort_by_size(selection.cases);
    return selection;
}

void Space::sort_by_size(std::vector<Case>& cases) const {
    using Size = std::pair<std::size_t, Integer>;
    std::vector<std::tuple<Size, std::string, Size, std::size_t>> order;
    order.reserve(cases.size());
    for (const Case& one : cases) {
        const auto own = std::span(one).first(parameters);
        order.emplace_back(size_of(own), text_of(own), size_of(std::span(one).subspan(parameters)),
                           order.size());
    }
    std::ranges::sort(order);
    std::vector<Case> sorted;
    sorted.reserve(cases.size());
    for (const auto& entry : order) {
        sorted.push_back(std::move(cases[std::get<3>(entry)]));
    }
    cases = std::move(sorted);
}

Space Space::grown(const Growth& growth, const Growth& parameters_growth) const {
    Space result = *this;
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const bool is_setting = i < parameters && axes[i].domain.is_range() && !is_length(*this, i);
        result.axes[i].domain =
            axes[i].domain.grown(is_setting ? parameters_growth : growth, is_length(*this, i));
    }
    return result;
}

Case Space::shrink(Case failing, const std::function<bool(const Case&)>& still_fails) const {
    const auto accepts = [&](const Case& smaller) {
        for (std::size_t i = 0; i < axes.size(); ++i) {
            if (!axes[i].domain.contains(smaller[i], smaller)) {
                return false;
            }
        }
        return still_fails(smaller);
    };
    // Entry `index` goes from one axis; or, as `only` passes the last, from all that share a
    // length.
    const auto drop = [&](std::size_t only, std::size_t index) {
        Case smaller = failing;
        for (std::size_t i = 0; i < axes.size(); ++i) {
            if (axes[i].domain.varies() && (i == only || only == axes.size())) {
                smaller[i] = is_length(*this, i) ? Literal::of(smaller[i].number - 1)
                                                 : without(smaller[i], index);
            }
        }
        const bool better = smaller != failing && accepts(smaller);
        failing = better ? smaller : failing;
        return better;
    };
    for (bool changed = true; std::exchange(changed, false);) {
        for (std::size_t index = size_of(failing).first; index-- > 0;) {
            for (std::size_t only = 0; only <= axes.size(); ++only) {
                changed = drop(only, index) || changed;
            }
        }
        for (Literal& value : failing) {
            changed = lower(value, failing, accepts) || changed;
        }
    }
    return failing;
}

}  // namespace bouton
