// In normal play the list is worth the xor of the Grundy values (Sprague and Grundy).
//
// In misere play, suppose that no move splits a heap or ends the game, and that a heap of value 0
// has a move to the value 1 unless it has none at all. Then Bouton's rule for misere Nim holds of
// the values: the mover loses if their xor is 0 and one of them is over 1, or if it is 1 and none
// is.
//
// That the formula says the same is shown by induction on the length of the list.
#include "bouton/proofs/lists/theorems.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/proofs/invariant.hpp"
#include "bouton/proofs/lists/entries.hpp"
#include "bouton/proofs/lists/list_claim.hpp"
#include "bouton/proofs/periodicity.hpp"

namespace bouton::proofs {

namespace {

class SumProver {
public:
    SumProver(Subject& subject, const Claim& claim, Ledger& ledger)
        : subject_(subject),
          claim_(claim),
          ledger_(ledger),
          list_(*subject.portion().list),
          store_(subject.leaves().store()),
          formula_(subject, claim),
          is_misere_(subject.program().traits().misere) {}

    Argument prove() {
        const Traits& traits = subject_.program().traits();
        if (traits.partizan || traits.results || !list_.is_word ||
            subject_.job().games().space().axes.size() !=
                subject_.job().games().space().parameters + 1) {
            throw Stuck{tr(
                "Proofs cover a list of any length only as the whole position of an impartial game "
                "that the last move decides, or as the items that the players pick for points.")};
        }
        const Term value = value_of_an_entry();
        const Term total = formula_.total_of(Op::bit_xor, value, store_.truth(true));
        const Term large = is_misere_
                               ? formula_.total_of(Op::sum, store_.number(1), at_least(value, 2))
                               : store_.number(0);
        const Term exact =
            is_misere_ ? as_number(!equal(total, as_number(at_most(large, 0)))) : total;
        link_on_lists(formula_, subject_, claim_.target, Quantity::grundy, exact,
                      lemmas(total, large), ledger_);
        Prose sum =
            is_misere_ ? tr("No move splits an entry, and one of value 0 has a move to the value 1 "
                            "unless it has no move. So Bouton's argument for "
                            "misere Nim applies to the values. If some value is over 1, the mover "
                            "loses just when their xor is 0. If none is, just when it is 1.")
                       : tr("By the Sprague-Grundy theorem the list is worth the xor of the values "
                            "of its entries, and the mover loses just when that is 0. "
                            "Otherwise take an entry whose value has the highest bit of that xor, "
                            "and move it to its own value xor the total.");
        argument_.steps.push_back({tr("The whole list"), sum += checked_by(ledger_, {Topic::sum})});
        Prose link = tr("The formula says the same of every list, by induction on its length.");
        argument_.steps.push_back(
            {tr("Conclusion"), link += checked_by(ledger_, {Topic::any_length, Topic::link})});
        argument_.method =
            tr("{}, from the Grundy value of one entry",
               is_misere_ ? tr("Bouton's rule for misere play") : tr("the Sprague-Grundy theorem"));
        return std::move(argument_);
    }

private:
    Term is_entry() const { return condition_of_parameters(subject_.portion()) && list_.condition; }

    void require_none(const std::vector<Hazard>& hazards) {
        hazards_.insert(hazards_.end(), hazards.begin(), hazards.end());
        require_safe(subject_, hazards_, is_entry(), ledger_);
    }

    std::vector<Opening> openings() {
        require_none(subject_.relation().hazards());
        if (!subject_.is_sum()) {
            return {{is_entry(), {list_.entry}}};
        }
        const bool starts =
            !subject_.request().at && subject_.program().start().is(rules::Type::function);
        const auto [forms, hazards] = subject_.relation().positions({{list_.entry}}, starts);
        require_none(hazards);
        std::vector<Opening> all;
        for (const Option& form : forms) {
            const Hazarded<std::vector<Option>> representatives =
                subject_.relation().representatives(form);
            require_none(representatives.hazards);
            std::ranges::for_each(representatives.value, [&](const Option& one) {
                all.push_back({is_entry() && one.guard, one.parts});
            });
        }
        return all;
    }

