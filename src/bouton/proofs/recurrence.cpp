#include "bouton/proofs/recurrence.hpp"

#include <algorithm>

#include "bouton/base/mapped.hpp"
#include "bouton/base/wording.hpp"

namespace bouton::proofs {

namespace {

bool any_move(const Model& model, const std::function<bool(const Move&)>& test) {
    return std::ranges::any_of(
        model.locations, [&](const Location& one) { return std::ranges::any_of(one.moves, test); });
}

}  // namespace

Quantity quantity_for(const Model& model, Target target) {
    const Traits& traits = model.traits;
    const bool draws =
        any_move(model, [](const Move& move) { return move.ending == Outcome::draw; });
    const bool has_sums = any_move(model, [](const Move& move) { return move.parts.size() > 1; }) ||
                          std::ranges::any_of(model.starts, [](const Start& start) {
                              return start.parts.size() != 1;
                          });
    if (target == Target::grundy || has_sums || model.is_summand) {
        return traits.has_grundy_values() && !draws
                   ? Quantity::grundy
                   : throw Stuck{tr(
                         "Proofs cover sums only where they have Grundy values: in impartial games "
                         "in normal play, without draws.")};
    }
    if (traits.scoring) {
        return Quantity::score;
    }
    return draws ? Quantity::outcome : Quantity::win;
}

Term Recurrence::is_sudden(std::size_t location) const {
    Term wins = model_.store().truth(false);
    for (const Move& move : model_.locations[location].moves) {
        if (move.ending == Outcome::win && quantity_ >= Quantity::grundy) {
            wins = wins || exists(move.counters, move.guard);
        }
    }
    return wins;
}

Term Recurrence::is_sudden(const std::vector<Landing>& parts) const {
    return any_of(model_.store(), mapped(parts, [&](const Landing& part) {
                      return model_.after(part, is_sudden(part.location));
                  }));
}

Term Recurrence::value_of(const std::vector<Landing>& parts, const Lemma& lemma) const {
    Term total;
    for (const Landing& part : parts) {
        const Term value = model_.after(part, lemma[part.location]);
        total = total.is_null() ? value : total ^ value;
    }
    if (!total.is_null() || quantity_ == Quantity::grundy) {
        return total.is_null() ? model_.store().number(0) : total;
    }
    const bool wins = model_.traits.misere;  // nothing is left
    return quantity_ == Quantity::win ? model_.store().truth(wins)
                                      : model_.store().number(wins ? 1 : -1);
}

Term Recurrence::counts(const Move& move) const {
    if (quantity_ >= Quantity::grundy && move.ending && *move.ending != Outcome::draw) {
        return model_.store().truth(false);
    }
    return move.guard && !is_sudden(move.again ? std::vector<Landing>() : move.parts);
}

Term Recurrence::worth(const Move& move, const Lemma& lemma) const {
    logic::Store& store = model_.store();
    switch (quantity_) {
        case Quantity::win:
            return move.ending ? store.truth(move.ending == Outcome::win)
                               : !value_of(move.parts, lemma);
        case Quantity::outcome:
            return move.ending ? store.number(static_cast<int>(*move.ending))
                               : -value_of(move.parts, lemma);
        case Quantity::grundy: return value_of(move.parts, lemma);
        case Quantity::score: break;
    }
    return move.ending ? move.points
                       : move.points + value_of(move.parts, lemma) * (move.again ? 1 : -1);
}

Step Recurrence::step_at(std::size_t location, const Lemma& lemma) const {
    const Term value = lemma[location];
    const Term premise = model_.locations[location].invariant && !is_sudden(location);
    Step step{.owed = quantity_ == Quantity::win ? premise && value : premise};
    if (quantity_ == Quantity::grundy) {
        step.wanted = model_.store().variable("v");
        step.owed = premise && at_least(step.wanted, 0) && less(step.wanted, value);
        step.breaches.push_back({nullptr, premise && at_most(value, -1)});
    }
    for (const Move& move : model_.locations[location].moves) {
        const Term legal = counts(move);
        const Term gain = worth(move, lemma);
        if (quantity_ == Quantity::win) {
            step.breaches.push_back({&move, premise && !value && legal && gain});
            step.replies.push_back({&move, legal && gain});
        } else if (quantity_ == Quantity::grundy) {
            step.breaches.push_back({&move, premise && legal && equal(gain, value)});
            step.replies.push_back({&move, legal && equal(gain, step.wanted)});
        } else {
            const Term wins_again =
                move.again ? move.guard && is_sudden(move.parts) : model_.store().truth(false);
            step.breaches.push_back(
                {&move, premise && (wins_again || (legal && less(value, gain)))});
            step.replies.push_back({&move, legal && equal(gain, value)});
        }
    }
    for (std::vector<Reply>* const list : {&step.breaches, &step.replies}) {
        std::erase_if(*list, [](const Reply& one) { return one.condition.is_false(); });
    }
    return step;
}

Term Recurrence::definition(std::size_t location, const Lemma& lemma) const {
    logic::Store& store = model_.store();
    const std::vector<Move>& moves = model_.locations[location].moves;
    if (std::ranges::any_of(moves, [&](const Move& move) {
            // With an infinite score there may be no move that counts.
            return !move.counters.empty() ||
                   (quantity_ == Quantity::score &&
                    (counts(move) != move.guard || !is_sudden(move.parts).is_false()));
        })) {
        return {};
    }
    if (quantity_ == Quantity::win) {
        return any_of(store, mapped(moves, [&](const Move& move) {
                          return move.guard && worth(move, lemma);
                      }));
    }
    Term value = store.number(quantity_ == Quantity::grundy ? moves.size() : 0);
    if (quantity_ == Quantity::grundy) {
        for (std::size_t low = moves.size(); low-- > 0;) {
            const Terms reaches = mapped(moves, [&](const Move& move) {
                return counts(move) && equal(worth(move, lemma), low);
            });
            value = choice(any_of(store, reaches), value, store.number(low));
        }
        return value;
    }
    Term has_any = store.truth(false);
    for (const Move& move : moves) {
        const Term gain = worth(move, lemma);
        value = has_any.is_false()
                    ? gain
                    : choice(move.guard, choice(has_any, greatest(value, gain), gain), value);
        has_any = has_any || move.guard;
    }
    return value;
}

}  // namespace bouton::proofs
