#include "bouton/patterns/guess/campaign.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/patterns/guess/mutation.hpp"
#include "bouton/patterns/guess/stretches.hpp"

namespace bouton::guessing {

namespace {

constexpr int most_refutations = 4;
constexpr std::int64_t polls_for_a_detour = 2500;
/// A dearer formula had more freedom to fit by chance, so it is attacked once more for each of
/// these costs that it reaches.
constexpr std::array costs_of_attacks{0, 10, 14, 20};

/// What every hunt of a request works with.
struct Grounds {
    GameOverDomain& games;
    Prober& prober;
    const Edges& edges;
    Workshop& workshop;
};

/// A search for a formula for some solved cases, to which it adds.
class Hunt : public Pinned {
public:
    Hunt(Solved its_cases, const Grounds& grounds)
        : solved(std::move(its_cases)),
          guesser(solved.evidence, grounds.workshop),
          games_(grounds.games),
          prober_(grounds.prober),
          edges_(grounds.edges),
          workshop_(grounds.workshop) {}

    Solved solved;
    Guesser guesser;

    std::optional<Proposal> run(int most, int limit) {
        for (thoroughness_ = 0; thoroughness_ <= most; ++thoroughness_) {
            std::optional<Proposal> found =
                surviving([&] { return guesser.guess(thoroughness_, limit); });
            for (int own = thoroughness_ == 1 ? 0 : thoroughness_;
                 thoroughness_ > 0 && own <= thoroughness_ && !found; ++own) {
                found = surviving([&] { return by_detour(own, limit); });
            }
            if (!found && thoroughness_ > 0 && limit == any_cost) {
                found = surviving([&] { return by_parity(); });
            }
            if (found) {
                return found;
            }
        }
        return std::nullopt;
    }

private:
    /// The first formula from `search` that holds on the cases that are made to break it.
    std::optional<Proposal> surviving(const std::function<std::optional<Proposal>()>& search) {
        for (int turn = 0; turn < (thoroughness_ < most_thoroughness ? most_refutations : 2);
             ++turn) {
            std::optional<Proposal> found = search();
            if (!found) {
                break;
            }
            bool holds = guesser.accepts(found->phrase);
            for (const int cost : costs_of_attacks) {
                if (holds && found->phrase.cost >= cost) {
                    prober_.attack(
                        *found, [&](const Case& one) { return edges_.allows(one); }, solved);
                    holds = guesser.accepts(found->phrase);
                }
            }
            if (holds) {
                return found;
            }
            if (found->phrase.text == std::exchange(refuted_, found->phrase.text)) {
                break;
            }
        }
        return std::nullopt;
    }

    /// A win, from a formula for the score or the Grundy value.
    std::optional<Proposal> by_detour(int own, int limit) {
        const Traits traits = games_.game().traits();
        if (solved.target != Target::win || (!traits.scoring && !traits.has_grundy_values())) {
            return std::nullopt;
        }
        if (!detour_) {
            detour_.emplace(solved.emptied(traits.scoring ? Target::score : Target::grundy));
        }
        for (const std::size_t end : {solved.evidence.asked, solved.cases.size()}) {
            if (const auto fresh =
                    std::span(solved.cases).first(end).subspan(std::min(end, offered_));
                !fresh.empty()) {
                prober_.solve({fresh.begin(), fresh.end()}, polls_for_a_detour, *detour_);
                detour_->evidence.asked =
                    offered_ == 0 ? detour_->cases.size() : detour_->evidence.asked;
                offered_ = end;
            }
        }
        if (detour_->evidence.asked == 0) {
            return std::nullopt;
        }
        if (!detour_guesser_) {
            detour_guesser_.emplace(detour_->evidence, workshop_);
        }
        std::optional<Proposal> found = detour_guesser_->guess(own, limit);
        if (found) {
            found->phrase = compared(found->phrase, traits.scoring ? ">" : "!=", {"0"});
        }
        return found;
    }

    /// One formula for the odd values of the only parameter, and another for the even. As a last
    /// resort, the same by the length of the last list.
    std::optional<Proposal> by_parity() {
        const Data& form = solved.evidence.form;
        const std::vector<Literal>& example = solved.evidence.observations[0].values;
        std::optional<Proposal> found;
        if (form.parameters == 1 && example.size() > 1 &&
            example[0].kind == Literal::Kind::integer) {
            found = by_halves(form.names[0],
                              [](const Observation& row) { return row.values[0].number.bit(0); });
        }
        for (std::size_t i = example.size();
             i-- > 0 && !found && thoroughness_ == most_thoroughness;) {
            if (example[i].kind != Literal::Kind::integer) {
                return by_halves("len(" + form.names[i] + ")", [&](const Observation& row) {
                    return length_of(row.values[i]) % 2 == 1;
                });
            }
        }
        return found;
    }

