// The measures are picked to fit a sample of the moves, and each move that the solver then finds
// against them joins the sample.
#include "bouton/proofs/ranking.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "bouton/base/wording.hpp"
#include "bouton/proofs/sampler.hpp"

namespace bouton::proofs {

namespace {

constexpr int most_rounds = 24;
constexpr std::size_t most_measures = 6;
constexpr std::size_t most_sampled = 600;
constexpr int heaviest_weight = 1000;

struct Fall {
    Point from;
    Point to;
};

Term weighted(const Location& location, logic::Store& store,
              const std::function<Term(Term, std::size_t)>& weigh) {
    Term total = store.number(0);
    for (std::size_t i = 0; i < location.numbers.size(); ++i) {
        total = total + weigh(location.numbers[i], i);
    }
    return total;
}

class RankingSearch {
public:
    RankingSearch(const Model& model, Ledger& ledger)
        : model_(model), store_(model.store()), ledger_(ledger) {
        for (std::size_t i = 0; i < model.locations.size(); ++i) {
            for (const Move& move : model.locations[i].moves) {
                for (const Landing& part : move.parts) {
                    if (model.locations[part.location].level == model.locations[i].level) {
                        edges_.push_back({i, &move, &part});
                    }
                }
            }
        }
    }

    Ranking run() {
        if (edges_.empty()) {
            return {};
        }
        sample();
        fill_pool();
        for (int round = 0; round < most_rounds; ++round) {
            const Ranking ranking = fitted();
            const Terms rises = mapped(edges_, [&](const Edge& edge) {
                const Terms after = mapped(ranking.at(edge.to->location),
                                           [&](Term one) { return model_.after(*edge.to, one); });
                return is_taken(edge) && !Ranking::falls(store_, ranking.at(edge.from), after);
            });
            const std::optional<Ledger::Open> open =
                ledger_.first_possible(rises, Topic::ending, tr("play ends"));
            if (!open) {
                return ranking;
            }
            add(edges_[open->index], open->finding.example);
            first_found_ = first_found_ ? first_found_ : falls_.back();
        }
        throw stuck_at(falls_.back());
    }

private:
    struct Edge {
        std::size_t from;
        const Move* move;
        const Landing* to;
    };

    Term is_taken(const Edge& edge) const {
        return model_.locations[edge.from].invariant && edge.move->guard;
    }

    void add(const Edge& edge, const Assignment& example) {
        logic::Evaluator values(example);
        falls_.push_back(
            {point_at(model_, edge.from, values), point_after(model_, *edge.to, values)});
    }

    void sample() {
        Sampler sampler;
        for (const Edge& edge : edges_) {
            Terms variables = model_.variables_of(edge.from);
            variables.insert(variables.end(), edge.move->counters.begin(),
                             edge.move->counters.end());
            const std::size_t count = std::clamp<std::size_t>(most_sampled / edges_.size(), 1, 24);
            for (const Assignment& example :
                 sampler.examples(variables, is_taken(edge), count, 32)) {
                add(edge, example);
            }
        }
    }

    /// One term for all locations. A variable that a location lacks counts as 0 there.
    Terms everywhere(Term term) const {
        Terms measure;
        for (std::size_t i = 0; i < model_.locations.size(); ++i) {
            Terms missing = term->variables;
            std::ranges::for_each(model_.variables_of(i),
                                  [&](Term own) { std::erase(missing, own); });
            measure.push_back(substituted(term, logic::as_numbers({}, missing)));
        }
        return measure;
    }

    void fill_pool() {
        const auto add_sum = [&](const std::function<Term(Term, std::size_t, std::size_t)>& weigh) {
            pool_.push_back(mapped(model_.locations, [&](const Location& location) {
                return weighted(location, store_, [&](Term one, std::size_t i) {
                    return weigh(one, i, location.numbers.size());
                });
            }));
        };
        add_sum([&](Term one, std::size_t, std::size_t) {
            return one.is_constant() ? store_.number(0) : one;
        });
        std::set<Term> seen;
        for (const Location& location : model_.locations) {
            Terms terms = location.variables;
            for (const Move& move : location.moves) {
                for (const Term one :
                     conjuncts(exists(move.counters, move.guard) && location.invariant)) {
                    if (one.is(Op::at_most_zero) && one.mentions_any(location.variables) &&
                        !move.is_last_resort) {
                        terms.push_back(-one.kid(0));
                    }
                }
            }
            for (const Term term : terms) {
                if (seen.size() < 100 && seen.insert(term).second) {
                    pool_.push_back(everywhere(term));
                }
            }
        }
        add_sum([](Term one, std::size_t i, std::size_t) { return one * (i + 1); });
        add_sum([](Term one, std::size_t i, std::size_t size) { return one * (size - i); });
        add_sum([](Term one, std::size_t, std::size_t) { return one; });
        add_sum([](Term one, std::size_t, std::size_t) { return magnitude(one); });
        add_sum([&](Term, std::size_t, std::size_t) { return store_.number(1); });
        add_sum([](Term one, std::size_t, std::size_t) { return as_number(!equal(one, 0)); });
        for (const auto pick : {logic::greatest, logic::least}) {
            pool_.push_back(mapped(model_.locations, [&](const Location& location) {
                const Terms& all = location.variables;
                return all.empty() ? store_.number(0)
                                   : std::accumulate(all.begin(), all.end(), all[0], pick);
            }));
        }
    }

