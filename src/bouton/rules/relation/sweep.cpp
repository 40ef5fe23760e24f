#include "bouton/rules/relation/sweep.hpp"

#include <algorithm>
#include <set>

#include "bouton/base/mapped.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/logic/evaluation.hpp"
#include "bouton/rules/relation/rows.hpp"

namespace bouton::rules::relation {

namespace {

using logic::Op;

Datum carried_over() {
    return Datum::lost(tr("a value that one turn of a loop leaves for the next"));
}

Halt never_ends() { return {tr("a loop that may never end")}; }

bool is_number(const Datum& datum) { return datum.is(Kind::scalar) && !datum.term.is_condition(); }

bool has_fixed_places(const Datum& datum) {
    return (datum.is(Kind::tuple) || datum.is(Kind::list)) && !datum.is_tail &&
           is_plain(datum.items());
}

bool have_same_places(const Datum& a, const Datum& b) {
    return has_fixed_places(a) && has_fixed_places(b) && a.kind == b.kind &&
           a.is_copied == b.is_copied && a.items().size() == b.items().size();
}

/// Applies `change` to each two values that stand at one place in `a` and in `b`.
Datum placewise(const Datum& a, const Datum& b,
                const std::function<Datum(const Datum&, const Datum&)>& change) {
    if (!have_same_places(a, b)) {
        return change(a, b);
    }
    Row row = a.items();
    for (std::size_t i = 0; i < row.size(); ++i) {
        row[i].value = placewise(a.items()[i].value, b.items()[i].value, change);
    }
    Datum result = a;
    result.row = std::make_shared<Row>(std::move(row));
    return result;
}

bool has_grown(const Datum& before, const Datum& after) {
    return (before.is(Kind::list) || before.is(Kind::set)) && after.kind == before.kind &&
           after.items().size() > before.items().size();
}

/// What mentions none of the unknowns stays the same as it is written, down to its counters.
Contents with_values(Contents forms, const logic::Substitution& values) {
    const Terms unknowns = mapped(values, [](const auto& one) { return one.first; });
    for (auto& [cell, form] : forms) {
        form = mentions(form, unknowns) ? substituted(form, values) : form;
    }
    return forms;
}

class Sweep {
public:
    Sweep(Paths& paths, const Turns& turns, const Outlets& outlets, const Paths::Work& body)
        : paths_(paths), turns_(turns), outlets_(outlets), body_(body), span_(span_of(turns.item)) {
        if (turns.are_endless) {
            span_ = Span{.first = paths.store.number(0)};
        }
    }

    bool run() {
        Contents forms = paths_.now.cells;
        try_turn(forms);
        if (!is_confirmed(forms, forms)) {
            forms = guessed_forms();
            Contents next;
            do {
                next = with_values(forms, steps_);
                try_turn(at_turn(forms, turn()));
            } while (!is_confirmed(forms, at_turn(next, turn())));
        }
        const bool is_exact =
            !loses_ && (span_ || (broken_.is_empty() && returned_.is_empty())) &&
            std::ranges::all_of(hazards_, [](const Hazard& one) { return one.halt.is_error; });
        if (turns_.can_unroll && !is_exact) {
            return false;
        }
        finish(forms);
        return true;
    }

private:
    Term counter() const { return turns_.item.counters[0]; }
    /// How many turns came before.
    Term turn() const { return span_ ? counter() - span_->first : Term(); }

    /// Runs the body on these cells, and keeps all that comes of it here.
    void try_turn(const Contents& cells) {
        Terms counters = paths_.counters;
        counters.insert(counters.end(), turns_.item.counters.begin(), turns_.item.counters.end());
        const Override<Terms> open(paths_.counters, std::move(counters));
        const Override<std::vector<Hazard>> no_hazards(paths_.hazards, {});
        const Override<std::size_t> exits(paths_.exits, paths_.exits);
        const Override<Bundle> not_broken(outlets_.broken, {});
        const Override<Bundle> not_returned(outlets_.returned, {});
        const Override<Row> no_output(outlets_.output, {});
        finished_ = paths_.under(turns_.item.guard, [&] {
            paths_.now.cells = cells;
            body_();
        });
        hazards_ = std::move(paths_.hazards);
        broken_ = std::move(outlets_.broken);
        returned_ = std::move(outlets_.returned);
        output_ = std::move(outlets_.output);
    }

    /// Whether the last run left each cell as `expected`. It loses the forms for which it did not.
    bool is_confirmed(Contents& forms, const Contents& expected) {
        bool holds = true;
        for (auto& [cell, form] : forms) {
            for (const Bundle* const bundle : {&finished_, &broken_, &returned_}) {
                const Datum after = bundle->is_empty() ? Datum() : bundle->cells.at(cell);
                bool fits = true;
                if (form.is_tail && !bundle->is_empty()) {
                    fits = after.is_tail && after.kind == form.kind && !after.is_copied &&
                           (tails_.contains(cell) || same(form, after));
                } else if (bundle == &finished_ && !bundle->is_empty()) {
                    placewise(expected.at(cell), after, [&](const Datum& a, const Datum& b) {
                        fits = fits && (a.kind <= Kind::lost || same(a, b));
                        return a;
                    });
                }
                holds = holds && fits;
                if (!fits && &forms != &expected) {
                    form = carried_over();
                    tails_.erase(cell);
                    loses_ = true;
                }
            }
        }
        return holds;
    }

