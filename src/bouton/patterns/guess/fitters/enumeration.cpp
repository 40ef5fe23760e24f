// The search of the grammar: features, then terms over them, then conditions, then cases.
#include "bouton/patterns/guess/fitters/case_split.hpp"
#include "bouton/patterns/guess/grammar/features.hpp"

namespace bouton::guessing {

namespace {

struct Effort {
    std::size_t lists;
    FeatureReach features;
    Bank::Reach terms;
    std::size_t comparisons;
    std::size_t finishing;
    CaseEffort cases;
};

constexpr std::array<Effort, most_thoroughness + 1> efforts{{
    {150, {7, 1500, 10'000'000}, {9, 2500, 1000}, 20'000, 4000, {4, 2, 30}},
    {1000, {9, 10'000, 200'000'000}, {12, 15'000, 8000}, 200'000, 30'000, {10, 4, 100}},
    {4000, {12, 40'000, 1'500'000'000}, {15, 70'000, 40'000}, 1'000'000, 150'000, {24, 6, 300}},
}};

/// A dear feature has to settle this many rows to be kept.
constexpr std::size_t promising_rows = 24;

/// A feature is promising if a simple test of it holds on many rows of one truth, and on none of
/// the other. The key is those rows.
std::optional<std::uint64_t> promise_for_truth(Cells values, const RowSet& yes, const RowSet& no) {
    std::size_t most = promising_rows - 1;
    std::optional<std::uint64_t> key;
    const auto consider = [&](auto test) {
        const RowSet truths = RowSet::where([&](std::size_t row) { return test(values[row]); });
        for (const RowSet& side : {truths, ~truths}) {
            if (!side.meets(yes) || !side.meets(no)) {
                const RowSet rows = side & (yes | no);
                key = rows.size() > most ? rows.hash() : key;
                most = std::max(most, rows.size());
            }
        }
    };
    consider([](Number value) { return (value & 1) != 0; });
    consider([](Number value) { return value != 0; });
    consider([](Number value) { return value > 0; });
    consider([](Number value) { return value > 1; });
    return key;
}

std::optional<std::uint64_t> promise_for_number(Cells values, Cells answers,
                                                const RowSet& nonzero) {
    const RowSet right =
        nonzero & RowSet::where([&](std::size_t row) { return values[row] == answers[row]; });
    return 3 * right.size() > nonzero.size() ? std::optional(right.hash()) : std::nullopt;
}

}  // namespace

Proposals fit_by_enumeration(const Data& data, int thoroughness, int limit, Crew& crew) {
    const Effort& effort = efforts[static_cast<std::size_t>(thoroughness)];
    const RowSet rows = RowSet::where([&](std::size_t row) { return row < data.rows.size(); });
    Data full = data;
    Column answers;
    int signs = 0;
    for (std::size_t row = 0; row < bank_rows; ++row) {
        full.rows.resize(bank_rows);
        full.rows[row] = data.rows[row % data.rows.size()];
        answers.push_back(static_cast<Number>(full.rows[row]->answer.small()));
        signs += full.rows[row]->answer.sign();
    }
    // The grammar is poor in negative numbers, so a score that is mostly one is turned round.
    const bool is_turned = signs < -static_cast<int>(bank_rows / 2);
    for (Number& answer : answers) {
        answer = is_turned ? -answer : answer;
    }
    const RowSet true_rows = RowSet::where([&](std::size_t row) { return answers[row] != 0; });
    Grammar grammar(full, effort.lists, crew);
    const Promise promise = [&](Cells values) {
        return data.is_truth ? promise_for_truth(values, rows & true_rows, rows - true_rows)
                             : promise_for_number(values, answers, rows & true_rows);
    };
    const Bank bank(features_of(grammar, effort.features, promise), bank_rows, data.clues,
                    effort.terms, &crew);
    const Conditions conditions(bank, effort.comparisons, crew);
    const Puzzle puzzle{bank, conditions, crew, data.is_truth, answers, true_rows};
    Proposals found = split_by_cases(puzzle, {rows, limit, effort.finishing}, effort.cases);
    if (is_turned) {
        for (Proposal& proposal : found.formulas) {
            proposal.phrase = negative(proposal.phrase);
        }
        found.nearest = found.nearest ? std::optional(negative(*found.nearest)) : std::nullopt;
        for (PartialFormula& part : found.parts) {
            part.answer = "-(" + part.answer + ")";
        }
    }
    return found;
}

}  // namespace bouton::guessing
