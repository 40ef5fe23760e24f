#include "bouton/search/dispatcher.hpp"

#include "bouton/base/wording.hpp"

namespace bouton {

using Aim = GrowthWatch::Aim;

Dispatcher::Dispatcher(const Traits& traits, Budget& budget, bool uses_shortcuts)
    : traits_(traits),
      budget_(budget),
      uses_shortcuts_(uses_shortcuts),
      values_add_(traits.has_values()),
      sum_rules_(traits, budget),
      simplified_sums_(traits, budget, true),
      watch_(budget, std::bind_front(&Dispatcher::known, this)) {}

sums::SumSearch& Dispatcher::sums() {
    return sums_ ? *sums_
                 : sums_.emplace(budget_, watch_.lookout(), uses_shortcuts_, expects_evidence_);
}

bool Dispatcher::watched(Aim aim, Parts parts, Player mover, const std::function<void()>& work) {
    if (!traits_.may_not_end || parts.empty()) {
        work();
        return true;
    }
    return watch_.watch(aim, whole_of(parts), mover, work);
}

Score Dispatcher::score(Parts parts, Player mover, const AddParts& add_parts) {
    const auto proof = [&] { return watch_.proof(whole_of(parts), mover); };
    Score score;
    if ((!watch_.has_begun() || proof().rank == 0) && watched(aim_of_a_score(), parts, mover, [&] {
            score = unwatched_score(parts, mover, add_parts);
        })) {
        return score;
    }
    return Score(proof().outcome);
}

Score Dispatcher::score(Rules& rules, Position position, Player mover) {
    return solve_whole(rules, position, mover, traits_.scoring ? Goal::score : Goal::outcome).score;
}

bool Dispatcher::secures(Parts parts, Player mover, const Guarantee& guarantee,
                         const AddParts& add_parts) {
    if (is_single(parts) && !add_parts && !met_a_cycle() && !watch_.has_answered()) {
        Minimax& search =
            minimax_for(*parts[0].rules, traits_.scoring ? Goal::score : Goal::outcome);
        try {
            if (bool holds = false; watched(aim_of_a_score(), parts, mover, [&] {
                    holds = search.secures(parts[0].position, mover, guarantee);
                })) {
                return holds;
            }
        } catch (const Obstacle&) {  // NOLINT(bugprone-empty-catch): score() follows cycles
        }
    }
    return guarantee.is_met_by(score(parts, mover, add_parts));
}

const Minimax* Dispatcher::minimax_of(Rules& rules, Goal goal) const {
    const auto own = searches_.find(&rules);
    return own != searches_.end() ? own->second.minimax[goal == Goal::plies ? 1 : 0].get()
                                  : nullptr;
}

ScoreRange Dispatcher::known_range(Rules& rules, Position position, Player mover) const {
    const Minimax* const search = minimax_of(rules, Goal::outcome);
    return search != nullptr ? search->known_range(position, mover) : ScoreRange();
}

Finish Dispatcher::finish(Parts parts, Player mover) {
    require_room(parts);
    const Part whole = whole_of(parts);
    Judgement verdict;
    if (!watch_.finish(whole, mover) && watched(Aim::finish, parts, mover, [&] {
            verdict = solve_whole(*whole.rules, whole.position, mover, Goal::plies);
        })) {
        return {verdict.score.outcome(), verdict.plies};
    }
    return watch_.finish(whole, mover).value();
}

std::optional<Integer> Dispatcher::nimber(Parts parts, const AddParts& add_parts) {
    std::optional<Integer> found;
    watched(Aim::nothing, parts, Player::left, [&] {
        const bool may_cycle = !add_parts && has_smith_values(parts);
        try {
            if (!may_cycle || !searches_[parts[0].rules].smith) {
                found = nimber_without_cycles(parts, add_parts);
                return;
            }
        } catch (const Obstacle&) {
            if (!may_cycle) {
                throw;
            }
        }
        SmithValues& values = smith_values_of(*parts[0].rules);
        found = values.number(smith_sum(values, parts));
    });
    return found;
}

std::optional<Integer> Dispatcher::nimber_without_cycles(Parts parts, const AddParts& add_parts) {
    if (add_parts || parts.size() != 1 || parts[0].rules->traits().splits) {
        return sums().nimber(sum_of(parts, add_parts));
    }
    const NimSum sum = sums().exhaustive(*parts[0].rules).value(parts[0].position);
    return sum.won_at_once == 0 ? std::optional<Integer>(sum.nimber) : std::nullopt;
}

bool Dispatcher::has_smith_values(Parts parts) const {
    return traits_.has_grundy_values() && !traits_.splits && !traits_.endings && !parts.empty() &&
           std::ranges::count(parts, parts[0].rules, &Part::rules) == std::ssize(parts) &&
           !parts[0].rules->traits().partizan;
}

SmithValues& Dispatcher::smith_values_of(Rules& rules) {
    std::unique_ptr<SmithValues>& own = searches_[&rules].smith;
    own = own ? std::move(own) : std::make_unique<SmithValues>(rules, budget_, watch_.lookout());
    return *own;
}

SmithValues* Dispatcher::smith_values(Parts parts) {
    return !values_add_ && uses_shortcuts_ && parts.size() > 1 && has_smith_values(parts)
               ? &smith_values_of(*parts[0].rules)
               : nullptr;
}

SmithValues::Sum Dispatcher::smith_sum(SmithValues& values, Parts parts) {
    SmithValues::Sum sum;
    for (const Part& part : parts) {
        sum = values.with(sum, values.vertex_of(part.position));
    }
    return sum;
}

Form Dispatcher::value(Parts parts, const AddParts& add_parts) {
    Form form{};
    watched(Aim::nothing, parts, Player::left,
            [&] { form = sums().value(sum_of(parts, add_parts)); });
    return form;
}

std::optional<NimSum> Dispatcher::known_nim_sum(Parts parts) {
    std::optional<NimSum> sum =
        sums_ && values_add_ && !traits_.partizan ? std::optional(NimSum()) : std::nullopt;
    for (std::size_t i = 0; sum && i < parts.size(); ++i) {
        const std::optional<NimSum> one =
            sums_->exhaustive(*parts[i].rules).known(parts[i].position);
        sum = one ? std::optional(*sum + *one) : std::nullopt;
    }
    return sum;
}

sums::Sum Dispatcher::sum_of(Parts parts, const AddParts& add_parts) {
    sums::Sum sum(sums());
    if (add_parts) {
        add_parts(sum);
        return sum;
    }
    for (const Part& part : parts) {
        sum.add(*part.rules, part.position, part.is_negated);
    }
    return sum;
}

Minimax& Dispatcher::minimax_for(Rules& rules, Goal goal) {
    auto& both = searches_[&rules].minimax;
    std::unique_ptr<Minimax>& own = both[goal == Goal::plies ? 1 : 0];
    if (!own) {
        // A table that has filled the memory would leave none for the new one.
        if (std::unique_ptr<Minimax>& other = both[goal == Goal::plies ? 0 : 1];
            other && other->has_evicted()) {
            other.reset();
        }
        const Minimax::SumOutcome by_xor = [this, &rules](Positions sum) {
            return sums().exhaustive(rules).value(sum).outcome();
        };
        own = std::make_unique<Minimax>(
            rules,
            Minimax::Task{.goal = goal,
                          .sum_outcome = rules.traits().splits ? by_xor : nullptr,
                          .uses_bounds = uses_shortcuts_ && rules.traits().hints_bounds,
                          .keeps_all = expects_evidence_},
            budget_, watch_.lookout());
    }
    return *own;
}

Judgement Dispatcher::solve_whole(Rules& rules, Position position, Player mover, Goal goal) {
    std::unique_ptr<Retrograde>& retrograde = searches_[&rules].retrograde;
    if (!retrograde && !searches_[&rules].scores) {
        try {
            return minimax_for(rules, goal).solve(position, mover, reports_);
        } catch (const Obstacle&) {  // NOLINT(bugprone-empty-catch): a cycle, for those below
        }
    }
    if (goal != Goal::score) {
        retrograde = retrograde ? std::move(retrograde)
                                : std::make_unique<Retrograde>(rules, budget_, watch_.lookout());
        const Finish finish = retrograde->finish(position, mover).value();
        if (finish.outcome != Outcome::draw || traits_.endless == Outcome::draw) {
            return {Score(finish.outcome), finish.plies};
        }
        if (!traits_.endings && !traits_.results) {  // only endless play can have made the draw
            return {Score(mover == Player::left ? traits_.endless : -traits_.endless),
                    Finish::never};
        }
    }
    return {cyclic_scores_of(rules).score(position, mover), Finish::never};
}

CyclicScores& Dispatcher::cyclic_scores_of(Rules& rules) {
    std::unique_ptr<CyclicScores>& own = searches_[&rules].scores;
    own = own ? std::move(own) : std::make_unique<CyclicScores>(rules, budget_, watch_.lookout());
    return *own;
}

std::optional<Outcome> Dispatcher::outcome_if_tame(Parts parts) {
    TameValues::Value sum;
    for (const Part& part : parts) {
        std::unique_ptr<TameValues>& own = searches_[part.rules].tame;
        own = own ? std::move(own)
                  : std::make_unique<TameValues>(*part.rules, budget_, watch_.lookout());
        std::optional<TameValues::Value> value;
        try {
            value = own->value(part.position);
        } catch (const LimitError&) {
            // It needs every position of the part. Minimax may do with far fewer.
            own.reset();
            seeks_tameness_ = false;
            budget_.poll();
        }
        if (!value) {
            return std::nullopt;
        }
        sum = sum + *value;
    }
    used_tameness_ = true;
    return sum.misere() == 0 ? Outcome::loss : Outcome::win;
}

Score Dispatcher::unwatched_score(Parts parts, Player mover, const AddParts& add_parts) {
    const bool is_alone = is_single(parts) && !add_parts;
    if (const std::optional<NimSum> sum = add_parts ? std::nullopt : known_nim_sum(parts)) {
        return Score(sum->outcome());
    }
    if (!add_parts) {
        require_room(parts);
    }
    if (values_add_ && !is_alone) {
        try {
            return Score(outcome_by_values(parts, mover, add_parts));
        } catch (const Obstacle&) {
            values_add_ = false;
        }
    }
    if (SmithValues* const values = smith_values(parts)) {
        return Score(values->outcome(smith_sum(*values, parts)));
    }
    const bool is_misere_sum = simplifies_sums() && !is_single(parts);
    if (const auto tame = is_misere_sum && uses_shortcuts_ && seeks_tameness_
                              ? outcome_if_tame(parts)
                              : std::nullopt) {
        return Score(*tame);
    }
    const Part whole = is_misere_sum ? simplified_sums_.whole_of(parts) : whole_of(parts);
    return score(*whole.rules, whole.position, mover);
}

Outcome Dispatcher::outcome_by_values(Parts parts, Player mover, const AddParts& add_parts) {
    // One impartial part needs no nimber of its own, so a search can stop at its first winning
    // move.
    if (!add_parts && parts.size() == 1 && !traits_.partizan) {
        const auto plain = [&] {
            return minimax_for(*parts[0].rules, Goal::outcome)
                .solve(parts[0].position, mover, reports_);
        };
        if (sums().try_without_pruning(*parts[0].rules, plain)) {
            return plain().score.outcome();
        }
    }
    return sums().outcome(sum_of(parts, add_parts), mover);
}

/// A win or a loss that the searches have in their tables, or else a draw.
Outcome Dispatcher::known(Rules& rules, Position position, Player mover) {
    const auto in_tables = [&](Rules& its_rules, Position its_position) {
        const Searches& own = searches_[&its_rules];
        const Outcome found =
            own.minimax[0] ? own.minimax[0]->known(its_position, mover) : Outcome::draw;
        return found == Outcome::draw && own.retrograde
                   ? own.retrograde->known(its_position, mover).value_or(Finish()).outcome
                   : found;
    };
    if (const Outcome whole = in_tables(rules, position); whole != Outcome::draw) {
        return whole;
    }
    const std::vector<Part> parts =
        &rules == &sum_rules_ ? sum_rules_.parts_of(position)
                              : std::vector{Part{&rules, {position.begin(), position.end()}}};
    if (const std::optional<NimSum> sum = known_nim_sum(parts)) {
        return sum->outcome();
    }
    return parts.size() == 1 && !parts[0].is_negated ? in_tables(*parts[0].rules, parts[0].position)
                                                     : Outcome::draw;
}

void Dispatcher::require_room(Parts parts) {
    for (const Part& part : parts) {
        const LeastWork work = part.rules->least_work(part.position, false);
        budget_.require_memory(work.positions, tr("the search"));
        budget_.require_moves(work.moves, tr("the search"));
    }
}

bool Dispatcher::met_a_cycle() const {
    return std::ranges::any_of(
        searches_, [](const auto& one) { return one.second.retrograde || one.second.scores; });
}

bool Dispatcher::used_smith_values() const {
    return std::ranges::any_of(searches_,
                               [](const auto& one) { return one.second.smith != nullptr; });
}

bool Dispatcher::rests_on_tameness() const {
    return used_tameness_ && std::ranges::none_of(searches_, [](const auto& one) {
               return one.second.minimax[0] || one.second.minimax[1];
           });
}

bool Dispatcher::was_long() const {
    return std::ranges::any_of(searches_, [](const auto& one) {
        return one.second.minimax[0] && one.second.minimax[0]->was_long();
    });
}

bool Dispatcher::rests_on_bounds() const {
    return uses_shortcuts_ && std::ranges::any_of(searches_, [](const auto& one) {
               return (one.second.minimax[0] || one.second.minimax[1]) &&
                      one.first->traits().hints_bounds;
           });
}

std::uint64_t Dispatcher::stored() const {
    std::uint64_t count = 0;
    for (const auto& [rules, own] : searches_) {
        count += std::max<std::uint64_t>(
            {own.retrograde ? own.retrograde->stored() : 0, own.scores ? own.scores->size() : 0,
             own.tame ? own.tame->size() : 0, own.smith ? own.smith->size() : 0,
             own.minimax[0] ? own.minimax[0]->stored() : 0,
             own.minimax[1] ? own.minimax[1]->stored() : 0});
    }
    return std::max({count, watch_.stored(), sums_ ? sums_->stored() : 0});
}

}  // namespace bouton
