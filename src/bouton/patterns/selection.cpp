// The cases of a space that a question is put about: all of them, or else a sample.
#include <algorithm>
#include <bit>
#include <cctype>
#include <random>
#include <set>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/patterns/space.hpp"

namespace bouton {

namespace {

/// Opening a game costs as much as this many positions.
constexpr std::uint64_t cost_of_parameters = 16;
constexpr std::uint64_t any_choice = ~std::uint64_t{0};
// How many cases may be tried against --where: when the space is listed in order, and when it is
// sampled.
constexpr std::uint64_t most_sifted = 2'200'000;
constexpr std::uint64_t most_sifted_at_random = 300'000;
constexpr std::int64_t least_landmark = 16;
constexpr std::uint64_t most_landmark_cases = 4096;
constexpr std::size_t longest_landmark = 40;

class Selector {
public:
    Selector(const Space& space, const Sampling& sampling, Budget& budget)
        : space_(space),
          sampling_(sampling),
          budget_(budget),
          sifts_(sampling.sieve != nullptr && sampling.sieve->admits),
          selection_{.memory = Charge(budget)} {}

    Selection run() && {
        if (!exhaust()) {
            selection_.cases.clear();
            selection_.memory.clear();
            selection_.sampled = true;
            sample();
        }
        return std::move(selection_);
    }

private:
    /// Visits the cases with no choice above `highest`, each with its cost. It stops, and returns
    /// false, once they cost more than `most` in all or `visit` returns false.
    bool walk(std::uint64_t highest, std::uint64_t most, bool counts_cases,
              const std::function<bool(Case&, std::uint64_t cost)>& visit) {
        std::optional<Case> parameters;
        std::uint64_t total = 0;
        for (Odometer odometer(space_, budget_, highest); !odometer.is_done();) {
            std::optional<Case> drawn = odometer.next();
            const bool opens = drawn && parameters && !space_.same_parameters(*drawn, *parameters);
            const std::uint64_t cost =
                counts_cases ? 1 : 1 + odometer.choices() / 16 + (opens ? cost_of_parameters : 0);
            if (total += cost; total > most) {
                return false;
            }
            if (drawn && (opens || !parameters)) {
                const auto own = std::span(*drawn).first(space_.parameters);
                parameters.emplace(own.begin(), own.end());
            }
            if (drawn && !visit(*drawn, cost)) {
                return false;
            }
        }
        return true;
    }

    /// A rough count of the cases, from the choices that make the last one. It rules out most
    /// spaces that are far too large to list.
    Integer estimate() {
        Integer product = 1;
        space_.draw(
            [&](std::uint64_t count) {
                product = std::min(product * count, Integer(INT64_MAX));
                return count - 1;
            },
            budget_);
        return product;
    }

    bool exhaust() {
        const Integer size = estimate();
        const std::uint64_t most = sampling_.most_exhausted;
        const bool may_sift_all = sifts_ && size <= most_sifted;
        std::uint64_t kept = 0;
        return (may_sift_all || size <= Integer(most) * 64) &&
               walk(any_choice, may_sift_all ? std::max(most, most_sifted) : most,
                    sampling_.counts_cases, [&](Case& one, std::uint64_t cost) {
                        if (admits(one)) {
                            kept += cost;
                            keep(one);
                        }
                        return kept <= most;
                    });
    }

    void sample() {
        const std::uint64_t half = sampling_.samples / 2;
        walk(0, 1, true, [&](const Case& least, std::uint64_t /*cost*/) {
            budget_.require_memory(Integer(bytes_for(least)) * sampling_.samples,
                                   tr("a sample of {}", counted(sampling_.samples, "case")));
            return true;
        });
        std::uint64_t highest = 0;
        while (highest < sampling_.samples &&
               walk(2 * highest + 1, half, true, [](Case&, std::uint64_t) { return true; })) {
            highest = 2 * highest + 1;
        }
        walk(highest, half, true, [&](Case& one, std::uint64_t /*cost*/) {
            keep_if_new(one);
            return true;
        });
        sift();
        add_landmarks();
        add_at_random();
        if (selection_.cases.empty() && !(sifts_ && sampling_.sieve->has_admitted)) {
            throw LimitError(
                tr("the domain is too large to exhaust, and {}. Others may. Narrow the domain, or "
                   "raise --samples from {}.",
                   sifts_ ? tr("no case in a sample of it passes --where")
                          : tr("no choice in a sample of it makes a case"),
                   sampling_.samples));
        }
        space_.sort_by_size(selection_.cases);
    }

