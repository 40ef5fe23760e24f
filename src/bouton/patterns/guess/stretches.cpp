#include "bouton/patterns/guess/stretches.hpp"

#include <set>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/patterns/guess/mutation.hpp"

namespace bouton::guessing {

namespace {

constexpr std::size_t cases_of_a_stretch = 500;
constexpr std::int64_t polls_for_a_stretch = 900;
/// Smaller numbers are in the rules of nearly every game.
constexpr int smallest_edge = 4;

class Stretcher {
public:
    Stretcher(const Space& space, const Solved& solved, Prober& prober)
        : space_(space),
          solved_(solved),
          domain_(std::span(solved.cases).first(solved.evidence.asked)),
          prober_(prober),
          mutator_(space, 1) {}

    std::vector<Stretch> found;

    /// The other digits beside digits, and likewise for small and for capital letters.
    void add_letters() {
        std::set<char32_t> own;
        for (Case one : domain_) {
            for (const Literal* const text : mutator_.parts_of(one, Literal::Kind::text)) {
                std::ranges::copy(from_utf8(text->text), std::inserter(own, own.end()));
            }
        }
        std::u32string others;
        for (const auto& [first, last] :
             {std::pair(U'0', U'9'), std::pair(U'a', U'z'), std::pair(U'A', U'Z')}) {
            const bool is_used = own.lower_bound(first) != own.upper_bound(last);
            for (char32_t letter = first; is_used && letter <= last; ++letter) {
                others += own.contains(letter) ? U"" : std::u32string{letter};
            }
        }
        if (others.empty()) {
            return;
        }
        // Rules that name every letter, or that work on bits, are meant for no others.
        const bool is_closed =
            own == std::set{U'0', U'1'} || std::ranges::all_of(own, [&](char32_t letter) {
                return std::ranges::count(solved_.evidence.form.clues.words,
                                          std::u32string{letter}) > 0;
            });
        add(tr("the letters {}", quote(to_utf8(std::u32string(own.begin(), own.end())))),
            is_closed ? 0 : 14, [&](Case& one) {
                for (Literal* const text : mutator_.parts_of(one, Literal::Kind::text)) {
                    std::u32string letters = from_utf8(text->text);
                    for (std::uint64_t turn = mutator_.below(3); !letters.empty() && turn < 3;
                         ++turn) {
                        const char32_t fresh = others[mutator_.below(others.size())];
                        char32_t& old = letters[mutator_.below(letters.size())];
                        if (mutator_.below(2) == 0) {
                            std::ranges::replace(letters, char32_t{old}, fresh);
                        }
                        old = fresh;
                    }
                    text->text = to_utf8(letters);
                }
            });
    }

    void add_lengths(std::size_t axis) {
        const std::size_t length = length_of(domain_[0][axis]);
        if (length > 0 && std::ranges::all_of(solved_.cases, [&](const Case& one) {
                return length_of(one[axis]) == length;
            })) {
            add(fmt::format("len({}) == {}", printable(space_.axes[axis].name), length), 4,
                [&](Case& one) {
                    for (std::uint64_t turn = mutator_.below(2); turn < 2; ++turn) {
                        mutator_.lengthen(one, axis);
                        one[axis] = domain_[mutator_.below(domain_.size())][axis].items.empty()
                                        ? one[axis]
                                        : with_a_new_entry(one[axis], axis);
                    }
                });
        }
    }

    /// The rows of a grid, if they all have one width. Rows of two are likelier to be pairs.
    void add_widths(std::size_t axis) {
        const auto width_of = [&](const Case& one) {
            return one[axis].items.empty() ? 0 : one[axis].items[0].items.size();
        };
        const std::size_t width = width_of(domain_[0]);
        if (width > 2 && std::ranges::all_of(solved_.cases, [&](const Case& one) {
                return width_of(one) == width;
            })) {
            add(tr("rows of {} in {}", width, printable(space_.axes[axis].name)), 2,
                [&](Case& one) {
                    for (Literal& row : one[axis].items) {
                        if (!row.items.empty()) {
                            row.items.push_back(row.items[mutator_.below(row.items.size())]);
                        }
                    }
                });
        }
    }

