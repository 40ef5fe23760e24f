// An induction on the length of the list. Of many plain statements about its totals, those are kept
// that hold of the empty list and that one more entry preserves.
#include <algorithm>

#include "bouton/base/mapped.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/proofs/induction.hpp"
#include "bouton/proofs/lists/list_claim.hpp"

namespace bouton::proofs {

namespace {

void drop_by_examples(Terms& kept, const std::vector<Total>& totals, const Portion& portion) {
    Sampler sampler;
    for (const Assignment& setting :
         sampler.examples(portion.parameters, condition_of_parameters(portion), 12, 8)) {
        for (int turn = 0; turn < 40; ++turn) {
            logic::Evaluator values(setting);
            for (int length = 0; length < 5 && sampler.draw(values, portion.list->variables,
                                                            portion.list->condition, 1 << turn % 5);
                 ++length) {
                std::erase_if(kept, [&](Term one) { return !values.holds(one); });
                const auto next = mapped(totals, [&](const Total& one) {
                    return std::pair(one.variable, values.value(one.next()));
                });
                values.set(Assignment(next.begin(), next.end()));
            }
        }
    }
}

Term invariant_among(Terms kept, const std::vector<Total>& totals, const Portion& portion,
                     Ledger& ledger) {
    const Term given = condition_of_parameters(portion);
    const Terms variables = mapped(totals, &Total::variable);
    const std::array steps{logic::as_numbers({}, variables),
                           logic::pairing(variables, mapped(totals, &Total::next))};
    drop_by_examples(kept, totals, portion);
    while (true) {
        const Term invariant = all_of(given.store(), kept);
        const auto breaks = [&](Term some) {
            return Terms{given && !substituted(some, steps[0]), given && portion.list->condition &&
                                                                    invariant &&
                                                                    !substituted(some, steps[1])};
        };
        const std::optional<Ledger::Open> open =
            ledger.first_open(breaks(invariant), Topic::any_length);
        if (!open) {
            return invariant;
        }
        logic::Evaluator values(open->finding.example);
        if (std::erase_if(kept, [&](Term one) {
                return open->finding.is_possible()
                           ? !values.holds(substituted(one, steps[open->index]))
                           : ledger.first_open(breaks(one), Topic::none, 2).has_value();
            }) == 0) {
            throw Stuck{tr("It is not known how the formula changes as the list grows: {}.",
                           open->finding.obstacle)};
        }
    }
}

}  // namespace

Term condition_of_parameters(const Portion& portion) {
    return exists(portion.arguments, portion.condition);
}

void require_safe(const Subject& subject, const std::vector<Hazard>& hazards, Term condition,
                  Ledger& ledger) {
    if (const auto open = ledger.first_open(
            mapped(hazards, [&](const Hazard& one) { return condition && one.condition; }),
            Topic::reading)) {
        throw subject.stuck_at(hazards[open->index], "");
    }
}

void link_on_lists(const ListClaim& formula, Subject& subject, Target target, Quantity quantity,
                   Term exact, Terms lemmas, Ledger& ledger) {
    const Portion& portion = subject.portion();
    // Errors were looked for only where there can be an entry.
    const UnknownList& list = *portion.list;
    if (ledger.first_open({portion.condition && equal(list.length, 0) &&
                           !exists(list.variables, list.condition)})) {
        throw Stuck{tr("Proofs cover a list of any length only if its entries have some value.")};
    }
    const Term is_wrong = portion.condition && equal(portion.list->length, formula.length) &&
                          (formula.raises || (formula.is_admitted &&
                                              disagrees(target, formula.value, quantity, exact)));
    const auto fails = [&](Term invariant) {
        return ledger
            .first_open({portion.condition && formula.is_misread, invariant && is_wrong},
                        Topic::link)
            .has_value();
    };
    if (!fails(is_wrong.store().truth(true))) {
        return;
    }
    lemmas.push_back(!is_wrong);
    const Terms totals = mapped(formula.totals(), &Total::variable);
    for (const Term one : totals) {
        lemmas.insert(lemmas.end(),
                      {at_least(one, 0), implies(equal(formula.length, 0), equal(one, 0))});
        for (const Term other : totals) {
            lemmas.insert(lemmas.end(),
                          {at_most(one, other), equal(at_least(one, 1), at_least(other, 1))});
        }
    }
    if (const Term whole = portion.list->length; whole.is(Op::variable)) {
        lemmas =
            mapped(lemmas, [&](Term one) { return substituted(one, {{whole, formula.length}}); });
    }
    std::erase_if(lemmas, [](Term one) { return one.is_true(); });
    if (fails(invariant_among(std::move(lemmas), formula.totals(), portion, ledger))) {
        throw Stuck{
            tr("The value of every list is proved, from those of its entries, but not that the "
               "formula always agrees with it.")};
    }
}

}  // namespace bouton::proofs
