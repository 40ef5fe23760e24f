#include "bouton/patterns/space.hpp"

#include <algorithm>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

constexpr int most_dropped = 4;

bool is_length(const Space& space, std::size_t index) {
    return std::ranges::any_of(
        space.axes, [&](const Axis& axis) { return axis.domain.takes_length_from(index); });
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

/// The tuple or string without its entry at `index`, if it has one.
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

std::uint64_t bytes_of(std::span<const Literal> values) {
    std::uint64_t bytes = 0;
    for (const Literal& value : values) {
        bytes += sizeof(Literal) + value.number.bit_length() / 8 + value.text.size() +
                 bytes_of(value.items);
    }
    return bytes;
}

std::string text_of_case(std::span<const Literal> values) {
    std::string text;
    for (const Literal& value : values) {
        text += to_string(value) + ";";
    }
    return text;
}

void Dials::turn(const std::function<void(const Chooser&)>& work) {
    choices_ = 0;
    work([&](std::uint64_t count) {
        if (choices_ == dials_.size()) {
            dials_.emplace_back(0, std::min(count - 1, highest_));
        }
        return dials_[choices_++].first;
    });
    while (!dials_.empty() && dials_.back().first++ == dials_.back().second) {
        dials_.pop_back();
    }
    is_done_ = dials_.empty();
}

std::optional<Case> Odometer::next() {
    std::optional<Case> drawn;
    turn([&](const Chooser& choose) { drawn = space_.draw(choose, budget_); });
    return drawn;
}

bool Space::same_parameters(const Case& a, const Case& b) const {
    return std::ranges::equal(std::span(a).first(parameters), std::span(b).first(parameters));
}

std::optional<Case> Space::draw(const Chooser& choose, Budget& budget) const {
    std::uint64_t total = 0;
    const Reserver reserve = [&](std::uint64_t bytes) {
        budget.tick(static_cast<std::int64_t>(bytes / sizeof(Literal)));
        total += copies_at_work * bytes;
        budget.require_memory(total + budget.memory_used(), tr("a case of the domain"));
    };
    budget.tick();
    Case values;
    values.reserve(axes.size());
    for (const Axis& axis : axes) {
        std::optional<Literal> value = axis.domain.draw(choose, reserve, values);
        if (!value) {
            return std::nullopt;
        }
        values.push_back(std::move(*value));
    }
    return values;
}

bool Space::contains(const Case& one) const {
    for (std::size_t i = 0; i < axes.size(); ++i) {
        if (!axes[i].domain.contains(one[i], one)) {
            return false;
        }
    }
    return true;
}

void Space::sort_by_size(std::span<Case> cases) const {
    using Size = std::pair<std::size_t, Integer>;
    std::vector<std::tuple<Size, std::string, Size, std::size_t>> order;
    order.reserve(cases.size());
    for (const Case& one : cases) {
        const auto own = std::span(one).first(parameters);
        order.emplace_back(size_of(own), text_of_case(own),
                           size_of(std::span(one).subspan(parameters)), order.size());
    }
    std::ranges::sort(order);
    std::vector<Case> sorted;
    sorted.reserve(cases.size());
    for (const auto& entry : order) {
        sorted.push_back(std::move(cases[std::get<3>(entry)]));
    }
    std::ranges::move(sorted, cases.begin());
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
        return contains(smaller) && still_fails(smaller);
    };
    // Tries the case without entry `index` of axis `only`. With only == axes.size() it is dropped
    // from every axis, so that lists of one length stay so. Where the space lacks that length, the
    // next few entries go too.
    const auto drop = [&](std::size_t only, std::size_t index) {
        Case smaller = failing;
        for (int dropped = 0; dropped == 0 || (dropped < most_dropped && !contains(smaller));
             ++dropped) {
            for (std::size_t i = 0; i < axes.size(); ++i) {
                if (axes[i].domain.varies() && (i == only || only == axes.size())) {
                    smaller[i] = is_length(*this, i) ? Literal::of(smaller[i].number - 1)
                                                     : without(smaller[i], index);
                }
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
