// The lemma starts as the claim itself. Where the recurrence then fails, either the claim is wrong
// in the domain, or the lemma is wrong outside it and is fitted again to the values known so far.
#include "bouton/proofs/induction.hpp"

#include <algorithm>
#include <numeric>

#include "bouton/base/wording.hpp"
#include "bouton/proofs/hints.hpp"
#include "bouton/proofs/oracle.hpp"

namespace bouton::proofs {

namespace {

constexpr int most_lemmas = 16;
constexpr int most_thrifty_lemmas = 3;
constexpr std::size_t largest_definition = 200'000;
constexpr std::int64_t moves_for_a_failure = 30'000;
constexpr std::int64_t moves_for_examples = 100'000;
constexpr std::size_t most_suspects = 32;

class Prover {
public:
    Prover(Induction& proof, Subject& subject, const Claim& claim, Ledger& ledger)
        : proof_(proof),
          model_(proof.model),
          subject_(subject),
          claim_(claim),
          ledger_(ledger),
          recurrence_(proof.recurrence.emplace(model_, quantity_for(model_, claim.target))),
          oracle_(model_, recurrence_),
          lemma_(model_.locations.size()) {}

    void run() {
        proof_.ranking = find_ranking(model_, ledger_);
        define();
        hints_ = hints_from(claim_, subject_, model_, recurrence_.quantity());
        if (!fits()) {
            throw no_lemma();
        }
        for (int round = 0; round < (ledger_.is_thrifty() ? most_thrifty_lemmas : most_lemmas);
             ++round) {
            Verifier& verifier =
                proof_.verifier.emplace(model_, recurrence_, lemma_, proof_.is_defined, ledger_);
            failure_ = verifier.failure();
            if (!failure_) {
                return link();
            }
            learn_around(*failure_);
            if (wrong_examples().empty()) {
                failure_ = verifier.least_failure(*failure_, proof_.ranking);
                const Established exact = verifier.establish(*failure_);
                refute_at({{*failure_, exact.value}},
                          tr("{} The formula's argument holds for every position that play can "
                             "reach from there.",
                             exact.reason));
                examples_[*failure_] =
                    exact.value.finite() ? exact.value.points() : throw no_lemma();
            } else {
                refute_at(
                    wrong_examples(),
                    tr("That is by a search of every position that play can reach from there."));
            }
            if (!fits() && !(add_guess() && fits())) {
                break;
            }
        }
        throw no_lemma();
    }

private:
    using Values = std::vector<std::pair<Point, Score>>;

    /// From the end of play up, for as long as the terms stay small.
    void define() {
        std::vector<std::size_t> order(model_.locations.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {},
                                 [&](std::size_t i) { return model_.locations[i].level; });
        proof_.is_defined.resize(order.size());
        const std::size_t size = model_.store().size();
        for (const std::size_t i : order) {
            const bool is_ready =
                std::ranges::all_of(model_.locations[i].moves, [&](const Move& move) {
                    return std::ranges::all_of(move.parts, [&](const Landing& part) {
                        return proof_.is_defined[part.location];
                    });
                });
            if (is_ready && model_.store().size() - size < largest_definition) {
                lemma_[i] = recurrence_.definition(i, lemma_);
                proof_.is_defined[i] = !lemma_[i].is_null();
            }
        }
    }

    bool fits() {
        for (std::size_t i = 0; i < lemma_.size(); ++i) {
            if (!proof_.is_defined[i]) {
                const Term term =
                    fit_lemma(model_, i, recurrence_.quantity(), hints_[i], examples_);
                if (term.is_null()) {
                    return false;
                }
                lemma_[i] = term;
            }
        }
        return true;
    }

    bool add_guess() {
        return !ledger_.is_thrifty() && !std::exchange(has_guessed_, true) &&
               add_guessed_hints(hints_, subject_, model_, recurrence_.quantity());
    }

    void learn_around(const Point& point) {
        if (oracle_.work() == 0) {
            const std::int64_t scale =
                model_.arguments.size() > 1 ? 24 / std::ssize(model_.arguments) : 64;
            std::vector<Point> starts =
                Sampler().starts(model_, 200, std::max<std::int64_t>(scale, 3));
            std::ranges::stable_sort(starts, {}, [](const Point& one) {
                return std::accumulate(
                    one.values.begin(), one.values.end(), Integer(),
                    [](const Integer& sum, const auto& value) { return sum + abs(value.second); });
            });
            for (const Point& start : starts) {
                oracle_.solve(start,
                              std::min(moves_for_a_failure, moves_for_examples - oracle_.work()));
            }
        }
        oracle_.solve(point, moves_for_a_failure);
        examples_.insert(oracle_.values().begin(), oracle_.values().end());
    }