    /// Numbers below those of the domain, and above them if it did not grow: a range of two values
    /// does not, since it may be a flag.
    void add_numbers(std::size_t axis) {
        std::optional<Integer> least;
        Integer most;
        for (Case one : solved_.cases) {
            for (const Literal* const number : parts_of(one[axis], Literal::Kind::integer)) {
                least = std::min(least.value_or(number->number), number->number);
                most = std::max(most, number->number);
            }
        }
        const auto setting = [&](const Integer& value, std::uint64_t spread) {
            return [&, value, spread](Case& one) {
                const std::vector<Literal*> numbers = parts_of(one[axis], Literal::Kind::integer);
                for (std::size_t turn = 0; turn < std::min<std::size_t>(numbers.size(), spread);
                     ++turn) {
                    Integer& number = numbers[mutator_.below(numbers.size())]->number;
                    number = value + mutator_.below(spread);
                }
            };
        };
        const Literal& example = domain_.back()[axis];
        const std::string name = (example.is_sequence() ? tr("the entries of ") : "") +
                                 printable(space_.axes[axis].name);
        const bool has_edges = !space_.axes[axis].domain.is_tuple() && !example.items.empty() &&
                               example.items[0].is_sequence();
        if (least > 0 && !has_edges) {
            add(fmt::format("{} >= {}", name, *least), 0, setting(*least - 1, 1));
        }
        bool is_bounded = false;
        for (std::size_t other = 0; other < space_.axes.size(); ++other) {
            is_bounded = is_bounded || space_.axes[other].domain.refers_to(axis) ||
                         (!example.is_sequence() && space_.axes[axis].domain.refers_to(other));
        }
        if (least && !is_bounded && !has_edges && most < smallest_edge) {
            const int allowance = axis < space_.parameters ? 10 : 3;
            add(fmt::format("{} <= {}", name, most), most <= 1 ? 0 : allowance,
                setting(most + 1, 2));
        }
    }

private:
    /// With one entry from another case, so that not all longer lists have a tie.
    Literal with_a_new_entry(Literal list, std::size_t axis) {
        const std::vector<Literal>& others = domain_[mutator_.below(domain_.size())][axis].items;
        const Literal& entry = others[mutator_.below(others.size())];
        list.items[mutator_.below(list.items.size())] = entry;
        return list;
    }

    void add(std::string limit, int allowance, const std::function<void(Case&)>& change) {
        std::vector<Case> cases;
        for (std::size_t i = 0; i < (allowance > 0 ? cases_of_a_stretch : cases_of_a_stretch / 5);
             ++i) {
            const std::span<const Case> parents = i % 4 == 0 ? solved_.cases : domain_;
            change(cases.emplace_back(parents[mutator_.below(parents.size())]));
        }
        Stretch& stretch = found.emplace_back(
            Stretch{std::move(limit), solved_.emptied(solved_.target), allowance});
        prober_.solve(std::move(cases), polls_for_a_stretch / (allowance > 0 ? 1 : 5),
                      stretch.solved);
    }

    const Space& space_;
    const Solved& solved_;
    std::span<const Case> domain_;
    Prober& prober_;
    Mutator mutator_;
};

}  // namespace

Edges::Edges(const Space& space, const Solved& solved) {
    std::vector<Integer> sizes = solved.evidence.form.clues.numbers;
    for (std::size_t axis = 0; axis < space.axes.size(); ++axis) {
        const std::size_t length = length_of(solved.cases[0][axis]);
        if (std::ranges::all_of(solved.cases,
                                [&](const Case& one) { return length_of(one[axis]) == length; })) {
            sizes.emplace_back(length);
        }
    }
    for (std::size_t axis = space.parameters; axis < space.axes.size(); ++axis) {
        const Integer& last = (*std::ranges::max_element(
            solved.cases, {}, [&](const Case& one) { return one[axis].number; }))[axis]
                                  .number;
        if (space.axes[axis].domain.is_range() && last >= smallest_edge &&
            std::ranges::any_of(
                sizes, [&](const Integer& size) { return size == last || size == last + 1; })) {
            lasts_.emplace_back(axis, last);
        }
    }
}

bool Edges::allows(const Case& one) const {
    return std::ranges::all_of(
        lasts_, [&](const auto& last) { return one[last.first].number <= last.second; });
}

Stretch Edges::set_aside(const GameOverDomain& games, Solved& solved) const {
    const std::vector<std::string> bounds = mapped(lasts_, [&](const auto& last) {
        return fmt::format("{} <= {}", printable(games.space().axes[last.first].name), last.second);
    });
    Stretch past{listed(bounds), solved.emptied(solved.target), 3};
    if (lasts_.empty()) {
        return past;
    }
    Solved kept = solved.emptied(solved.target);
    for (std::size_t i = 0; i < solved.cases.size(); ++i) {
        (allows(solved.cases[i]) ? kept : past.solved)
            .add(games, solved.cases[i], solved.evidence.observations[i].answer);
    }
    kept.sampled = solved.sampled;
    kept.evidence.asked = solved.evidence.asked;
    solved = std::move(kept);
    return past;
}

std::vector<Stretch> stretches_of(const Space& space, const Solved& solved, Prober& prober) {
    Stretcher stretcher(space, solved, prober);
    stretcher.add_letters();
    for (std::size_t axis = 0; axis < space.axes.size(); ++axis) {
        if (space.axes[axis].domain.varies()) {
            stretcher.add_lengths(axis);
            stretcher.add_widths(axis);
            if (std::ranges::count(solved.evidence.form.names, space.axes[axis].name) > 0) {
                stretcher.add_numbers(axis);
            }
        }
    }
    return std::move(stretcher.found);
}

}  // namespace bouton::guessing
