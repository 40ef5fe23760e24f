#include "bouton/patterns/guess/guesser.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "bouton/base/error.hpp"
#include "bouton/base/mapped.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/patterns/guess/fitters/automaton.hpp"
#include "bouton/patterns/guess/fitters/row_set.hpp"
#include "bouton/patterns/guess/reductions.hpp"

namespace bouton::guessing {

namespace {

constexpr std::size_t longest_formula = 400;
constexpr int always_short = 8;
constexpr int long_formula = 16;
constexpr std::size_t fewest_values = 7;
constexpr std::size_t smallest_rows = 16;
/// A row with longer numbers would make products overflow, so it is seen only where it is needed.
constexpr std::uint64_t usual_bits = 13;
constexpr std::size_t most_counterexamples = 128;
constexpr std::size_t counterexamples_of_each = 6;
constexpr std::size_t counterexamples_of_the_nearest = 24;
constexpr std::size_t rows_for_equations = 1500;
constexpr std::array<int, most_thoroughness + 1> tries{4, 5, 4};
/// On the cost of a formula, so that a quick search does not settle for a long one.
constexpr std::array<int, most_thoroughness + 1> limits{11, 26, 54};
constexpr int limit_of_a_second_look = 40;

bool is_usual(const Observation& row) { return bits_in(row) <= usual_bits && is_small(row); }

/// Whether it names a number that is no flag, and yet was seen at so few values that a long formula
/// could treat each apart.
bool names_a_narrow_number(const std::string& text, const Evidence& evidence) {
    for (std::size_t i = 0; i < evidence.form.names.size(); ++i) {
        std::set<Integer> values;
        for (const Observation& row : evidence.observations) {
            values.insert(row.values[i].number);
        }
        if (values.size() > 2 && values.size() < fewest_values &&
            renamed(text, evidence.form.names[i], "") != text) {
            return true;
        }
    }
    return false;
}

/// Takes random items out of a pool. The standard library's ways differ between machines.
std::size_t take_one(std::vector<std::size_t>& pool, std::mt19937_64& random, bool favours_early) {
    std::size_t place = random() % pool.size();
    place = favours_early ? place * (random() % 256) / 256 : place;
    const std::size_t taken = pool[place];
    pool.erase(pool.begin() + static_cast<std::ptrdiff_t>(place));
    return taken;
}

}  // namespace

Guesser::Guesser(const Evidence& evidence, Workshop& workshop)
    : evidence_(evidence), workshop_(workshop), form_(evidence.form) {
    for (std::size_t i = 0; i < form_.names.size() && !evidence.observations.empty(); ++i) {
        if (is_unordered(evidence, i)) {
            form_.unordered.push_back(i);
        }
    }
}

Data Guesser::with_rows(const std::vector<std::size_t>& indices) const {
    Data data = form_;
    for (const std::size_t index : indices) {
        if (is_small(evidence_.observations[index])) {
            data.rows.push_back(&evidence_.observations[index]);
        }
    }
    return data;
}

Data Guesser::first_rows(std::size_t count) const {
    std::vector<std::size_t> rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    return with_rows(rows);
}

/// The smallest cases, the latest counterexamples, and random ones from the domain and from beyond
/// it, in which true and false are about equally common. They are in the order of the evidence.
Data Guesser::sample(std::size_t count) const {
    const std::vector<Observation>& all = evidence_.observations;
    const auto latest =
        std::span(counterexamples_).last(std::min(counterexamples_.size(), most_counterexamples));
    std::vector<std::size_t> rows(latest.begin(), latest.end());
    std::array<std::vector<std::size_t>, 4> pools;
    const bool has_usual = std::ranges::any_of(all, is_usual);
    for (std::size_t i = 0; i < all.size(); ++i) {
        if ((has_usual ? is_usual(all[i]) : is_small(all[i])) &&
            std::ranges::count(latest, i) == 0) {
            (i < smallest_rows
                 ? rows
                 : pools[(i < evidence_.asked ? 0U : 2U) + (all[i].answer != 0 ? 1 : 0)])
                .push_back(i);
        }
    }
    std::mt19937_64 random(1);
    for (std::size_t turn = 0; rows.size() < count; ++turn) {
        const std::size_t wanted =
            (turn / 2 % 2 * 2) + (turn % (evidence_.form.is_truth ? 2 : 7) != 0 ? 1 : 0);
        const std::array others{wanted, wanted ^ 2, wanted ^ 1, wanted ^ 3};
        const auto pool =
            std::ranges::find_if(others, [&](std::size_t one) { return !pools[one].empty(); });
        if (pool == others.end()) {
            break;
        }
        rows.push_back(take_one(pools[*pool], random, turn / 4 % 3 == 0));
    }
    std::ranges::sort(rows);
    return with_rows(rows);
}

std::optional<std::size_t> Guesser::refute(const std::string& text, std::size_t most) {
    const std::vector<Observation>& all = evidence_.observations;
    std::optional<Formula> formula;
    try {
        formula.emplace(workshop_.runner, tr("the guess"), text, evidence_.form.names);
    } catch (const InputError&) {
        return 0;  // a variable has a name that the formula needs for something else
    }
    std::optional<std::size_t> first;
    for (std::size_t i = 0; i < all.size() && most > 0; ++i) {
        workshop_.crew.budget().tick();
        if (!agrees(*formula, evidence_.form, all[i])) {
            first = first.value_or(i);
            if (is_small(all[i]) && std::ranges::count(counterexamples_, i) == 0) {
                counterexamples_.push_back(i);
            }
            i += (all.size() - i) / (2 * most-- + 4);
        }
    }
    return first;
}

bool Guesser::accepts(const Phrase& phrase) {
    const std::size_t rows_needed =
        static_cast<std::size_t>(phrase.cost) * (evidence_.form.is_truth ? 5 : 2);
    if (phrase.text.size() > longest_formula ||
        (phrase.cost > always_short && rows_needed > evidence_.observations.size())) {
        return false;
    }
    if (phrase.cost > long_formula && rows_needed > count_of_shapes(evidence_)) {
        return false;
    }
    if (phrase.cost > limits[1] && names_a_narrow_number(phrase.text, evidence_)) {
        return false;
    }
    const std::optional<std::size_t> failure = refute(phrase.text, counterexamples_of_each);
    if (failure >= evidence_.asked && !near_miss_) {
        near_miss_ = {phrase.text, *failure};
    }
    return !failure;
}

std::optional<Proposal> Guesser::search_grammar(int thoroughness, int limit) {
    for (int i = 0; i < tries[static_cast<std::size_t>(thoroughness)]; ++i) {
        if (thoroughness == most_thoroughness && workshop_.deep_searches-- <= 0) {
            break;
        }
        Data data = sample(bank_rows);
        std::mt19937_64 random(1);
        for (std::size_t end = data.rows.size(); end > 1; --end) {
            std::swap(data.rows[end - 1], data.rows[random() % end]);
        }
        Proposals found = fit_by_enumeration(data, thoroughness, limit, workshop_.crew);
        std::ranges::move(found.parts, std::back_inserter(parts_));
        const std::size_t known = counterexamples_.size();
        for (Proposal& proposal : found.formulas) {
            if (accepts(proposal.phrase)) {
                // Where a rival disagrees with it, one of the two is wrong.
                for (const Proposal& rival :
                     std::span(&proposal + 1, found.formulas.data() + found.formulas.size())) {
                    proposal.branches.push_back(compared(rival.phrase, "==", proposal.phrase).text);
                }
                return std::move(proposal);
            }
        }
        if (counterexamples_.size() == known) {
            if (found.nearest && thoroughness < most_thoroughness) {
                refute(found.nearest->text, counterexamples_of_the_nearest);
            }
            break;
        }
    }
    return std::nullopt;
}

std::optional<Phrase> Guesser::subguess(const Evidence& table) {
    Guesser inner(table, workshop_);
    inner.is_inner_ = true;
    std::optional<Proposal> found;
    for (int thoroughness = 0; thoroughness < most_thoroughness && !found; ++thoroughness) {
        found = inner.guess(thoroughness);
    }
    return found ? std::optional(found->phrase) : std::nullopt;
}

std::optional<Phrase> Guesser::fit_remainder() {
    for (std::size_t i = form_.names.size(); i-- > 0;) {
        const std::optional<Remainder> remainder = remainder_of(evidence_, i);
        std::optional<Phrase> found = remainder ? subguess(remainder->evidence) : std::nullopt;
        if (!found) {
            continue;
        }
        const std::string& name = form_.names[i];
        const bool is_list = evidence_.observations[0].values[i].is_sequence();
        const std::string x = form_.unused("x");
        const Phrase reduced =
            infix({is_list ? x : name}, "%", remainder->modulus, Binding::product);
        found->text = renamed(found->text, name,
                              is_list ? fmt::format("[{} for {} in {}]", reduced.text, x, name)
                                      : reduced.within(Binding::atom));
        return found->costing(found->cost + reduced.cost);
    }
    return std::nullopt;
}

std::optional<Phrase> Guesser::fit_summary(const Phrases& features) {
    Evidence table{.form = {.is_truth = evidence_.form.is_truth, .clues = evidence_.form.clues}};
    Data of_numbers = evidence_.form;
    of_numbers.is_truth = false;
    std::vector<Formula> formulas;
    for (const Phrase& feature : features) {
        formulas.emplace_back(workshop_.runner, tr("a feature"), feature.text, of_numbers.names);
        table.form.names.push_back(of_numbers.unused("feature" + std::to_string(formulas.size())));
    }
    std::map<std::vector<Integer>, Integer> answers;
    for (const Observation& row : evidence_.observations) {
        workshop_.crew.budget().tick();
        std::vector<Integer> values;
        for (const Formula& formula : formulas) {
            const std::optional<Integer> value = answer_of(formula, of_numbers, row);
            if (!value) {
                return std::nullopt;
            }
            values.push_back(*value);
        }
        const auto [known, is_new] = answers.try_emplace(values, row.answer);
        if (known->second != row.answer) {
            return std::nullopt;
        }
        if (is_new) {
            table.observations.push_back(
                {mapped(values, [](const Integer& value) { return Literal::of(value); }),
                 row.answer});
            table.asked += &row < evidence_.observations.data() + evidence_.asked ? 1U : 0U;
        }
    }
    summary_ = summary_.empty() ? features : summary_;
    std::optional<Phrase> found = subguess(table);
    for (std::size_t i = 0; found && i < features.size(); ++i) {
        found->text = renamed(found->text, table.form.names[i], features[i].within(Binding::atom));
        found->cost += features[i].cost - 1;
    }
    return found;
}

Phrases Guesser::fit_families(int thoroughness) {
    Phrases all;
    const auto add = [&](Phrases some) { std::ranges::move(some, std::back_inserter(all)); };
    if (thoroughness == 1) {
        const Data part =
            first_rows(std::max(evidence_.asked, evidence_.observations.size() * 2 / 3));
        for (const auto fit : {fit_period, fit_remainders, fit_scaling}) {
            add(part.rows.empty() ? Phrases() : fit(part));
        }
    }
    if (!is_inner_) {
        add(fit_greedy(sample(bank_rows), thoroughness, workshop_.crew));
        add(fit_hole(sample(rows_for_equations), thoroughness, workshop_.crew,
                     [&](const Evidence& table) { return subguess(table); }));
    }
    if (thoroughness == most_thoroughness && all.empty()) {
        const Data data = first_rows(evidence_.observations.size());
        const std::optional<Automaton> automaton = learn_automaton(data);
        std::optional<Phrase> found = automaton ? formula_of(*automaton, data) : std::nullopt;
        found = found ? found : fit_remainder();
        for (const Phrases& features :
             found ? std::vector<Phrases>()
                   : find_summaries(sample(rows_for_equations), workshop_.crew)) {
            found = found ? found : fit_summary(features);
        }
        add(found ? Phrases{*found} : Phrases());
    }
    std::ranges::stable_sort(all, {}, &Phrase::cost);
    return all;
}

std::optional<Proposal> Guesser::guess(int thoroughness, int limit) {
    if (sample(bank_rows).rows.empty()) {
        return std::nullopt;
    }
    std::optional<Proposal> best;
    for (const Phrase& phrase : thoroughness > 0 ? fit_families(thoroughness) : Phrases()) {
        if (!best && phrase.cost <= limit && accepts(phrase)) {
            best = {phrase};
        }
    }
    limit = std::min(limit, limits[static_cast<std::size_t>(thoroughness)]);
    if (!best && thoroughness == most_thoroughness) {
        // The formula may be long only in having many plain cases.
        best = search_grammar(thoroughness - 1, std::min(limit, limit_of_a_second_look));
    }
    // The deepest search is too slow to spend on making a formula neater.
    if (!best || thoroughness < most_thoroughness) {
        const std::optional<Proposal> found =
            search_grammar(thoroughness, best ? std::min(limit, best->phrase.cost - 1) : limit);
        best = found ? found : best;
    }
    return best;
}

}  // namespace bouton::guessing
