// What solved values show short of a formula: what the answer does not depend on, a formula for a
// part of the domain, and where to look next.
#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/patterns/guess/campaign.hpp"
#include "bouton/patterns/guess/fitters/automaton.hpp"
#include "bouton/patterns/guess/reductions.hpp"

namespace bouton::guessing {

namespace {

using Values = std::vector<Literal>;
using Lessons = std::vector<std::string>;

constexpr std::size_t most_shown = 20;
constexpr std::size_t fewest_in_a_part = 20;

void add_reductions(const Evidence& evidence, std::size_t variable, Lessons& lessons) {
    const std::string name = printable(evidence.form.names[variable]);
    const auto holds = [&](const std::string& lesson,
                           const std::function<void(Literal&)>& simplify) {
        const bool does = survives(evidence, [&](Values& values) { simplify(values[variable]); });
        if (does) {
            lessons.push_back(lesson);
        }
        return does;
    };
    if (holds(tr("does not depend on {}", name), [](Literal& value) { value = {}; })) {
        return;
    }
    const Literal& example = evidence.observations[evidence.asked - 1].values[variable];
    const bool is_list = example.kind != Literal::Kind::integer;
    if (is_unordered(evidence, variable)) {
        lessons.push_back(tr("does not depend on the order of {}", name));
    } else if (is_list) {
        holds(tr("is the same for {} reversed", name), [](Literal& value) {
            items_of(value);
            Literal other = value;
            std::ranges::reverse(other.items);
            value = to_string(other) < to_string(value) ? other : value;
        });
    }
    if (is_list) {
        const auto without_repeats = [](bool in_pairs) {
            return [=](Literal& value) {
                Values kept;
                for (const Literal& item : items_of(value)) {
                    if (kept.empty() || kept.back() != item) {
                        kept.push_back(item);
                    } else if (in_pairs) {
                        kept.pop_back();
                    }
                }
                value.items = kept;
            };
        };
        holds(tr("is the same without one of two equal neighbours in {}", name),
              without_repeats(false));
        holds(tr("is the same without two equal neighbours in {}", name), without_repeats(true));
    }
    if (const std::optional<Remainder> remainder = remainder_of(evidence, variable)) {
        lessons.push_back(tr("depends on {}{} only modulo {}", is_list ? tr("the entries of ") : "",
                             name, printable(remainder->modulus.text)));
    } else if (!example.items.empty() && example.items[0].kind == Literal::Kind::integer) {
        holds(tr("is the same without the zeros of {}", name),
              [](Literal& value) { std::erase(value.items, Literal::of(0)); });
        holds(tr("is the same when a number is added to all of {}", name), [](Literal& value) {
            for (auto item = value.items.rbegin(); item != value.items.rend(); ++item) {
                item->number -= value.items[0].number;
            }
        });
    }
}

void add_symmetries(const Evidence& evidence, Lessons& lessons) {
    const std::vector<std::string>& names = evidence.form.names;
    Lessons found;
    for (std::size_t a = 0; a < names.size(); ++a) {
        add_reductions(evidence, a, found);
        for (std::size_t b = 0; b < a; ++b) {
            if (survives(evidence, [&](Values& values) {
                    if (to_string(values[a]) < to_string(values[b])) {
                        std::swap(values[a], values[b]);
                    }
                })) {
                found.push_back(tr("is the same with {} and {} exchanged", printable(names[b]),
                                   printable(names[a])));
            }
        }
    }
    if (!found.empty()) {
        lessons.push_back(tr("In all {} that were solved, the answer {}.",
                             counted(evidence.observations.size(), "position"), listed(found)));
    }
}

void add_automaton(const Evidence& evidence, Lessons& lessons) {
    Data data = evidence.form;
    data.rows = mapped(evidence.observations, [](const Observation& row) { return &row; });
    if (const std::optional<Automaton> automaton =
            std::ranges::all_of(evidence.observations, is_small) ? learn_automaton(data)
                                                                 : std::nullopt) {
        lessons.push_back(description_of(*automaton, data.is_truth));
    }
}

/// Of the parts that hold on all the evidence, the one that covers most for its length.
void add_part(const Findings& findings, GameOverDomain& games, Lessons& lessons) {
    const Evidence& evidence = findings.solved.evidence;
    const PartialFormula* best = nullptr;
    std::size_t most = 0;
    for (const PartialFormula& part : findings.parts) {
        const Formula condition(games.runner(), tr("a part"), part.condition, evidence.form.names);
        const Formula answer(games.runner(), tr("a part"), part.answer, evidence.form.names);
        std::size_t covered = 0;
        const bool holds = std::ranges::all_of(evidence.observations, [&](const Observation& row) {
            const std::optional<Integer> applies = answer_of(condition, evidence.form, row);
            covered +=
                applies != 0 && &row < evidence.observations.data() + evidence.asked ? 1U : 0U;
            return applies == 0 || (applies && agrees(answer, evidence.form, row));
        });
        const auto length = [](const PartialFormula& one) {
            return 20 + one.condition.size() + one.answer.size();
        };
        if (holds && covered >= std::max(fewest_in_a_part, evidence.asked / 10) &&
            (best == nullptr || covered * length(*best) > most * length(part))) {
            best = &part;
            most = covered;
        }
    }
    if (best == nullptr) {
        return;
    }
    std::string claim =
        (evidence.form.is_truth ? tr("the mover wins exactly when ") : tr("the answer is ")) +
        best->answer;
    if (best->answer == "True" || best->answer == "False") {
        claim = best->answer == "True" ? tr("the mover wins") : tr("the mover does not win");
    }
    lessons.push_back(tr("Where {}, which is {}% of the {}, {}.", best->condition,
                         100 * most / evidence.asked,
                         findings.solved.sampled ? tr("sample") : tr("domain"), claim));
}

/// Whether two lists differ in length somewhere in the domain, which is seldom meant.
bool has_unequal_lists(const Evidence& evidence) {
    return std::ranges::any_of(
        std::span(evidence.observations).first(evidence.asked), [](const Observation& row) {
            return std::ranges::adjacent_find(row.values, [](const Literal& a, const Literal& b) {
                       return a.is_sequence() && b.is_sequence() &&
                              a.items.size() != b.items.size();
                   }) != row.values.end();
        });
}

void add_pointers(const Findings& findings, const GameOverDomain& games, Lessons& hints) {
    const Target target = findings.solved.target;
    const Evidence& evidence = findings.solved.evidence;
    const bool sampled = findings.solved.sampled;
    const std::string_view whole = sampled ? tr("sample") : tr("domain");
    if (findings.near_miss) {
        hints.push_back(tr("This fits the {}, but fails at {}: {}", whole,
                           games.describe(findings.solved.cases[findings.near_miss->second]),
                           findings.near_miss->first));
    }
    if (has_unequal_lists(evidence)) {
        hints.emplace_back(tr(
            "The lists differ in length. To give them one, name it: -p N=1..4, and then '[1..6]*N' "
            "for each."));
    }
    const bool is_sequence = !sampled && evidence.form.names.size() == 1 &&
                             evidence.observations[0].values[0].kind == Literal::Kind::integer;
    std::vector<std::string> losing;
    std::vector<std::string> differences;
    std::vector<std::string> values;
    const Integer* previous = nullptr;
    for (const Observation& row : std::span(evidence.observations).first(evidence.asked)) {
        if (values.size() < 2 * most_shown) {
            values.push_back(row.answer.to_string());
        }
        if ((target == Target::score ? row.answer < 0 : row.answer == 0) &&
            losing.size() < most_shown) {
            losing.push_back(to_string(row.values.size() == 1
                                           ? row.values[0]
                                           : Literal::of(Literal::Kind::tuple, row.values)));
            if (is_sequence && previous != nullptr) {
                differences.push_back((row.values[0].number - *previous).to_string());
            }
            previous = is_sequence ? &row.values[0].number : nullptr;
        }
    }
    const std::string_view kind = target == Target::win
                                      ? tr("positions that the mover does not win")
                                      : tr("losing positions");
    hints.push_back(losing.empty()
                        ? tr("The {} has no {}.", whole, kind)
                        : tr("The first {}{} ({}): {}", kind, sampled ? tr(" of the sample") : "",
                             fmt::join(evidence.form.names, ", "), fmt::join(losing, ", ")));
    if (!differences.empty()) {
        hints.push_back(tr("Their differences: {}", fmt::join(differences, ", ")));
    }
    if (is_sequence && (target != Target::win || !losing.empty())) {
        hints.push_back(tr("To search the OEIS: https://oeis.org/search?q={}",
                           fmt::join(target == Target::win ? losing : values, ",")));
    }
}

}  // namespace

std::vector<std::string> lessons_from(const Findings& findings, GameOverDomain& games) {
    Lessons lessons;
    if (std::ranges::none_of(findings.solved.evidence.observations, is_small)) {
        lessons.emplace_back(tr(
            "Every position is too large to fit a formula to. Start the domain at smaller ones."));
    }
    add_pointers(findings, games, lessons);
    add_symmetries(findings.solved.evidence, lessons);
    if (!findings.summary.empty()) {
        lessons.push_back(tr("On the positions that were solved, the answer depends only on {}.",
                             printable(listed(mapped(findings.summary, &Phrase::text)))));
    }
    add_automaton(findings.solved.evidence, lessons);
    add_part(findings, games, lessons);
    return lessons;
}

}  // namespace bouton::guessing
