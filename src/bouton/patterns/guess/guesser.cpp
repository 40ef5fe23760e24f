#include "bouton/patterns/guess/guesser.hpp"

#include <algorithm>
#include <random>

#include "bouton/patterns/guess/bank.hpp"
#include "bouton/patterns/guess/fitters.hpp"

namespace bouton::guessing {

namespace {

constexpr std::size_t longest_formula = 400;
constexpr std::size_t smallest_rows = 24;
constexpr std::size_t larger_rows = 48;
constexpr std::size_t most_counterexamples = 96;
constexpr std::size_t counterexamples_of_each = 6;
constexpr std::array<int, most_thoroughness + 1> tries{4, 4, 2};

}  // namespace

Guesser::Guesser(const Evidence& evidence, FormulaRunner& runner, Budget& budget)
    : evidence_(evidence), runner_(runner), budget_(budget) {}

Data Guesser::with_rows(std::vector<const Observation*> rows) const {
    Data data = evidence_.form;
    std::erase_if(rows, [](const Observation* row) { return !is_small(*row); });
    data.rows = std::move(rows);
    return data;
}

/// The smallest cases, the counterexamples, some larger cases, and a random share of the domain in
/// which true and false are about equally common.
Data Guesser::sample() const {
    const std::vector<Observation>& all = evidence_.observations;
    std::vector<const Observation*> rows = counterexamples_;
    std::array<std::array<std::vector<const Observation*>, 2>, 2> pools;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (is_small(all[i])) {
            (i < smallest_rows ? rows
                               : pools[i < evidence_.asked ? 0 : 1][all[i].answer != 0 ? 1 : 0])
                .push_back(&all[i]);
        }
    }
    std::mt19937_64 random(1);
    const auto draw_from = [&](auto& pool, std::size_t count) {
        for (std::size_t turn = 0; count > 0 && pool[0].size() + pool[1].size() > 0;
             ++turn, --count) {
            const bool prefers_true = turn % (evidence_.form.is_truth ? 2 : 8) != 0;
            auto& side = pool[pool[prefers_true ? 1 : 0].empty() != prefers_true ? 1 : 0];
            // The product of two draws favours the small cases.
            std::swap(side[random() % side.size() * (turn % 4 < 2 ? random() % 256 : 256) / 256],
                      side.back());
            rows.push_back(side.back());
            side.pop_back();
        }
    };
    draw_from(pools[1], std::min(larger_rows, (pools[1][0].size() + pools[1][1].size()) / 4));
    draw_from(pools[0], bank_rows - rows.size());
    draw_from(pools[1],
              std::min(bank_rows - rows.size(), (pools[1][0].size() + pools[1][1].size()) / 4));
    for (std::size_t i = 0; !rows.empty() && rows.size() < bank_rows; ++i) {
        rows.push_back(rows[i]);
    }
    return with_rows(std::move(rows));
}

bool Guesser::accepts(const std::string& text) {
    const std::vector<Observation>& all = evidence_.observations;
    if (text.size() > longest_formula ||
        text.size() > (evidence_.form.is_truth ? all.size() / 3 : all.size())) {
        return false;
    }
    const Formula formula(runner_, "the guess", text, evidence_.form.names);
    std::size_t failures = 0;
    for (std::size_t i = 0; i < all.size() && failures < counterexamples_of_each; ++i) {
        budget_.tick();
        if (agrees(formula, evidence_.form, all[i])) {
            continue;
        }
        if (failures++ == 0 && i >= evidence_.asked && !near_miss_) {
            near_miss_ = {text, i};
        }
        if (counterexamples_.size() < most_counterexamples && is_small(all[i])) {
            counterexamples_.push_back(&all[i]);
        }
        i += (all.size() - i) / 16;
    }
    return failures == 0;
}

std::optional<std::string> Guesser::first_accepted(const std::vector<std::string>& proposals) {
    const auto found =
        std::ranges::find_if(proposals, [&](const std::string& text) { return accepts(text); });
    return found != proposals.end() ? std::optional(*found) : std::nullopt;
}

std::optional<std::string> Guesser::guess(int thoroughness) {
    if (sample().rows.empty()) {
        return std::nullopt;
    }
    std::optional<std::string> best;
    for (int i = 0; !best && i < tries[static_cast<std::size_t>(thoroughness)]; ++i) {
        const std::size_t known = counterexamples_.size();
        best = first_accepted(fit_by_enumeration(sample(), thoroughness, runner_, budget_));
        if (counterexamples_.size() == known) {
            break;
        }
    }
    // The special fitters run once: beside the first search if that finds a formula, and otherwise
    // after the second, which may find a neater one than theirs.
    if (thoroughness == 1 || (thoroughness == 0 && best)) {
        std::vector<const Observation*> rows;
        for (const Observation& row :
             std::span(evidence_.observations)
                 .first(std::max(evidence_.asked, evidence_.observations.size() * 2 / 3))) {
            rows.push_back(&row);
        }
        const Data part = with_rows(std::move(rows));
        for (const auto fit : {fit_period, fit_remainders, fit_scaling, fit_greedy}) {
            const std::optional<std::string> found =
                part.rows.empty() ? std::nullopt : first_accepted(fit(part));
            best = found && (!best || found->size() < best->size() + 6) ? found : best;
        }
    }
    return best;
}

}  // namespace bouton::guessing