    Values wrong_examples() const {
        Values wrong;
        logic::Evaluator values;
        for (const auto& [point, exact] : examples_) {
            values.set(point.values);
            if (wrong.size() < most_suspects && values.value(lemma_[point.location]) != exact) {
                wrong.emplace_back(point, Score(exact));
            }
        }
        return wrong;
    }

    /// Throws Refuted if one of the positions is in the domain, with another value than the
    /// formula's.
    void refute_at(const Values& known, const std::string& reason) {
        logic::Store& store = model_.store();
        Terms cases;
        std::vector<const Score*> exacts;
        for (const auto& [point, exact] : known) {
            for (const Start& start : model_.starts) {
                if (start.claim.is_null() || start.parts.size() != 1 ||
                    start.parts[0].location != point.location) {
                    continue;
                }
                Term is_there = start.guard;
                for (const auto& [variable, value] : point.values) {
                    is_there = is_there && equal(model_.after(start.parts[0], variable), value);
                }
                const Term value = store.number(exact.finite() ? exact.points()
                                                               : static_cast<int>(exact.outcome()));
                const bool is_no_number = !exact.finite() && claim_.target == Target::score;
                cases.push_back(is_no_number
                                    ? is_there
                                    : is_there && disagrees(claim_.target, start.claim,
                                                            recurrence_.quantity(), value));
                exacts.push_back(&exact);
            }
        }
        if (const auto open = ledger_.first_open(cases); open && open->finding.is_possible()) {
            throw Refuted{open->finding.example,
                          exact_text(claim_.target, recurrence_.quantity(), *exacts[open->index]),
                          reason};
        }
    }

    /// The lemma is proved, and what is left is whether the claim says the same.
    void link() {
        const Terms cases = mapped(model_.starts, [&](const Start& start) {
            if (start.claim.is_null()) {
                return model_.store().truth(false);
            }
            const Term wrong = disagrees(claim_.target, start.claim, recurrence_.quantity(),
                                         recurrence_.value_of(start.parts, lemma_));
            return start.guard &&
                   choice(recurrence_.is_sudden(start.parts),
                          claim_.target == Target::win ? !start.claim : start.guard, wrong);
        });
        const std::optional<Ledger::Open> open = ledger_.first_possible(
            cases, Topic::link, tr("the formula agrees with the values that were proved"));
        if (!open) {
            return;
        }
        const Start& start = model_.starts[open->index];
        logic::Evaluator values(open->finding.example);
        if (values.holds(recurrence_.is_sudden(start.parts))) {
            throw Refuted{open->finding.example,
                          std::array{"win", "none", "inf"}[static_cast<std::size_t>(claim_.target)],
                          tr("A move wins the whole game at once.")};
        }
        const Score exact(values.value(recurrence_.value_of(start.parts, lemma_)));
        throw Refuted{
            open->finding.example, exact_text(claim_.target, recurrence_.quantity(), exact),
            tr("That is by a formula for every position, which was proved by induction.")};
    }

    Stuck no_lemma() const {
        const std::string what =
            std::array{tr_as("plural", "wins"), tr("outcomes"), tr("Grundy values"),
                       tr("scores")}[static_cast<std::size_t>(recurrence_.quantity())];
        return {tr(
            "The induction needs the {} of all the positions that play can reach, and no formula "
            "was found for those.{}",
            what,
            failure_ ? tr(" The last one that was tried fails at {}.", describe(model_, *failure_))
                     : "")};
    }

    Induction& proof_;
    const Model& model_;
    Subject& subject_;
    const Claim& claim_;
    Ledger& ledger_;
    const Recurrence& recurrence_;
    Oracle oracle_;
    Lemma lemma_;
    std::vector<Hints> hints_;
    std::map<Point, Integer> examples_;
    std::optional<Point> failure_;
    bool has_guessed_ = false;
};

}  // namespace

Term disagrees(Target target, Term claimed, Quantity quantity, Term exact) {
    if (target != Target::win) {
        return !equal(claimed, exact);
    }
    return !equal(claimed, exact.is_condition() || quantity == Quantity::grundy
                               ? as_condition(exact)
                               : at_least(exact, 1));
}

std::string exact_text(Target target, Quantity quantity, const Score& exact) {
    if (target != Target::win) {
        return exact.to_string();
    }
    const bool has_draws = quantity == Quantity::outcome || quantity == Quantity::score;
    return std::string(
        name_of(has_draws || exact.outcome() == Outcome::win ? exact.outcome() : Outcome::loss));
}

std::unique_ptr<Induction> prove_by_induction(Model model, Subject& subject, const Claim& claim,
                                              Ledger& ledger) {
    auto proof = std::make_unique<Induction>();
    proof->model = std::move(model);
    Prover(*proof, subject, claim, ledger).run();
    return proof;
}

}  // namespace bouton::proofs
