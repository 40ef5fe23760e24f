#include "bouton/patterns/guess/campaign.hpp"

#include <fmt/core.h>

#include "bouton/patterns/guess/fitters.hpp"

namespace bouton::guessing {

namespace {

constexpr std::int64_t single_heaps = 64;

/// A related quantity, and how a formula for it becomes one for the target.
class Detour {
public:
    Detour(GameOverDomain& games, Solved solved, std::string before, std::string after)
        : solved_(std::move(solved)),
          before_(std::move(before)),
          after_(std::move(after)),
          guesser_(solved_.evidence, games.runner(), games.budget()) {}

    std::optional<std::string> guess(int thoroughness) {
        if (!found_) {
            found_ = guesser_.guess(thoroughness);
        }
        return found_ ? std::optional(before_ + *found_ + after_) : std::nullopt;
    }

private:
    Solved solved_;
    std::string before_;
    std::string after_;
    Guesser guesser_;
    std::optional<std::string> found_;
};

/// If the position is a tuple of numbers, the same space with tuples of one number: single heaps.
std::optional<Space> one_heap_of(const GameOverDomain& games) {
    Space space = games.space();
    if (games.variables().size() != space.parameters + 1 || !games.varies(space.parameters)) {
        return std::nullopt;
    }
    Domain& first = space.axes[space.parameters].domain;
    if (first.is_tuple()) {
        first = first.singletons(single_heaps);
    } else if (!first.is_range() || space.axes.size() == space.parameters + 1) {
        return std::nullopt;
    }
    space.axes.resize(space.parameters + 1);
    return space;
}

std::unique_ptr<Detour> detour_for(GameOverDomain& games, const Data& form, Target target,
                                   const Sampling& sampling) {
    const Traits traits = games.game().traits();
    try {
        if (const std::optional<Space> space =
                traits.has_grundy_values() ? one_heap_of(games) : std::nullopt) {
            Solved solved = gather(games, *space, Target::grundy, sampling);
            for (Observation& row : solved.evidence.observations) {
                row.values.back() = Literal(row.values.back().items.at(0));
            }
            const std::string x = solved.evidence.form.names.back() = form.unused("x");
            return std::make_unique<Detour>(games, std::move(solved), "xor(",
                                            fmt::format(" for {} in {}){}", x, form.names.back(),
                                                        target == Target::win ? " != 0" : ""));
        }
        if (target == Target::win && (traits.scoring || traits.has_grundy_values())) {
            return std::make_unique<Detour>(
                games,
                gather(games, games.space(), traits.scoring ? Target::score : Target::grundy,
                       sampling),
                "(", traits.scoring ? ") > 0" : ") != 0");
        }
        return nullptr;
    } catch (const InputError&) {
        return nullptr;  // the game turns out to lack that quantity
    }
}

/// One formula for the odd values of the only parameter, and another for the even.
std::optional<std::string> by_parity(GameOverDomain& games, const Evidence& evidence) {
    std::array<Evidence, 2> halves{{{.form = evidence.form}, {.form = evidence.form}}};
    for (std::size_t i = 0; i < evidence.observations.size(); ++i) {
        const Observation& row = evidence.observations[i];
        if (row.values[0].kind == Literal::Kind::integer && is_small(row)) {
            Evidence& half = halves[row.values[0].number.small() % 2 != 0 ? 0 : 1];
            half.observations.push_back(row);
            half.asked += i < evidence.asked ? 1 : 0;
        }
    }
    std::array<std::optional<std::string>, 2> formulas;
    for (std::size_t side = 0; side < 2; ++side) {
        Guesser guesser(halves[side], games.runner(), games.budget());
        for (int thoroughness = 0;
             thoroughness <= most_thoroughness && halves[side].asked > 0 && !formulas[side];
             ++thoroughness) {
            formulas[side] = guesser.guess(thoroughness);
        }
        if (!formulas[side]) {
            return std::nullopt;
        }
    }
    return fmt::format("({}) if {} % 2 == 1 else ({})", *formulas[0], evidence.form.names[0],
                       *formulas[1]);
}

}  // namespace

Findings search_for_formula(GameOverDomain& games, Target target, const Sampling& sampling) {
    Findings findings{.solved = gather(games, games.space(), target, sampling)};
    Guesser guesser(findings.solved.evidence, games.runner(), games.budget());
    std::unique_ptr<Detour> detour;
    const auto through_detour = [&](int thoroughness) {
        if (const std::optional<std::string> text =
                detour && !findings.formula ? detour->guess(thoroughness) : std::nullopt;
            text && guesser.accepts(*text)) {
            findings.formula = text;
        }
    };
    for (int thoroughness = 0; thoroughness <= most_thoroughness && !findings.formula;
         ++thoroughness) {
        findings.formula = guesser.guess(thoroughness);
        if (thoroughness == 1 && !findings.formula) {
            detour = detour_for(games, findings.solved.evidence.form, target, sampling);
            through_detour(0);
        }
        through_detour(thoroughness);
    }
    const Evidence& evidence = findings.solved.evidence;
    if (!findings.formula && evidence.form.parameters == 1 && evidence.form.names.size() > 1) {
        if (const std::optional<std::string> text = by_parity(games, evidence);
            text && guesser.accepts(*text)) {
            findings.formula = text;
        }
    }
    findings.near_miss = guesser.near_miss();
    return findings;
}

}  // namespace bouton::guessing
