#include "bouton/proofs/lists/list_claim.hpp"

#include <algorithm>

#include "bouton/base/mapped.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/proofs/lists/entries.hpp"

namespace bouton::proofs {

namespace {

constexpr std::size_t first_sorted = rules::relation::Sorting::first_number;

constexpr const char* unsupported_formula = tr_later(
    "For a list of any length, a formula may take the sum, xor, min, max, any, all or count of "
    "something that depends on each entry and its index alone, after at most one sorted(). This "
    "one does more.");

}  // namespace

Term Total::next() const {
    if (op == Op::sum || op == Op::bit_xor) {
        const Term more = choice(test, term, term.store().number(0));
        return op == Op::sum ? variable + more : variable ^ more;
    }
    return choice(test,
                  choice(at_least(count, 1),
                         op == Op::least ? least(variable, term) : greatest(variable, term), term),
                  variable);
}

ListClaim::ListClaim(Subject& subject, const Claim& claim)
    : subject_(subject), list_(*subject.portion().list) {
    logic::Store& store = subject.leaves().store();
    is_misread = store.truth(false);
    length = total_of(Op::sum, store.number(1), store.truth(true));
    const auto hazards_in = [&](const Hazarded<Term>& read) {
        return gathered(any_of(store, mapped(read.hazards, [](const Hazard& one) {
                                   return exists(one.counters, one.condition);
                               })));
    };
    const Hazarded<Term> filter = subject.formula_of_list(nullptr);
    const Hazarded<Term> formula = subject.formula_of_list(&claim);
    if (subject.relation().has_repeats() || subject.relation().sortings().size() > 1) {
        throw Stuck{tr(unsupported_formula)};
    }
    for (const rules::relation::Sorting& sorting : subject.relation().sortings()) {
        require_whole(sorting.items[0].guard, sorting.items[0].counters[0]);
    }
    is_admitted = gathered(filter.value);
    value = gathered(formula.value);
    raises = hazards_in(filter) || (is_admitted && hazards_in(formula));
}

Term ListClaim::total_of(Op op, Term term, Term test) {
    logic::Store& store = term.store();
    const auto same = std::ranges::find_if(totals_, [&](const Total& one) {
        return one.op == op && one.term == term && one.test == test;
    });
    if (same != totals_.end()) {
        return same->variable;
    }
    const Term count =
        op == Op::least || op == Op::greatest ? total_of(Op::sum, store.number(1), test) : Term();
    return totals_.emplace_back(store.variable("total"), op, term, test, count).variable;
}

Term ListClaim::gathered(Op op, const rules::relation::Item& items) {
    const Term term = as_number(items.value.term);
    const Term index = index_read_by({items.guard, term}, tr(unsupported_formula));
    const Term counter = items.counters.size() == 1 && !index.is_null()
                             ? counter_for(index, items.counters[0], length)
                             : Term();
    if (counter.is_null()) {
        throw Stuck{tr(unsupported_formula)};
    }
    const bool is_sorted = std::ranges::any_of(Terms{items.guard, term}, [](Term whole) {
        return has_part(whole, [](Term part) {
            return part.is(Op::entry) && part.kid(1)->number >= first_sorted;
        });
    });
    // The entries are taken in the order of the sorting, if there is one.
    const Terms known =
        is_sorted == subject_.relation().sortings().empty() ? list_.variables : with_length();
    const auto of_entry = [&](Term some) {
        const Term own = substituted(at_entry(some, index, list_, is_sorted ? first_sorted : 0),
                                     {{items.counters[0], counter}});
        return mentions_only(own, known, subject_.portion().parameters)
                   ? own
                   : throw Stuck{tr(unsupported_formula)};
    };
    Term test = term.store().truth(true);
    Term where = test;
    for (const Term one : conjuncts(items.guard)) {
        const bool is_bound =
            one == at_least(index, 0) ||
            (one.is(Op::at_most_zero) && index_read_by({one}, "").is_null() &&
             (list_.length.is_constant() || one.mentions_any(list_.length->variables)));
        (is_bound ? where : test) = is_bound ? where && one : test && of_entry(one);
    }
    require_whole(where, index);
    return total_of(op, of_entry(term), test);
}

Terms ListClaim::with_length() const {
    Terms all = list_.variables;
    all.push_back(length);
    return all;
}

void ListClaim::require_whole(Term where, Term index) {
    is_misread = is_misread || !equal(where, at_least(index, 0) && less(index, list_.length));
}

Term ListClaim::gathered(Term term) {
    logic::Store& store = term.store();
    logic::Substitution totals;
    for (const Term part : parts_of(term)) {
        const std::vector<rules::relation::Fold>& folds = subject_.relation().folds();
        if (const auto fold = std::ranges::find(folds, part, &rules::relation::Fold::variable);
            fold != folds.end()) {
            totals[part] = gathered(fold->op, fold->items);
        } else if (part.is(Op::exists) && has_part(part, [&](Term one) {
                       return one.is(Op::entry) && one.mentions(part.kid(0));
                   })) {
            totals[part] = at_least(
                gathered(Op::sum, {Datum::of(store.number(1)), part.kid(1), {part.kid(0)}}), 1);
        }
    }
    Terms known = mapped(totals_, &Total::variable);
    known.insert(known.end(), list_.length->variables.begin(), list_.length->variables.end());
    term = substituted(term, totals);
    return mentions_only(term, known, subject_.portion().parameters)
               ? term
               : throw Stuck{tr(unsupported_formula)};
}

Terms xored_in(Subject& subject) {
    Terms terms;
    for (const rules::relation::Fold& fold : subject.relation().folds()) {
        const Term term = as_number(fold.items.value.term);
        const Term index = index_read_by({term}, tr(unsupported_formula));
        if (fold.op == Op::bit_xor && !index.is_null()) {
            terms.push_back(at_entry(term, index, *subject.portion().list));
        }
    }
    return terms;
}

}  // namespace bouton::proofs
