#include "bouton/proofs/verifier.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"

namespace bouton::proofs {

namespace {

constexpr int most_strategies = 8;
constexpr int most_descents = 32;
constexpr std::int64_t small_number = 20;
constexpr const char* step_question = tr_later("the formula obeys the recurrence");

/// The least value that `find` can give, from one that it gave. `find` looks for one up to a cap.
Integer bisected(Integer found, const std::optional<Integer>& floor,
                 const std::function<std::optional<Integer>(const Integer&)>& find) {
    std::optional<Integer> none_up_to;
    for (Integer stride = 1; none_up_to != found - 1 && !(floor && found <= *floor);
         stride += stride * 15) {
        Integer cap = none_up_to ? (*none_up_to + found) / 2 : found - stride;
        cap = floor ? std::max(cap, *floor) : cap;
        const std::optional<Integer> lower = find(cap);
        found = lower.value_or(found);
        none_up_to = lower ? none_up_to : cap;
    }
    return found;
}

}  // namespace

Verifier::Verifier(const Model& model, const Recurrence& recurrence, Lemma lemma,
                   const std::vector<bool>& is_defined, Ledger& ledger)
    : model_(model), recurrence_(recurrence), lemma_(std::move(lemma)), ledger_(ledger) {
    for (std::size_t i = 0; i < model.locations.size(); ++i) {
        if (!is_defined[i] && !model.locations[i].invariant.is_false()) {
            places_[i].step = recurrence.step_at(i, lemma_);
        }
    }
}

Terms Verifier::variables_at(std::size_t location) const {
    Terms variables = model_.variables_of(location);
    if (const Term wanted = places_.at(location).step.wanted; !wanted.is_null()) {
        variables.push_back(wanted);
    }
    return variables;
}

Term Verifier::unanswered(const Place& place) const {
    const Terms answers =
        place.strategy ? mapped(*place.strategy,
                                [](const Tactic& one) { return one.filled(one.reply->condition); })
                       : mapped(place.step.replies, [](const Reply& one) {
                             return exists(one.move->counters, one.condition);
                         });
    return place.step.owed && !any_of(model_.store(), answers);
}

std::optional<Assignment> Verifier::example_of(Term condition) {
    std::optional<Ledger::Open> open =
        ledger_.first_possible({condition}, Topic::none, tr(step_question));
    return open ? std::optional(std::move(open->finding.example)) : std::nullopt;
}

bool Verifier::has_reply(const Place& place, const Assignment& sample) {
    const Term any = any_of(model_.store(), mapped(place.step.replies, [](const Reply& one) {
                                return exists(one.move->counters, one.condition);
                            }));
    try {
        return logic::Evaluator(sample).holds(any);
    } catch (const logic::TooLarge&) {
        const logic::Substitution numbers = logic::as_numbers(sample, any->variables);
        return example_of(substituted(
                              any_of(model_.store(), mapped(place.step.replies, &Reply::condition)),
                              numbers))
            .has_value();
    }
}

void Verifier::refit(std::size_t location) {
    Place& place = places_.at(location);
    place.strategy = ++place.rounds <= most_strategies
                         ? fit_strategy(place.step, variables_at(location), place.samples)
                         : std::nullopt;
}

std::optional<Point> Verifier::failure() {
    for (auto& [location, place] : places_) {
        if (std::ranges::any_of(place.step.replies,
                                [](const Reply& one) { return !one.move->counters.empty(); })) {
            const Terms variables = variables_at(location);
            place.samples =
                sampler_.examples(variables, place.step.owed, 120, variables.size() > 3 ? 20 : 64);
        }
        for (const Assignment& sample : place.samples) {
            if (logic::Evaluator values(sample); !has_reply(place, sample)) {
                return point_at(model_, location, values);
            }
        }
        refit(location);
    }
    return failure_in([&](std::size_t /*location*/) { return model_.store().truth(true); }, {},
                      true);
}

std::optional<Point> Verifier::failure_in(const Region& region, const Assignment& parameters,
                                          bool is_whole) {
    const logic::Substitution fixed =
        logic::as_numbers(parameters, is_whole ? Terms() : model_.parameters);
    std::vector<std::size_t> owners;
    Terms cases;
    const auto add = [&](std::size_t location, Term condition) {
        owners.push_back(location);
        cases.push_back(substituted(region(location) && condition, fixed));
    };
    const auto point_of = [&](const Ledger::Open& open) {
        logic::Evaluator values(open.finding.example);
        values.set(parameters);
        return point_at(model_, owners[open.index], values);
    };
    for (const auto& [location, place] : places_) {
        std::ranges::for_each(place.step.breaches,
                              [&, at = location](const Reply& one) { add(at, one.condition); });
    }
    if (const auto open =
            ledger_.first_possible(cases, is_whole ? Topic::no_better : Topic::none,
                                   tr("some move does better than the formula allows"))) {
        return point_of(*open);
    }
    while (true) {
        owners.clear();
        cases.clear();
        std::ranges::for_each(places_,
                              [&](const auto& one) { add(one.first, unanswered(one.second)); });
        std::optional<Ledger::Open> open =
            ledger_.first_open(cases, is_whole ? Topic::attained : Topic::none);
        if (!open) {
            return std::nullopt;
        }
        const std::size_t location = owners[open->index];
        Place& place = places_.at(location);
        if (!open->finding.is_possible()) {
            if (!std::exchange(place.strategy, std::nullopt)) {
                throw Stuck{
                    tr("It is not known whether some move always does as well as the "
                       "formula says: {}.",
                       open->finding.obstacle)};
            }
            continue;
        }
        Assignment sample = open->finding.example;
        sample.insert(parameters.begin(), parameters.end());
        if (!place.strategy || !has_reply(place, sample)) {
            return point_of(*open);
        }
        // A small position teaches more.
        const Terms small = mapped(cases[open->index]->variables,
                                   [](Term one) { return at_most(magnitude(one), small_number); });
        if (!logic::Evaluator(sample).holds(all_of(model_.store(), small)) && is_whole) {
            const auto smaller = ledger_.first_open(
                {cases[open->index] && all_of(model_.store(), small)}, Topic::none, 2);
            sample = smaller && smaller->finding.is_possible() &&
                             has_reply(place, smaller->finding.example)
                         ? smaller->finding.example
                         : sample;
        }
        std::ranges::for_each(variables_at(location), [&](Term one) { sample.try_emplace(one); });
        place.samples.push_back(std::move(sample));
        refit(location);
    }
}

Point Verifier::least_failure(Point failure, const Ranking& ranking) {
    logic::Store& store = model_.store();
    Assignment parameters;
    std::ranges::for_each(model_.parameters,
                          [&](Term one) { parameters[one] = failure.values.at(one); });
    const auto measures_at = [&](const Point& point) {
        logic::Evaluator values(point.values);
        return mapped(ranking.at(point.location),
                      [&](Term one) { return store.number(values.value(one)); });
    };
    const auto find_below = [&](const Terms& measures) {
        const std::size_t level = model_.locations[failure.location].level;
        return failure_in(
            [&](std::size_t location) {
                const std::size_t own = model_.locations[location].level;
                return own != level ? store.truth(own < level)
                                    : Ranking::falls(store, measures, ranking.at(location));
            },
            parameters, false);
    };
    for (int descent = 0; descent < most_descents; ++descent) {
        const std::optional<Point> lower = find_below(measures_at(failure));
        if (!lower) {
            return failure;
        }
        failure = *lower;
        for (std::size_t i = 0; i < ranking.measures.size(); ++i) {
            bisected(measures_at(failure)[i]->number, 0,
                     [&](const Integer& cap) -> std::optional<Integer> {
                         Terms measures = measures_at(failure);
                         measures.resize(i);
                         measures.push_back(store.number(cap + 1));
                         const std::optional<Point> found = find_below(measures);
                         failure = found.value_or(failure);
                         return found
                                    ? std::optional(std::min(cap, measures_at(failure)[i]->number))
                                    : std::nullopt;
                     });
        }
    }
    throw Stuck{
        tr("The recurrence fails at {}, but the least position where it does was not found.",
           describe(model_, failure))};
}

std::optional<Integer> Verifier::lowest(Term number, Term condition) {
    const auto find = [&](Term within) {
        const std::optional<Assignment> example = example_of(condition && within);
        return example ? std::optional(logic::Evaluator(*example).value(number)) : std::nullopt;
    };
    const std::optional<Integer> first = find(model_.store().truth(true));
    return first ? std::optional(
                       bisected(*first, std::nullopt,
                                [&](const Integer& cap) { return find(at_most(number, cap)); }))
                 : first;
}

std::string Verifier::describe_move(const Move& move, const Point& from,
                                    const Assignment& counters) const {
    if (move.ending) {
        return move.is_last_resort ? tr("Having no move")
                                   : tr("The move on line {} that ends the game", move.place.line);
    }
    logic::Evaluator values(counters);
    values.set(from.values);
    return tr("The move to {}", joined(mapped(move.parts,
                                              [&](const Landing& part) {
                                                  return position_at(
                                                      model_, point_after(model_, part, values));
                                              }),
                                       " + "));
}

Established Verifier::establish(const Point& point) {
    logic::Store& store = model_.store();
    const Quantity quantity = recurrence_.quantity();
    const std::vector<Move>& moves = model_.locations[point.location].moves;
    const logic::Substitution here =
        logic::as_numbers(point.values, model_.variables_of(point.location));
    const Term worth = store.variable("worth");
    const Terms gives = mapped(moves, [&](const Move& move) {
        return substituted(
            recurrence_.counts(move) && equal(as_number(recurrence_.worth(move, lemma_)), worth),
            here);
    });
    const auto move_worth = [&](const Integer& value) {
        const auto open = ledger_.first_possible(
            mapped(gives, [&](Term one) { return one && equal(worth, value); }), Topic::none,
            tr(step_question));
        return open ? describe_move(moves[open->index], point, open->finding.example) : "";
    };
    if (quantity == Quantity::grundy) {
        Term missed = at_least(worth, 0);
        for (std::size_t i = 0; i < moves.size(); ++i) {
            missed = missed && !exists(moves[i].counters, gives[i]);
        }
        const Integer mex = lowest(worth, missed).value_or(0);
        const Integer claimed = logic::Evaluator(point.values).value(lemma_[point.location]);
        return {Score(mex),
                claimed >= 0 && claimed < mex
                    ? tr("{} leads to the value {}, and no move keeps the Grundy value.",
                         move_worth(claimed), claimed)
                    : tr("The Grundy value is the least that no move leads to, and no "
                         "move leads to {}.",
                         mex)};
    }
    if (std::ranges::any_of(moves, [&](const Move& move) {
            return move.again &&
                   example_of(substituted(move.guard && recurrence_.is_sudden(move.parts), here));
        })) {
        return {Score(Outcome::win), tr("The mover can move again, and then win outright.")};
    }
    const std::optional<Integer> least_loss = lowest(-worth, any_of(store, gives));
    if (!least_loss) {
        return {Score(Outcome::loss), tr("Every move loses outright.")};
    }
    const Integer best = -*least_loss;
    if (quantity == Quantity::score) {
        return {Score(best), tr("{} is worth {}, and none is worth more.", move_worth(best), best)};
    }
    if (best < (quantity == Quantity::win ? 1 : 0)) {
        return {Score(best), tr("No move leads to a position that is lost for the opponent.")};
    }
    return {Score(best),
            move_worth(best) + (best > 0 ? tr(" wins.") : tr(" draws, and none wins."))};
}

}  // namespace bouton::proofs