    /// From the last run, and from one more on unknown numbers.
    Contents guessed_forms() {
        Contents forms = paths_.now.cells;
        logic::Substitution firsts;
        for (auto& [cell, form] : forms) {
            const Datum before = form;
            if (std::ranges::any_of(std::array{&finished_, &broken_, &returned_},
                                    [&, at = cell](const Bundle* one) {
                                        return !one->is_empty() &&
                                               has_grown(before, one->cells.at(at));
                                    })) {
                tails_.insert(cell);
                form.row = std::make_shared<Row>();
                form.is_tail = true;
            } else if (!finished_.is_empty() && before.kind > Kind::lost) {
                form = placewise(before, finished_.cells.at(cell),
                                 [&](const Datum& a, const Datum& b) {
                                     if (same(a, b) || !is_number(a) || !is_number(b) || !span_) {
                                         loses_ = loses_ || (!same(a, b) && a.kind > Kind::lost);
                                         return same(a, b) ? a : carried_over();
                                     }
                                     const Term unknown = paths_.store.variable("before");
                                     firsts[unknown] = a.term;
                                     return Datum::of(unknown);
                                 });
            }
        }
        if (!firsts.empty()) {
            try_turn(forms);
            for (auto& [cell, form] : forms) {
                form =
                    placewise(form, finished_.is_empty() ? form : finished_.cells.at(cell),
                              [&](const Datum& a, const Datum& b) { return solved(a, b, firsts); });
            }
        }
        return forms;
    }

    /// Finds how an unknown number goes from turn to turn, given what one turn made of it.
    Datum solved(const Datum& before, const Datum& after, const logic::Substitution& firsts) {
        const Terms unknowns = mapped(firsts, [](const auto& one) { return one.first; });
        if (!mentions(before, unknowns)) {
            return before;
        }
        if (is_number(before) && is_number(after)) {
            const Term step = after.term - before.term;
            if (step == before.term ||
                (!step.mentions_any(unknowns) && !step.mentions(counter()))) {
                steps_[before.term] = after.term;
                firsts_[before.term] = firsts.at(before.term);
                return before;
            }
        }
        loses_ = true;
        return carried_over();
    }

    /// The forms, when so many turns are done.
    Contents at_turn(Contents forms, Term done) const {
        logic::Substitution values;
        for (const auto& [unknown, next] : steps_) {
            const Term first = firsts_.at(unknown);
            values[unknown] = next == unknown * 2 ? first * function(Op::power_of_two, {done})
                                                  : first + (next - unknown) * done;
        }
        return with_values(std::move(forms), values);
    }

    Term leaves_by(const Bundle& bundle) const {
        return bundle.is_empty() ? paths_.store.truth(false)
                                 : beyond(bundle.guard, paths_.now.guard && turns_.item.guard);
    }

    /// Whether it holds at each turn before one at which it holds. The turns of a `while` loop
    /// count from 0.
    bool holds_ever_less(Term condition) const {
        return !condition.mentions(counter()) || condition == nearing_ ||
               (condition.is(Op::at_most_zero) &&
                (weight_in(condition.kid(0), counter()) > Integer(0) ||
                 (span_->first->bounds.least >= Integer(0) &&
                  logic::rises_with(condition.kid(0), counter()))));
    }

    /// What a condition on a turn comes to, given that no earlier turn has left the loop.
    Term when_reached(Term condition) const {
        if (stays_.is_true()) {
            return condition;
        }
        const Terms parts = conjuncts(stays_);
        if (std::ranges::all_of(parts, [&](Term one) { return holds_ever_less(one); })) {
            const Term unsaid = beyond(stays_, condition);
            return unsaid.is_true()
                       ? condition
                       : condition && (at_most(turn(), 0) ||
                                       (unsaid.mentions(counter())
                                            ? substituted(stays_, {{counter(), counter() - 1}})
                                            : unsaid));
        }
        const Term earlier = paths_.store.variable(counter()->name);
        for (const Term one : parts) {
            condition = condition && !exists({earlier}, substituted(turns_.item.guard && !one,
                                                                    {{counter(), earlier}}) &&
                                                            less(earlier, counter()));
        }
        return condition;
    }

    /// Makes the items that one turn gave into those that all give.
    Row of_all_turns(Row items) const {
        for (Item& item : items) {
            item.guard = when_reached(turns_.item.guard && item.guard);
            item.counters.insert(item.counters.begin(), turns_.item.counters.begin(),
                                 turns_.item.counters.end());
            item.is_loose = item.is_loose || turns_.item.is_loose || items.size() > 1;
        }
        return items;
    }