    /// The falls that the measure leaves unexplained, or nothing if it rises in one.
    std::optional<std::vector<const Fall*>> left_by(const Terms& measure,
                                                    const std::vector<const Fall*>& falls) {
        std::vector<const Fall*> left;
        for (const Fall* const fall : falls) {
            store_.budget().tick();
            values_.set(fall->from.values);
            const Integer before = values_.value(measure[fall->from.location]);
            values_.set(fall->to.values);
            const Integer after = values_.value(measure[fall->to.location]);
            if (after > before) {
                return std::nullopt;
            }
            if (after == before || before < 0) {
                left.push_back(fall);
            }
        }
        return left;
    }

    /// Has the solver find weights for the numbers and the parameters.
    std::optional<Terms> solved_for(const std::vector<const Fall*>& falls) {
        std::map<std::size_t, Term> weights;  // by the place of a number, and then of a parameter
        const Term offset = store_.variable("offset");
        const auto weight = [&](std::size_t place) {
            return weights.try_emplace(place, store_.variable("weight")).first->second;
        };
        const auto measure_at = [&](std::size_t location,
                                    const std::function<Term(Term, Term)>& times, Term total) {
            for (std::size_t i = 0; i < model_.parameters.size(); ++i) {
                total = total + times(weight(i), model_.parameters[i]);
            }
            return total +
                   weighted(model_.locations[location], store_, [&](Term one, std::size_t i) {
                       return times(weight(model_.parameters.size() + i), one);
                   });
        };
        const auto value_at = [&](const Point& point) {
            values_.set(point.values);
            return measure_at(
                point.location,
                [&](Term unknown, Term number) { return unknown * values_.value(number); }, offset);
        };
        Terms never_rises{at_least(offset, 0), at_most(offset, 2)};
        Terms drops;
        for (const Fall* const fall : falls) {
            never_rises.push_back(at_most(value_at(fall->to), value_at(fall->from)));
            drops.push_back(less(value_at(fall->to), value_at(fall->from)) &&
                            at_least(value_at(fall->from), 0));
        }
        for (const int heaviest : {3, heaviest_weight}) {
            Term condition = all_of(store_, never_rises);
            for (const auto& [place, unknown] : weights) {
                condition = condition && at_most(magnitude(unknown), heaviest);
            }
            for (const Term wish : {all_of(store_, drops), any_of(store_, drops)}) {
                if (const auto open = ledger_.first_open({condition && wish}, Topic::none, 2);
                    open && open->finding.is_possible()) {
                    logic::Evaluator found(open->finding.example);
                    Terms measure;
                    while (measure.size() < model_.locations.size()) {
                        measure.push_back(measure_at(
                            measure.size(),
                            [&](Term unknown, Term number) {
                                return number * found.value(unknown);
                            },
                            store_.number(found.value(offset))));
                    }
                    return measure;
                }
            }
        }
        return std::nullopt;
    }

    Ranking fitted() {
        Ranking ranking;
        std::vector<const Fall*> open = mapped(falls_, [](const Fall& fall) { return &fall; });
        while (!open.empty()) {
            std::vector<const Fall*> fewest = open;
            const Terms* best = nullptr;
            for (const Terms& measure : pool_) {
                if (auto left = fewest.empty() ? std::nullopt : left_by(measure, open);
                    left && left->size() < fewest.size()) {
                    fewest = std::move(*left);
                    best = &measure;
                }
            }
            if (best == nullptr || ranking.measures.size() == most_measures) {
                std::optional<Terms> measure = best == nullptr ? solved_for(open) : std::nullopt;
                best = measure ? &pool_.emplace_back(std::move(*measure))
                               : throw stuck_at(*open.back());
                fewest = left_by(*best, open).value_or(open);
            }
            ranking.measures.push_back(*best);
            open = std::move(fewest);
        }
        return ranking;
    }

    /// The move that first upset a measure which fitted the small ones is the likeliest cause.
    Stuck stuck_at(const Fall& otherwise) const {
        const Fall fall = first_found_.value_or(otherwise);
        return {
            tr("It is not known whether play ends: no measure was found that falls with "
               "every move, such as the one from {} to {}.",
               describe(model_, fall.from), position_at(model_, fall.to))};
    }

    const Model& model_;
    logic::Store& store_;
    Ledger& ledger_;
    std::vector<Edge> edges_;  // after which play may come back
    std::vector<Fall> falls_;
    std::optional<Fall> first_found_;
    std::vector<Terms> pool_;
    logic::Evaluator values_;
};

}  // namespace

Term Ranking::falls(logic::Store& store, const Terms& before, const Terms& after) {
    Term lower = store.truth(false);
    for (std::size_t i = before.size(); i-- > 0;) {
        lower = (less(after[i], before[i]) && at_least(before[i], 0)) ||
                (at_most(after[i], before[i]) && lower);
    }
    return lower;
}

Terms Ranking::at(std::size_t location) const {
    return mapped(measures, [&](const Terms& measure) { return measure[location]; });
}

Ranking find_ranking(const Model& model, Ledger& ledger) {
    return RankingSearch(model, ledger).run();
}

}  // namespace bouton::proofs
