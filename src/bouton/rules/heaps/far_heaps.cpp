#include "bouton/rules/heaps/far_heaps.hpp"

#include <algorithm>

#include "bouton/base/mapped.hpp"

namespace bouton::rules {

namespace {

using symbolic::Horizon;
using symbolic::Line;

constexpr std::size_t most_heaps_left = 3;
constexpr std::pair<std::size_t, int> any_amount{1, 0};

void match_if(bool holds) {
    if (!holds) {
        throw OtherGame();
    }
}

/// The sum of rates[i] * counter i is `total`.
struct Equation {
    std::array<Integer, symbolic::most_counters> rates;
    Line total;
    std::optional<std::size_t> gives;  ///< The counter that it was solved for.
};

/// By elimination. It is only a candidate: it rounds, and counters that stay free are 0.
std::vector<Line> solve_for_counters(std::vector<Equation> equations, std::size_t counters) {
    for (std::size_t counter = 0; counter < counters; ++counter) {
        const auto pivot = std::ranges::find_if(
            equations, [&](const Equation& one) { return !one.gives && one.rates[counter] != 0; });
        if (pivot == equations.end()) {
            continue;
        }
        pivot->gives = counter;
        for (Equation& other : equations) {
            if (const Integer times = other.rates[counter]; &other != &*pivot && times != 0) {
                for (std::size_t i = 0; i < counters; ++i) {
                    other.rates[i] =
                        other.rates[i] * pivot->rates[counter] - pivot->rates[i] * times;
                }
                other.total = other.total * pivot->rates[counter] - pivot->total * times;
            }
        }
    }
    std::vector<Line> values(counters);
    for (const Equation& one : equations) {
        if (one.gives) {
            values[*one.gives] = one.total / one.rates[*one.gives];
        }
    }
    return values;
}

}  // namespace

FarHeaps::FarHeaps(Line heap, std::span<const symbolic::FarOption> options, HeapCode code,
                   Horizon& horizon)
    : heap_(std::move(heap)), code_(std::move(code)) {
    for (const symbolic::FarOption& option : options) {
        horizon.sweep_all(option.lasts, {}, [&](std::span<const Line> counters) {
            add({.parts =
                     mapped(option.parts,
                            [&](const Line& part) { return part.at(Line::unknown(), counters); }),
                 .lasts = horizon.lasts()},
                horizon);
        });
    }
    settle_code();
    require_every_move(horizon);
}

Line FarHeaps::taken_by(const Line& heap, std::span<const Line> left) const {
    Line taken = heap - Line{code_.shift};
    for (const Line& part : left) {
        taken = taken - part + Line{code_.shift};
    }
    return taken;
}

/// Shows that each of the moves is one that a heap game may have.
void FarHeaps::add(symbolic::FarOption option, Horizon& horizon) {
    horizon.step();
    Family family;
    std::vector<Line> left;
    for (std::size_t i = 0; i < option.parts.size(); ++i) {
        if (const Line& part = option.parts[i]; horizon.is_less({code_.shift}, part)) {
            family.live.push_back(i);
            left.push_back(part);
        } else {
            match_if(part.is_constant());
            family.spent.push_back(part.offset);
        }
    }
    const Line taken = taken_by(heap_, left);
    match_if(left.size() <= most_heaps_left && (left.size() < 2 || taken.is_constant()) &&
             horizon.is_less({left.size() == 2 ? -1 : 0}, taken));
    match_if(!code_.listed.unequal || (left.size() == 2 && horizon.compare(left[0], left[1]) != 0));
    code_.takes_any = code_.takes_any || !taken.is_constant();
    spent_.insert(family.spent.begin(), family.spent.end());
    std::ranges::sort(family.spent);
    family.option = std::move(option);
    families_[taken.is_constant() ? Digit(left.size(), taken.offset) : Digit(any_amount)].push_back(
        std::move(family));
}

void FarHeaps::settle_code() {
    std::map<Digit, std::vector<Family>> settled;
    for (auto& [digit, families] : families_) {
        const bool is_listed = digit.first > 1 || !code_.takes_any;
        if (is_listed) {
            match_if(digit.second.is_small());
            code_.listed.leaving[digit.first].push_back(
                static_cast<std::uint64_t>(digit.second.small()));
        }
        std::ranges::move(families,
                          std::back_inserter(settled[is_listed ? digit : Digit(any_amount)]));
    }
    families_ = std::move(settled);
    // Options are counted by the theorem, so only a few of them may have twins.
    for (const auto& [digit, families] : families_) {
        std::array<const Family*, most_heaps_left + 1> first{};
        for (const Family& family : families) {
            const Family*& like = first[family.live.size()];
            like = like != nullptr ? like : &family;
            has_twins_ = has_twins_ || like->spent != family.spent;
            match_if(like->spent == family.spent || (digit.first == 1 && !code_.takes_any));
        }
    }
    // Nim, Lasker's Nim and Grundy's game are known only as they are.
    if (const auto& leaving = code_.listed.leaving; code_.takes_any || code_.listed.unequal) {
        match_if(leaving[3].empty() &&
                 (leaving[2].empty() ? code_.takes_any : leaving[2].back() == 0));
    }
}

void FarHeaps::require_every_move(Horizon& horizon) const {
    const Line least{code_.shift + 1};
    const Line stones = heap_ - Line{code_.shift};
    // Sweeps a part from the least to `spare` more than that.
    const auto each_part = [&](const Line& spare, const auto& visit) {
        horizon.sweep(least, 1, spare, [&](const Line& part) {
            visit(part, spare - (part - least));
            return true;
        });
    };
    if (code_.takes_any) {
        require_move({}, horizon);
        each_part(stones - Line{2},
                  [&](const Line& a, const Line&) { require_move(std::array{a}, horizon); });
    }
    for (const std::uint64_t taken : code_.listed.leaving[2]) {
        each_part(stones - Line{taken + 2}, [&](const Line& a, const Line& spare) {
            if (!code_.listed.unequal || horizon.compare(a, least + spare) != 0) {
                require_move(std::array{a, least + spare}, horizon);
            }
        });
    }
    for (const std::uint64_t taken : code_.listed.leaving[3]) {
        each_part(stones - Line{taken + 3}, [&](const Line& a, const Line& for_two) {
            each_part(for_two, [&](const Line& b, const Line& spare) {
                require_move(std::array{a, b, least + spare}, horizon);
            });
        });
    }
}

void FarHeaps::require_move(std::span<const Line> left, Horizon& horizon) const {
    match_if(std::ranges::any_of(families_of(heap_, left), [&](const Family& family) {
        return find(family, Line::unknown(), left, horizon).has_value();
    }));
}

const std::vector<FarHeaps::Family>& FarHeaps::families_of(const Line& heap,
                                                           std::span<const Line> left) const {
    return families_.at(code_.takes_any && left.size() < 2
                            ? Digit(any_amount)
                            : Digit(left.size(), taken_by(heap, left).offset));
}

std::optional<std::vector<Line>> FarHeaps::find(const Family& family, const Line& q,
                                                std::span<const Line> left, Horizon& horizon) {
    if (family.live.size() != left.size()) {
        return std::nullopt;
    }
    const auto& [parts, lasts] = family.option;
    std::vector<std::size_t> places = family.live;
    for (bool more = true; more; more = std::ranges::next_permutation(places).found) {
        horizon.step(8);
        std::vector<Equation> equations;
        for (std::size_t i = 0; i < left.size(); ++i) {
            const Line& part = parts[places[i]];
            equations.push_back({.rates = part.rates, .total = left[i] - part.at(q, {})});
        }
        const std::vector<Line> counters = solve_for_counters(std::move(equations), lasts.size());
        bool fits = true;
        for (std::size_t i = 0; fits && i < left.size(); ++i) {
            fits = horizon.compare(parts[places[i]].at(q, counters), left[i]) == 0;
        }
        for (std::size_t i = 0; fits && i < lasts.size(); ++i) {
            fits = !horizon.is_less(counters[i], {}) &&
                   !horizon.is_less(lasts[i].at(q, counters), counters[i]);
        }
        if (fits) {
            return mapped(parts, [&](const Line& part) { return part.at(q, counters); });
        }
    }
    return std::nullopt;
}

std::vector<Heaps> FarHeaps::spellings(const Integer& heap, const Heaps& left,
                                       Budget& budget) const {
    const Line q{(heap - heap_.offset) / heap_.slope};
    const std::vector<Line> wanted = mapped(left, [](const Integer& part) { return Line{part}; });
    std::vector<Heaps> found;
    std::set<Heaps> seen;
    for (const Family& family : families_of({heap}, wanted)) {
        Horizon horizon(budget, 0);
        const auto parts =
            seen.contains(family.spent) ? std::nullopt : find(family, q, wanted, horizon);
        if (parts) {
            seen.insert(family.spent);
            found.push_back(mapped(*parts, &Line::offset));
        }
    }
    return found;
}

}  // namespace bouton::rules
