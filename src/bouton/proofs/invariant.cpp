// It begins with many plain conditions, and drops each that some move breaks (the Houdini method of
// Flanagan and Leino). What is left is the strongest invariant that they can make.
#include "bouton/proofs/invariant.hpp"

#include <algorithm>
#include <set>

#include "bouton/base/mapped.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/proofs/sampler.hpp"

namespace bouton::proofs {

namespace {

constexpr std::size_t most_compared = 6;
constexpr std::size_t most_walked = 400;

bool is_within(const Terms& some, const Terms& all) {
    return std::ranges::all_of(some, [&](Term one) { return std::ranges::count(all, one) > 0; });
}

/// What the domain says of its positions, and the same a little weaker.
Terms conditions_of_domain(const Model& model) {
    Terms conditions;
    for (const Start& start : model.starts) {
        for (const Landing& part : start.parts) {
            logic::Substitution as_fields;
            for (std::size_t i = 0; i < part.values.size(); ++i) {
                if (std::ranges::count(model.arguments, part.values[i]) > 0) {
                    as_fields.emplace(part.values[i], model.locations[part.location].variables[i]);
                }
            }
            for (const Term one : conjuncts(start.guard)) {
                conditions.push_back(substituted(one, as_fields));
                if (conditions.back().is(Op::at_most_zero) &&
                    !is_within(one->variables, model.parameters)) {
                    conditions.push_back(at_most(conditions.back().kid(0), 1));
                }
            }
        }
    }
    return conditions;
}

Terms candidates_at(const Model& model, std::size_t index, const Terms& of_domain) {
    const Terms& own = model.locations[index].variables;
    const Terms all = model.variables_of(index);
    Terms candidates;
    std::ranges::copy_if(of_domain, std::back_inserter(candidates),
                         [&](Term one) { return is_within(one->variables, all); });
    for (const Term one : own) {
        candidates.insert(candidates.end(),
                          {at_least(one, 2), at_least(one, 1), at_least(one, 0), at_least(one, -1),
                           at_most(one, 0), at_most(one, 1), at_most(one, 2), at_most(one, -2)});
        for (const Term other : all.size() <= most_compared ? all : Terms()) {
            candidates.insert(candidates.end(),
                              {less(one, other), at_most(one, other), at_most(one, other + 1)});
        }
    }
    // A counter in a loop is mostly kept within a bound by the guard of that loop.
    for (const Move& move : model.locations[index].moves) {
        for (const Term one : move.is_last_resort ? Terms() : conjuncts(move.guard)) {
            if (one.is(Op::at_most_zero) && !one.mentions_any(move.counters) &&
                one.mentions_any(own)) {
                candidates.push_back(at_most(one.kid(0), 1));
            }
        }
    }
    std::erase_if(candidates, [](Term one) { return one.is_true(); });
    return candidates;
}

/// Without each bound that another, or two others, plainly imply.
Term without_repeats(logic::Store& store, Terms conditions) {
    if (all_of(store, conditions).is_false()) {
        return store.truth(false);
    }
    conditions = conjuncts(all_of(store, conditions));
    for (std::size_t i = conditions.size(); i-- > 0;) {
        Terms others{store.number(0)};
        for (std::size_t j = 0; j < conditions.size(); ++j) {
            if (j != i && conditions[j].is(Op::at_most_zero)) {
                others.push_back(conditions[j].kid(0));
            }
        }
        const auto follows_from = [&](Term one) {
            return std::ranges::any_of(others, [&](Term other) {
                return at_most(conditions[i].kid(0), one + other).is_true();
            });
        };
        if (conditions[i].is(Op::at_most_zero) && std::ranges::any_of(others, follows_from)) {
            conditions.erase(conditions.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
    return all_of(store, conditions);
}

class Houdini {
public:
    explicit Houdini(Model& model) : model_(model) {
        const Terms of_domain = conditions_of_domain(model);
        for (std::size_t i = 0; i < model.locations.size(); ++i) {
            candidates_.push_back(candidates_at(model, i, of_domain));
            stale_.insert(i);
        }
    }

    void run(Ledger& ledger) {
        walk_from(sampler_.starts(model_, 30, 32));
        while (true) {
            for (const std::size_t i : std::exchange(stale_, {})) {
                model_.locations[i].invariant = without_repeats(model_.store(), candidates_[i]);
            }
            std::vector<const Landing*> landings;
            Terms escapes;
            const auto add = [&](Term guard, const std::vector<Landing>& parts) {
                for (const Landing& part : parts) {
                    landings.push_back(&part);
                    escapes.push_back(
                        guard && !model_.after(part, model_.locations[part.location].invariant));
                }
            };
            std::ranges::for_each(model_.starts,
                                  [&](const Start& start) { add(start.guard, start.parts); });
            for (const Location& location : model_.locations) {
                std::ranges::for_each(location.moves, [&](const Move& move) {
                    add(location.invariant && move.guard, move.parts);
                });
            }
            const std::optional<Ledger::Open> open = ledger.first_open(escapes, Topic::closure, 4);
            if (!open) {
                return;
            }
            const Landing& landing = *landings[open->index];
            if (open->finding.is_possible()) {
                logic::Evaluator values(open->finding.example);
                walk_from({point_after(model_, landing, values)});
            } else {
                drop_unproved(ledger, escapes[open->index], landing);
            }
        }
    }

private:
    void walk_from(std::vector<Point> points) {
        std::set<Point> seen(points.begin(), points.end());
        std::set<std::size_t> visited;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Point point = points[i];
            values_.set(point.values);
            const bool is_news = std::erase_if(candidates_[point.location],
                                               [&](Term one) { return !values_.holds(one); }) > 0;
            stale_.insert(point.location);
            if (visited.insert(point.location).second || is_news || points.size() < most_walked) {
                std::ranges::copy_if(sampler_.some_options(model_, point),
                                     std::back_inserter(points),
                                     [&](const Point& next) { return seen.insert(next).second; });
            }
        }
    }

    void drop_unproved(Ledger& ledger, Term escape, const Landing& landing) {
        Terms& candidates = candidates_[landing.location];
        if (std::erase_if(candidates, [&](Term one) {
                return ledger.first_open({escape && !model_.after(landing, one)}, Topic::none, 2)
                    .has_value();
            }) == 0) {
            throw Stuck{tr("It is not known which positions play can reach: the solvers gave up.")};
        }
        stale_.insert(landing.location);
    }

    Model& model_;
    std::vector<Terms> candidates_;
    std::set<std::size_t> stale_;
    Sampler sampler_;
    logic::Evaluator values_;
};

}  // namespace

void find_invariants(Model& model, const Subject& subject, Ledger& ledger) {
    Houdini(model).run(ledger);
    std::vector<std::pair<std::size_t, const Hazard*>> hazards;
    Terms conditions;
    for (std::size_t i = 0; i < model.locations.size(); ++i) {
        for (const Hazard& hazard : model.locations[i].hazards) {
            hazards.emplace_back(i, &hazard);
            conditions.push_back(model.locations[i].invariant && hazard.condition);
        }
    }
    if (const std::optional<Ledger::Open> open = ledger.first_open(conditions, Topic::safety)) {
        const auto [location, hazard] = hazards[open->index];
        logic::Evaluator values(open->finding.example);
        throw subject.stuck_at(
            *hazard, hazard->halt.is_error && open->finding.is_possible()
                         ? tr("the position {}", describe(model, point_at(model, location, values)))
                         : "");
    }
}

}  // namespace bouton::proofs
