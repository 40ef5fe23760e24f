#include "bouton/proofs/induction_solver.hpp"

#include <algorithm>
#include <set>

#include "bouton/base/wording.hpp"
#include "bouton/proofs/bisection.hpp"
#include "bouton/proofs/invariant.hpp"

namespace bouton::proofs {

namespace {

constexpr std::size_t most_moves_counted = 12;
constexpr logic::Effort effort_to_count = 2;

template <class Work>
auto within_size(const Work& work) {
    try {
        return work();
    } catch (const logic::TooLarge&) {
        refuse_beyond_formula(tr("an answer for numbers so large"));
    }
}

/// Whether the literal has that shape. If so, the variables get its numbers.
bool read_into(Assignment& numbers, const Datum& shape, const Literal& literal) {
    if (shape.is(Kind::scalar)) {
        if (shape.term.is(Op::variable)) {
            numbers[shape.term] = literal.number;
        }
        return literal.kind == Literal::Kind::integer &&
               (shape.term.is(Op::variable) || shape.term->number == literal.number);
    }
    if (!shape.row) {
        logic::Evaluator none;
        return literal_of(shape, none) == literal;
    }
    return literal.is_sequence() &&
           std::ranges::equal(shape.items(), literal.items, [&](const auto& item, const auto& own) {
               return read_into(numbers, item.value, own);
           });
}

/// A position at which one does has no Grundy value and no finite score.
bool ends_outright(const Move& move, Quantity quantity) {
    return quantity >= Quantity::grundy && move.ending && *move.ending != Outcome::draw &&
           !(move.is_last_resort && quantity == Quantity::grundy);
}

Play play_at(const Model& model, const Move& move, logic::Evaluator& values) {
    return {.into = mapped(move.parts,
                           [&](const Landing& part) {
                               return literal_of(model.position_after(part), values);
                           }),
            .ending = move.ending,
            .points = move.points.is_null() ? 0 : values.value(move.points),
            .again = move.again};
}

/// Where the move gives what it gives at these values.
Term is_same_option(const Move& move, logic::Evaluator& values) {
    Term same = move.points.is_null() ? move.guard.store().truth(true)
                                      : equal(move.points, values.value(move.points));
    for (const Landing& part : move.parts) {
        for (const Term number : part.values) {
            same = same && equal(number, values.value(number));
        }
    }
    return same;
}

std::string key_of_option(const Play& play) {
    std::vector<std::string> parts =
        mapped(play.into, [](const Literal& part) { return to_string(part); });
    std::ranges::sort(parts);
    return fmt::format("{} {} {} {} {}", play.part, play.ending ? name_of(*play.ending) : "",
                       play.points, play.again, joined(parts, ";"));
}

Term is_best(Term worth, const Integer& best) { return equal(worth, best); }

}  // namespace

InductionSolver::InductionSolver(DomainRequest domain, Claim claim, Thrift& thrift)
    : ProvedFormula(std::move(domain), std::move(claim)), ledger_(&thrift) {
    Model model = study_.model(claim_, ledger_);
    const Quantity wanted = quantity_for(model, claim_.target);
    for (const Location& location : model.locations) {
        if (std::ranges::any_of(location.moves,
                                [&](const Move& move) { return ends_outright(move, wanted); })) {
            throw Stuck{tr("Some positions have no value.")};
        }
    }
    find_invariants(model, study_.subject, ledger_);
    try {
        proof_ = prove_by_induction(std::move(model), study_.subject, claim_, ledger_);
    } catch (const Refuted& refuted) {
        throw Stuck{refuted.reason};
    }
    argument_ = narrate(*proof_, claim_.target, ledger_);
}

bool InductionSolver::set(const Settings& settings) {
    parameters_.clear();
    const std::vector<Datum>& shapes = study_.subject.portion().values;
    const bool fits = ProvedFormula::set(settings);
    for (std::size_t i = 0; fits && i < setting_.size(); ++i) {
        if (!study_.subject.portion().is_known(i)) {
            read_into(parameters_, shapes[i], setting_[i]);
        }
    }
    return fits;
}

std::vector<std::string> InductionSolver::lesson(const State& state) {
    std::vector<std::string> lines = ProvedFormula::lesson(state);
    const Integer total = total_of(state);
    std::string here = tr("that is a {} for the player to move", in_words(outcome(state)));
    if (state.parts.size() > 1) {
        const auto values =
            mapped(points_of(state), [&](const Point& one) { return value_at(one).to_string(); });
        here = tr("the parts have the Grundy values {}, whose xor is {}, and {}",
                  abridged(bouton::listed(values)), total, here);
    } else if (quantity() >= Quantity::grundy) {
        here = tr("the value is {}, and {}", total, here);
    }
    lines.insert(lines.end(), {"", tr("In this position {}.", here)});
    return lines;
}

std::optional<Point> InductionSolver::locate(const Literal& part, Player mover) {
    const Model& model = proof_->model;
    for (std::size_t i = 0; i < model.locations.size(); ++i) {
        const Location& location = model.locations[i];
        if (Point point{i, parameters_}; (!model.traits.partizan || location.mover == mover) &&
                                         read_into(point.values, location.position, part)) {
            values_.set(point.values);
            if (values_.holds(location.invariant)) {
                return point;
            }
        }
    }
    // A position of the domain may stand for another, by canonical().
    std::vector<Datum> fields = study_.subject.portion().values;
    fields.erase(fields.begin(), fields.begin() + std::ssize(request_.parameters));
    const Datum shape =
        fields.size() == 1
            ? fields[0]
            : Datum::of(Kind::tuple, rules::relation::plain_row(study_.store, fields));
    if (Assignment numbers = parameters_;
        (!model.traits.partizan || mover == request_.first) && read_into(numbers, shape, part)) {
        values_.set(numbers);
        for (const Start& start : model.starts) {
            if (start.parts.size() == 1 && !job_.games().word_is_sum() &&
                values_.holds(start.guard)) {
                return point_after(model, start.parts[0], values_);
            }
        }
    }
    return std::nullopt;
}

bool InductionSolver::covers(const State& state, Target target) {
    const bool needs_grundy = target == Target::grundy || state.parts.size() > 1;
    return (!needs_grundy || quantity() == Quantity::grundy) && within_size([&] {
               return std::ranges::all_of(state.parts, [&](const Literal& part) {
                   return locate(part, state.mover).has_value();
               });
           });
}

std::vector<Point> InductionSolver::points_of(const State& state) {
    return mapped(state.parts, [&](const Literal& part) {
        std::optional<Point> point = within_size([&] { return locate(part, state.mover); });
        if (!point) {
            refuse_beyond_formula(tr("an answer with the other player to move"));
        }
        return std::move(*point);
    });
}

Integer InductionSolver::value_at(const Point& point) {
    values_.set(point.values);
    return within_size([&] { return values_.value(lemma()[point.location]); });
}

Integer InductionSolver::total_of(const State& state) {
    if (state.parts.empty()) {
        return values_.value(proof_->recurrence->value_of({}, lemma()));
    }
    Integer total;
    for (const Point& point : points_of(state)) {
        total ^= value_at(point);
    }
    return total;
}

Outcome InductionSolver::outcome(const State& state) {
    const Integer total = total_of(state);
    const bool has_draws = quantity() == Quantity::outcome || quantity() == Quantity::score;
    return has_draws || total != 0 ? Score(total).outcome() : Outcome::loss;
}

Integer InductionSolver::aim_at(const Point& point, const Integer& total) {
    return quantity() == Quantity::grundy ? total ^ value_at(point) : total;
}

Term InductionSolver::condition_for(const Move& move, const Point& point, Term test) const {
    return substituted(move.guard && test,
                       logic::as_numbers(point.values, proof_->model.variables_of(point.location)));
}

std::optional<Play> InductionSolver::by_strategy(const Point& point, const Integer& aim) {
    const auto place = proof_->verifier->places().find(point.location);
    if (place == proof_->verifier->places().end() || !place->second.strategy) {
        return std::nullopt;
    }
    for (const Tactic& tactic : *place->second.strategy) {
        const Move& move = *tactic.reply->move;
        logic::Evaluator values(point.values);
        if (const Term wanted = place->second.step.wanted; !wanted.is_null()) {
            values.set(wanted, aim);
        }
        const auto counters = mapped(tactic.values, [&](Term one) { return values.value(one); });
        for (std::size_t i = 0; i < counters.size(); ++i) {
            values.set(move.counters[i], counters[i]);
        }
        if (!move.is_last_resort && values.holds(tactic.reply->condition)) {
            return play_at(proof_->model, move, values);
        }
    }
    return std::nullopt;
}

/// It throws if the solvers leave it open whether there are `most`.
std::vector<Play> InductionSolver::plays_that(const State& state, const Test& test,
                                              std::size_t most, logic::Effort effort) {
    const Model& model = proof_->model;
    const std::vector<Point> points = points_of(state);
    const Integer total = total_of(state);
    std::vector<Play> plays;
    std::set<std::string> seen;
    bool is_open = false;
    for (std::size_t part = 0; part < points.size(); ++part) {
        const Point& point = points[part];
        for (const Move& move : model.locations[point.location].moves) {
            const Term worth = as_number(proof_->recurrence->worth(move, lemma()));
            Term wanted = condition_for(move, point, test(worth, aim_at(point, total)));
            while (!move.is_last_resort && plays.size() < most && !(is_open && most > 1)) {
                Finding finding = decide_by_halving(wanted);
                finding = finding.kind == Finding::Kind::unknown ? decide(wanted, effort) : finding;
                if (!finding.is_possible()) {
                    is_open = is_open || !finding.is_impossible();
                    break;
                }
                logic::Evaluator values(finding.example);
                values.set(point.values);
                Play play = play_at(model, move, values);
                play.part = part;
                if (seen.insert(key_of_option(play)).second) {
                    plays.push_back(std::move(play));
                }
                wanted = wanted && condition_for(move, point, !is_same_option(move, values));
            }
        }
    }
    if (is_open && plays.size() < most) {
        refuse_beyond_formula(most == 1 ? tr("the move") : tr("the number of moves"));
    }
    return plays;
}

std::optional<Play> InductionSolver::best_play(const State& state) {
    return within_size([&]() -> std::optional<Play> {
        const bool all_lose = quantity() != Quantity::score && outcome(state) == Outcome::loss;
        const std::vector<Point> points = all_lose ? std::vector<Point>() : points_of(state);
        const Integer total = total_of(state);
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (std::optional<Play> play = by_strategy(points[i], aim_at(points[i], total))) {
                play->part = i;
                return play;
            }
        }
        const Test is_any = [](Term worth, const Integer&) { return worth.store().truth(true); };
        std::vector<Play> plays =
            plays_that(state, all_lose ? is_any : is_best, 1, Ledger::usual_effort);
        return plays.empty() ? std::nullopt : std::optional(std::move(plays[0]));
    });
}

Choices InductionSolver::choices(const State& state, std::size_t most) {
    const Outcome result = outcome(state);
    if (quantity() != Quantity::score && result == Outcome::loss) {
        return {};
    }
    const auto all_that = [&](const Test& test) {
        std::vector<Play> plays = within_size(
            [&] { return plays_that(state, test, most_moves_counted + 1, effort_to_count); });
        if (plays.size() > most_moves_counted) {
            refuse_beyond_formula(tr("the number of moves"));
        }
        return plays;
    };
    Choices choices{.first_best = all_that(is_best)};
    choices.best = choices.first_best.size();
    if (result == Outcome::win) {
        choices.winning =
            quantity() == Quantity::score
                ? all_that([](Term worth, const Integer&) { return at_least(worth, 1); }).size()
                : choices.first_best.size();
    }
    choices.first_best.resize(std::min(most, choices.first_best.size()));
    return choices;
}

}  // namespace bouton::proofs