    /// Its Grundy value. It adds the steps that prove that.
    Term value_of_an_entry() {
        const std::vector<Opening> forms = openings();
        Term value = store_.number(0);
        const auto add_form = [&](Term guard, Term own) {
            value = choice(rules::relation::beyond(guard, is_entry()), own, value);
        };
        if (const std::optional<PeriodicValues> values =
                subject_.is_sum() && subject_.program().traits().splits
                    ? periodic_values(subject_, forms, ledger_)
                    : std::nullopt) {
            std::ranges::for_each(forms, [&](const Opening& form) {
                add_form(form.guard, values->of(store_, form.parts));
            });
            argument_.steps = values->steps();
            argument_.steps.back().body += say(tr("That is proved by {}."), values->reason);
            return value;
        }
        EntryGame game{.is_dropped = store_.truth(false)};
        OptionsOf options_of;
        if (!subject_.is_sum()) {
            game = game_of_entries(subject_, Player::left, ledger_);
            options_of = [&](const Datum& position, Player /*mover*/) {
                return options_at(game, position.term);
            };
        }
        Model model = model_of(subject_, forms, options_of);
        find_invariants(model, subject_, ledger_);
        const std::unique_ptr<Induction> proof =
            prove_by_induction(std::move(model), subject_, claim_, ledger_);
        require_sum(*proof, game.is_dropped);
        for (const Start& start : proof->model.starts) {
            add_form(start.guard,
                     proof->recurrence->value_of(start.parts, proof->verifier->lemma()));
        }
        argument_.steps = narrate(*proof, Target::grundy, ledger_).steps;
        Prose opening = subject_.is_sum()
                            ? tr("A move is made in one entry of the sum.")
                            : tr("The code shows that a move replaces one entry of the "
                                 "list, in a way that depends on that entry alone.");
        opening += tr("So take one entry as a game of its own, in normal play.");
        argument_.steps.front().body = (opening += checked_by(ledger_, {Topic::one_entry})) +=
            argument_.steps.front().body;
        argument_.steps.back().title = tr("The value of an entry");
        return value;
    }

    Hazarded<std::vector<Option>> options_at(const EntryGame& game, Term entry) const {
        const logic::Substitution here{{list_.variables[0], entry}};
        Hazarded<std::vector<Option>> all = game.options;
        for (Option& option : all.value) {
            option.guard = substituted(option.guard, here);
            option.parts =
                mapped(option.parts, [&](const Datum& part) { return substituted(part, here); });
        }
        std::ranges::for_each(all.hazards, [&](Hazard& hazard) {
            hazard.condition = substituted(hazard.condition, here);
        });
        return all;
    }

    /// What the theorems need of the game of an entry.
    void require_sum(const Induction& proof, Term is_dropped) {
        const Model& model = proof.model;
        const Lemma& lemma = proof.verifier->lemma();
        Terms faults = mapped(model.starts, [&](const Start& start) {
            return start.guard && proof.recurrence->is_sudden(start.parts);
        });
        for (std::size_t i = 0; i < lemma.size(); ++i) {
            const Location& location = model.locations[i];
            if (!is_dropped.is_false()) {
                const Term is_gone =
                    substituted(is_dropped, {{list_.variables[0], location.position.term}});
                faults.push_back(location.invariant && is_gone &&
                                 (!equal(lemma[i], 0) || proof.recurrence->is_sudden(i)));
            }
            Term has_move = store_.truth(false);
            Term reaches_one = has_move;
            for (const Move& move : is_misere_ ? location.moves : std::vector<Move>()) {
                if (!move.is_last_resort) {
                    faults.push_back(location.invariant && move.guard &&
                                     store_.truth(move.ending || move.parts.size() > 1));
                    has_move = has_move || exists(move.counters, move.guard);
                    reaches_one =
                        reaches_one ||
                        exists(move.counters,
                               move.guard && equal(proof.recurrence->worth(move, lemma), 1));
                }
            }
            faults.push_back(location.invariant && equal(lemma[i], 0) && has_move && !reaches_one);
        }
        const bool splits = is_misere_ && std::ranges::any_of(model.starts, [](const Start& one) {
                                return one.parts.size() != 1;
                            });
        if (splits || ledger_.first_possible(faults, Topic::sum,
                                             tr("the values of the entries decide the list"))) {
            throw Stuck{is_misere_
                            ? tr("In misere play, proofs cover any number of heaps only if no "
                                 "move splits a heap or ends the game, and each heap of "
                                 "Grundy value 0 that has a move has one to the value 1.")
                            : tr("The list is not worth the xor of its entries: one may win at "
                                 "once, or may be dropped though its Grundy value is not 0.")};
        }
    }

    /// What may hold of the totals of every list.
    Terms lemmas(Term total, Term large) const {
        Terms all{equal(as_number(formula_.value), total), at_most(total, 1),
                  implies(at_most(large, 0), at_most(total, 1))};
        for (const Term one : mapped(formula_.totals(), &Total::variable)) {
            all.insert(all.end(), {equal(one, total), equal(one % 2, total),
                                   equal((one - formula_.length) % 2, total),
                                   equal(equal(one, 0), equal(total, 0)),
                                   equal(at_least(one, 2), at_least(large, 1)),
                                   implies(at_most(large, 0), equal(one % 2, total))});
        }
        return all;
    }

    Subject& subject_;
    const Claim& claim_;
    Ledger& ledger_;
    const UnknownList& list_;
    logic::Store& store_;
    ListClaim formula_;
    bool is_misere_;
    std::vector<Hazard> hazards_;
    Argument argument_;
};

}  // namespace

Argument prove_as_sum(Subject& subject, const Claim& claim, Ledger& ledger) {
    return SumProver(subject, claim, ledger).prove();
}

}  // namespace bouton::proofs
