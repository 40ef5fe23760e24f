// Two players pick the entries of a list in turn, until none is left. An entry earns Left l points
// or Right r. Theorem: it is best for both to pick in falling order of l + r. The proof is in the
// words that the user gets, below.
//
// The position is either the list of the entries that are left, or a number with a bit for each.
#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/proofs/lists/entries.hpp"
#include "bouton/proofs/lists/list_claim.hpp"
#include "bouton/proofs/lists/theorems.hpp"

namespace bouton::proofs {

namespace {

constexpr const char* not_a_pick = tr_later(
    "Proofs cover lists of any length in a game for points only where each move picks any one "
    "entry that is left, and earns "
    "what that entry alone says.");

class PickReader {
public:
    PickReader(Subject& subject, Ledger& ledger)
        : subject_(subject),
          ledger_(ledger),
          list_(*subject.portion().list),
          store_(subject.leaves().store()),
          hazards_(subject.relation().hazards()) {}

    /// What an entry earns Left, and what it earns Right.
    std::array<Term, 2> read() {
        const rules::Program& program = subject_.program();
        if (program.traits().results || program.fields().size() != 1 || subject_.is_sum()) {
            throw Stuck{tr(not_a_pick)};
        }
        const auto points = [&](Player mover) {
            return list_.is_word ? from_list(mover) : from_bits(mover);
        };
        const std::array both{points(Player::left), points(Player::right)};
        require_safe(subject_, hazards_,
                     condition_of_parameters(subject_.portion()) && list_.condition, ledger_);
        return both;
    }

private:
    static const Option& only_one(const std::vector<Option>& options) {
        return options.size() == 1 && !options[0].ending && !options[0].again
                   ? options[0]
                   : throw Stuck{tr(not_a_pick)};
    }

    Term from_list(Player mover) {
        const EntryGame game = game_of_entries(subject_, mover, ledger_);
        hazards_.insert(hazards_.end(), game.options.hazards.begin(), game.options.hazards.end());
        const Option& option = only_one(game.options.value);
        return option.guard.is_true() && option.counters.empty() && option.parts.empty() &&
                       game.is_dropped.is_false()
                   ? option.points
                   : throw Stuck{tr(not_a_pick)};
    }

    Term from_bits(Player mover) {
        const Term mask = subject_.leaves().named(subject_.program().fields()[0]);
        const auto [starts, start_hazards] = subject_.positions();
        const auto [options, hazards] = subject_.relation().options(Datum::of(mask), mover);
        const Option& start = only_one(starts);
        const Option& option = only_one(options);
        const auto number_in = [](const Option& one) {
            return one.parts.size() == 1 && one.parts[0].is(Kind::scalar)
                       ? as_number(one.parts[0].term)
                       : throw Stuck{tr(not_a_pick)};
        };
        if (option.counters.size() != 1 ||
            subject_.program().canonical().is(rules::Type::function)) {
            throw Stuck{tr(not_a_pick)};
        }
        const Term index = option.counters[0];
        const Term points = at_entry(option.points, index, list_);
        const bool sets_bits = number_in(start) == store_.number(0);
        const Term bit = function(Op::power_of_two, {index});
        const Term is_left = at_least(index, 0) && less(index, list_.length) &&
                             equal(mask / bit % 2, sets_bits ? 0 : 1);
        const Term given = subject_.portion().condition && at_least(mask, 0);
        const Terms faults{
            given && !equal(option.guard, is_left),
            given && is_left && !equal(number_in(option), sets_bits ? mask + bit : mask - bit),
            given && !(start.guard &&
                       equal(number_in(start),
                             sets_bits ? store_.number(0)
                                       : function(Op::power_of_two, {list_.length}) - 1))};
        if (!mentions_only(points, list_.variables, subject_.portion().parameters) ||
            ledger_.first_open(faults,
                               mover == Player::left ? Topic::one_entry : Topic::other_entry)) {
            throw Stuck{tr(not_a_pick)};
        }
        hazards_.insert(hazards_.end(), start_hazards.begin(), start_hazards.end());
        for (const Hazard& hazard : hazards) {
            hazards_.emplace_back(hazard).condition = at_least(mask, 0) && hazard.condition;
        }
        return points;
    }

    Subject& subject_;
    Ledger& ledger_;
    const UnknownList& list_;
    logic::Store& store_;
    std::vector<Hazard> hazards_;
};

/// Shows that the formula's sorted() puts no entry before one of greater weight.
void require_falling(Subject& subject, Term weight, Ledger& ledger) {
    const UnknownList& list = *subject.portion().list;
    logic::Store& store = weight.store();
    UnknownList later = list;
    later.variables = mapped(list.variables, [&](Term one) { return store.variable(one->name); });
    Term is_in_order = store.truth(true);
    for (const rules::relation::Sorting& sorting : subject.relation().sortings()) {
        is_in_order = at_entry(at_entry(sorting.is_in_order, sorting.items[0].counters[0], list),
                               sorting.items[1].counters[0], later);
    }
    const logic::Substitution of_later = logic::pairing(list.variables, later.variables);
    if (ledger.first_open({condition_of_parameters(subject.portion()) && list.condition &&
                           substituted(list.condition, of_later) && is_in_order &&
                           less(weight, substituted(weight, of_later))},
                          Topic::sum)) {
        throw Stuck{say(tr("It is best to pick the entries in falling order of {}, and the formula "
                           "does not sort them so."),
                        weight)
                        .text};
    }
}

}  // namespace

Argument prove_by_exchange(Subject& subject, const Claim& claim, Ledger& ledger) {
    ListClaim formula(subject, claim);
    std::array<Term, 2> points = PickReader(subject, ledger).read();
    if (subject.request().first == Player::right) {
        std::swap(points[0], points[1]);
    }
    const Term weight = points[0] + points[1];
    require_falling(subject, weight, ledger);
    const Term score =
        formula.total_of(Op::sum, choice(equal(formula.length % 2, 0), points[0], -points[1]),
                         weight.store().truth(true));
    Terms lemmas{equal(as_number(formula.value), score)};
    if (formula.value.is(Op::at_most_zero)) {
        lemmas.push_back(equal(-formula.value.kid(0) + 1, score));
    }
    link_on_lists(formula, subject, claim.target, Quantity::score, score, lemmas, ledger);

    Prose moves = say(
        tr("The code shows that each move picks any one entry that is left, until there is none, "
           "so play ends. An entry earns the "
           "first player {} and the second {}. Call their sum, {}, its weight."),
        points[0], points[1], weight);
    Prose link = tr(
        "The formula takes the entries in such an order and gives that total, by induction on the "
        "length of the list.");
    return {
        tr("an exchange argument"),
        {{tr("Moves"), moves += checked_by(ledger, {Topic::one_entry, Topic::other_entry})},
         {tr("Only the weights matter"),
          tr("If the second player got every entry, the score would be a fixed number. Each entry "
             "that the first player gets "
             "instead adds its weight. So each player wants the greatest total weight.")},
         {tr("The best move"),
          tr("Pick an entry of the greatest weight. To see why, number the entries from the "
             "heaviest "
             "down, and suppose that with one entry fewer "
             "the mover gets the first, the third and so on. Picking the first then brings just "
             "those. Picking another brings as many entries, of which the heaviest "
             "is no earlier than the first, the next no earlier than the third, and so on. That "
             "weighs no more.")},
         {tr("Conclusion"),
          link += checked_by(ledger, {Topic::sum, Topic::any_length, Topic::link})}}};
}

}  // namespace bouton::proofs