    /// Adds cases in which the ranges have landmarks for values, in every combination. A range may
    /// also keep a random value.
    void add_landmarks() {
        if (sampling_.sieve == nullptr || sampling_.sieve->landmarks.empty()) {
            return;
        }
        const std::vector<Integer>& marks = sampling_.sieve->landmarks;
        const std::uint64_t full = selection_.cases.size() + (sampling_.samples + 3) / 4;
        std::mt19937_64 random(sampling_.seed);
        for (std::uint64_t code = 0; code < most_landmark_cases && selection_.cases.size() < full;
             ++code) {
            std::optional<Case> one = draw_at_random(random, code);
            std::uint64_t rest = code;
            for (std::size_t i = 0; one && i < one->size(); ++i) {
                if (space_.axes[i].domain.is_range()) {
                    const std::uint64_t choice = rest % (marks.size() + 1);
                    rest /= marks.size() + 1;
                    (*one)[i].number = choice < marks.size() ? marks[choice] : (*one)[i].number;
                }
            }
            if (one && rest != 0) {
                return;
            }
            if (one && space_.contains(*one)) {
                keep_if_new(*one);
                sift();
            }
        }
    }

    /// Cases are sifted in rounds, so that those with the same parameters share a game.
    void add_at_random() {
        const bool opens_games =
            std::ranges::any_of(std::span(space_.axes).first(space_.parameters),
                                [](const Axis& axis) { return axis.domain.varies(); });
        const std::uint64_t most_tries =
            4 * sampling_.samples + (sifts_ && !opens_games ? most_sifted_at_random : 0);
        std::mt19937_64 random(sampling_.seed);
        for (std::uint64_t tries = 0; tries < most_tries && !is_full();) {
            for (; tries < most_tries && !is_full(); ++tries) {
                if (std::optional<Case> one = draw_at_random(random, tries)) {
                    keep_if_new(*one);
                }
            }
            if (sifts_ && opens_games) {
                space_.sort_by_size(std::span(selection_.cases).subspan(sifted_));
            }
            sift();
        }
    }

    /// On even turns each choice is uniform. On odd ones its number of bits is, which favours small
    /// values.
    std::optional<Case> draw_at_random(std::mt19937_64& random, std::uint64_t turn) {
        const std::uint64_t sixty_fourths = turn % 2 == 0 ? 64 : 1 + random() % 64;
        return space_.draw(
            [&](std::uint64_t count) {
                const auto bits =
                    (static_cast<std::uint64_t>(std::bit_width(count)) * sixty_fourths + 63) / 64;
                return random() % std::min(count, std::uint64_t{1} << bits);
            },
            budget_);
    }

    bool admits(const Case& one) const {
        if (!sifts_) {
            return true;
        }
        const bool passes = sampling_.sieve->admits(one);
        sampling_.sieve->has_admitted = sampling_.sieve->has_admitted || passes;
        return passes;
    }

    /// Drops the cases that fail the sieve, among those added since the last call.
    void sift() {
        std::vector<Case>& cases = selection_.cases;
        const auto unwanted =
            std::ranges::remove_if(std::span(cases).subspan(sifted_), [&](const Case& one) {
                if (admits(one)) {
                    return false;
                }
                selection_.memory.remove(bytes_for(one));
                seen_.erase(text_of_case(one));
                return true;
            });
        sifted_ = cases.size() - unwanted.size();
        cases.resize(sifted_);
    }

    bool is_full() const { return selection_.cases.size() >= sampling_.samples; }

    void keep_if_new(Case& one) {
        if (!is_full() && seen_.insert(text_of_case(one)).second) {
            keep(one);
        }
    }

    void keep(Case& one) {
        selection_.memory.add(bytes_for(one));
        selection_.cases.push_back(std::move(one));
    }

    /// The memory of a case, including its slot in a vector that doubles and its text in `seen_`.
    std::uint64_t bytes_for(const Case& one) const {
        return sampling_.copies * (4 * sizeof(Case) + bytes_of(one) * 9 / 8);
    }

    const Space& space_;
    const Sampling& sampling_;
    Budget& budget_;
    bool sifts_;
    Selection selection_;
    /// How many of the cases, from the first, have passed the sieve.
    std::size_t sifted_ = 0;
    std::set<std::string> seen_;
};

}  // namespace

void Sieve::note_numbers_in(std::string_view formula) {
    const auto is_in_word = [&](std::size_t at) {
        return at < formula.size() &&
               (std::isalnum(static_cast<unsigned char>(formula[at])) != 0 || formula[at] == '_');
    };
    const auto note = [&](std::string_view text) {
        try {
            const Integer number = parse_literal(text, "").number;
            for (const Integer& near : {number, number - 1, number + 1}) {
                if (abs(number) >= least_landmark && std::ranges::count(landmarks, near) == 0) {
                    landmarks.push_back(near);
                }
            }
        } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it is no number
        }
    };
    for (std::size_t first = 0; first < formula.size(); ++first) {
        if ((!is_digit(formula[first]) && formula[first] != '-') || is_in_word(first - 1)) {
            continue;
        }
        // 10**9+7 gives 10, 10**9 and 10**9+7, since any of them may matter.
        const std::size_t last = std::min({formula.find_first_not_of("0123456789_e*+- ", first),
                                           formula.size(), first + longest_landmark});
        for (std::size_t end = first + 1; end <= last; ++end) {
            if (is_in_word(end - 1) && !is_in_word(end)) {
                note(formula.substr(first, end - first));
            }
        }
    }
}

Selection Space::select(const Sampling& sampling, Budget& budget) const {
    return Selector(*this, sampling, budget).run();
}

}  // namespace bouton