    /// Whether a `while` loop stays only within a bound that its turns pass in the end. Where that
    /// rests on the sign of a step, the other sign is a hazard.
    bool is_bounded() {
        const Terms parts = conjuncts(stays_);
        if (std::ranges::any_of(
                parts, [&](Term one) { return one.mentions(counter()) && holds_ever_less(one); })) {
            return true;
        }
        for (const Term one : parts) {
            const Term slope = one.is(Op::at_most_zero) ? slope_of(one.kid(0), counter()) : Term();
            if (!slope.is_null() && !slope.is_constant()) {
                const Term nears = at_least(slope, 1);
                paths_.require(nears || !substituted(stays_, {{counter(), span_->first}}),
                               never_ends());
                stays_ = stays_ && nears;
                nearing_ = one;
                return true;
            }
        }
        return false;
    }

    void finish(const Contents& forms) {
        if (!span_ && !(broken_.is_empty() && returned_.is_empty())) {
            give_up(tr("a 'break' or a 'return' in a loop over items whose order is not known"));
        }
        const Term breaks = leaves_by(broken_);
        const Term returns = leaves_by(returned_);
        stays_ = (breaks || returns).is_false() ? !breaks : leaves_by(finished_);
        const bool may_not_end = turns_.are_endless && !is_bounded();
        for (Hazard& hazard : hazards_) {
            hazard.condition = when_reached(hazard.condition);
            paths_.hazards.push_back(std::move(hazard));
        }
        outlets_.output = joined(std::move(outlets_.output), of_all_turns(std::move(output_)));

        const auto ever = [&](Term condition) {
            return exists(turns_.item.counters, turns_.item.guard && condition);
        };
        Term leaves = ever(!stays_);
        if (turns_.are_endless) {
            if (may_not_end) {
                paths_.require(leaves, never_ends());
            }
            leaves = paths_.store.truth(true);
        }
        const Term returns_ever = breaks.is_false() ? leaves : ever(when_reached(returns));
        const Contents lists = grown_lists();
        const Term outside = paths_.now.guard;
        Bundle rest{
            outside && !leaves,
            after(turns_.are_endless ? forms : at_turn(forms, span_ ? span_->count : Term()), lists,
                  true)};
        for (const auto& [bundle, target, holds] :
             {std::tuple(&returned_, &outlets_.returned, returns_ever),
              std::tuple(&broken_, &outlets_.broken, leaves && !returns_ever)}) {
            if (!bundle->is_empty()) {
                paths_.now = {outside && holds, after(bundle->cells, lists, false)};
                paths_.leave_for(*target);
            }
        }
        paths_.now = std::move(rest);
    }

    /// Those that the turns added to, as they are after the loop.
    Contents grown_lists() const {
        Contents lists;
        for (const Cell cell : tails_) {
            Row added;
            for (const Bundle* const bundle : {&finished_, &broken_, &returned_}) {
                for (Item item : bundle->is_empty() ? Row() : bundle->cells.at(cell).items()) {
                    item.guard = leaves_by(*bundle) && item.guard;
                    added.push_back(std::move(item));
                }
            }
            Datum& list = lists[cell] = paths_.now.cells.at(cell);
            list.row = std::make_shared<Row>(joined(list.items(), of_all_turns(std::move(added))));
        }
        return lists;
    }

    /// The cells, without what belongs to one turn.
    Contents after(Contents cells, const Contents& lists, bool are_forms) const {
        for (auto& [cell, content] : cells) {
            const bool was_assigned = are_forms && content.is(Kind::unbound) &&
                                      !finished_.is_empty() &&
                                      !finished_.cells.at(cell).is(Kind::unbound);
            if (lists.contains(cell)) {
                content = lists.at(cell);
            } else if (was_assigned || mentions(content, turns_.item.counters)) {
                content = Datum::lost(tr("a value that a loop of unknown length leaves behind"));
            }
        }
        return cells;
    }

    Paths& paths_;
    const Turns& turns_;
    const Outlets& outlets_;
    const Paths::Work& body_;
    std::optional<Span> span_;

    // What the last run of the body came to.
    Bundle finished_;
    Bundle broken_;
    Bundle returned_;
    Row output_;
    std::vector<Hazard> hazards_;
    Term stays_;    // the turn does not leave the loop
    Term nearing_;  // a conjunct of that, which holds ever less given the others

    std::set<Cell> tails_;
    logic::Substitution firsts_;  // of each unknown number: what it is before the loop,
    logic::Substitution steps_;   // and what a turn makes of it
    bool loses_ = false;
};

}  // namespace

bool sweep(Paths& paths, const Turns& turns, const Outlets& outlets, const Paths::Work& body) {
    return Sweep(paths, turns, outlets, body).run();
}

}  // namespace bouton::rules::relation