    std::optional<Proposal> by_halves(const std::string& number,
                                      const std::function<bool(const Observation&)>& is_odd) {
        const Evidence& evidence = solved.evidence;
        std::array<Evidence, 2> halves{{{.form = evidence.form}, {.form = evidence.form}}};
        for (std::size_t i = 0; i < evidence.observations.size(); ++i) {
            Evidence& half = halves[is_odd(evidence.observations[i]) ? 0 : 1];
            half.observations.push_back(evidence.observations[i]);
            half.asked += i < evidence.asked ? 1 : 0;
        }
        if (halves[0].asked == 0 || halves[1].asked == 0) {
            return std::nullopt;
        }
        const Phrase test{number + " % 2 == 1", Binding::comparison, 3};
        std::vector<std::string> branches{test.text};
        Phrases answers;
        for (const Evidence& half : halves) {
            Guesser own(half, workshop_);
            std::optional<Proposal> found;
            for (int level = 0; level <= thoroughness_ && !found; ++level) {
                found = own.guess(level);
            }
            if (!found || guesser.accepts(found->phrase)) {
                return found;
            }
            answers.push_back(found->phrase);
            std::ranges::move(found->branches, std::back_inserter(branches));
        }
        return Proposal{conditional(answers[0], test, answers[1]), branches};
    }

    GameOverDomain& games_;
    Prober& prober_;
    const Edges& edges_;
    Workshop& workshop_;
    int thoroughness_ = 0;
    std::string refuted_;
    std::optional<Solved> detour_;
    std::optional<Guesser> detour_guesser_;
    std::size_t offered_ = 0;  // how many of the cases the detour has been given
};

std::vector<const Case*> failures_of(const std::string& text, const Solved& solved,
                                     GameOverDomain& games) {
    const Formula formula(games.runner(), tr("the guess"), text, solved.evidence.form.names);
    std::vector<const Case*> failures;
    for (std::size_t i = 0; i < solved.cases.size(); ++i) {
        if (!agrees(formula, solved.evidence.form, solved.evidence.observations[i])) {
            failures.push_back(&solved.cases[i]);
        }
    }
    return failures;
}

Solved together(Solved solved, const Solved& more, const GameOverDomain& games) {
    for (std::size_t i = 0; i < more.cases.size(); ++i) {
        if (!solved.seen.contains(text_of_case(more.cases[i]))) {
            solved.add(games, more.cases[i], more.evidence.observations[i].answer);
        }
    }
    return solved;
}

/// Takes a formula that holds on the stretches too if there is one, and notes the limits that
/// remain.
void widen_formula(Proposal found, Stretch past_edges, const Grounds& grounds, Findings& findings) {
    GameOverDomain& games = grounds.games;
    std::vector<Stretch> stretches = stretches_of(games.space(), findings.solved, grounds.prober);
    stretches.insert(stretches.begin(), std::move(past_edges));
    for (const Stretch& stretch : stretches) {
        if (stretch.allowance == 0) {
            continue;
        }
        const std::size_t failures = failures_of(found.phrase.text, stretch.solved, games).size();
        if (failures == 0) {
            findings.solved = together(findings.solved, stretch.solved, games);
        }
        // A few are likelier to make no sense, as a vertex past the last does, than to show a
        // fault.
        if (failures <= stretch.solved.cases.size() / 20) {
            continue;
        }
        Hunt wider(together(findings.solved, stretch.solved, games), grounds);
        wider.guesser.accepts(found.phrase);
        if (std::optional<Proposal> better = wider.run(1, found.phrase.cost + stretch.allowance)) {
            found = std::move(*better);
            findings.formula = found.phrase.text;
            findings.solved = std::move(wider.solved);
        }
    }
    for (const Stretch& stretch : stretches) {
        if (const auto failures = failures_of(found.phrase.text, stretch.solved, games);
            !failures.empty()) {
            findings.stops_at_edge = findings.stops_at_edge || &stretch == stretches.data();
            findings.limits.push_back(
                tr("It needs {}: it fails at {}.", stretch.limit, games.describe(*failures[0])));
        }
    }
}

}  // namespace

Findings search_for_formula(GameOverDomain& games, Solved solved, Prober& prober) {
    Workshop workshop{games.runner(), Crew(games.budget())};
    const Edges edges(games.space(), solved);
    prober.widen(solved);
    Stretch past_edges = edges.set_aside(games, solved);
    const Grounds grounds{games, prober, edges, workshop};
    Hunt hunt(std::move(solved), grounds);
    std::optional<Proposal> found = hunt.run(most_thoroughness, any_cost);
    Findings findings{.solved = std::move(hunt.solved),
                      .near_miss = hunt.guesser.near_miss(),
                      .parts = hunt.guesser.parts(),
                      .summary = hunt.guesser.summary()};
    if (!found) {
        return findings;
    }
    findings.formula = found->phrase.text;
    findings.stop =
        until_stopped([&] { widen_formula(*found, std::move(past_edges), grounds, findings); });
    return findings;
}

}  // namespace bouton::guessing
