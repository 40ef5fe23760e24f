// Sends each question about a sum of keys to the cheapest search that is sound for it.
//
//     scoring game                        ScoreSearch
//     one part that never splits          FinishSearch
//     sums, impartial normal play         GrundySearch, and xor
//     sums, partizan normal play          ValueSearch
//     other sums, or draws or cycles      FinishSearch over Sums
//
// For a rule file, the search of sums takes turns with GrundySearch and ValueSearch (KeySums).
// Its play may not end, so a Vigil watches them all.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bouton/search/finish_search.hpp"
#include "bouton/search/dense/grundy_search.hpp"
#include "bouton/search/key_sums.hpp"
#include "bouton/search/score_search.hpp"
#include "bouton/search/sums.hpp"
#include "bouton/search/value_search.hpp"
#include "bouton/search/cycles/growth_watch.hpp"
#include "bouton/values/short/operators.hpp"

namespace bouton {

template <Ruleset Rules>
class Searches {
public:
    Searches(Rules& rules, Budget& budget)
        : rules_(rules),
          budget_(budget),
          values_add_(rules.traits().has_grundy_values()),
          forms_add_(rules.traits().partizan && rules.traits().has_values()),
          vigil_(budget),
          grundy_(rules, budget, vigil_.lookout(Vigil::of_parts)),
          splitting_(rules, budget, vigil_.lookout(Vigil::of_parts), {},
                     [this](std::span<const Key> parts) { return plain_nim_sum(parts).outcome(); }),
          single_(rules, budget, vigil_.lookout(Vigil::of_parts)),
          sums_(rules, budget),
          summed_(sums_, budget, vigil_.lookout(Vigil::of_sums)) {}

    /// For a game whose play may not end.
    void keep_vigil(const std::function<Literal(Key)>& literal_of) {
        Arena parts = arena_of(rules_);
        parts.known = [this](Key part, Player mover) { return known({&part, 1}, mover); };
        parts.literal_of = literal_of;
        Arena sums = arena_of(sums_);
        sums.known = [this](Key sum, Player mover) {
            const Outcome whole = summed_.known(sum, mover);
            return whole != Outcome::draw ? whole : known(parts_of(sum), mover);
        };
        sums.literal_of = [this, literal_of](Key sum) {
            Literal literal{.kind = Literal::Kind::split};
            std::ranges::transform(parts_of(sum), std::back_inserter(literal.items), literal_of);
            return literal;
        };
        vigil_.arm({std::move(parts), std::move(sums)},
                   [this](std::span<const Key> keys) { return sums_.key_of(keys); });
    }

    Vigil& vigil() { return vigil_; }
    const Vigil& vigil() const { return vigil_; }

    Outcome outcome(std::span<const Key> parts, Player mover) {
        return proved_or<Outcome>(parts, mover, [&] { return plain_outcome(parts, mover); });
    }

    Finish finish(std::span<const Key> parts, Player mover) {
        require_room(parts, false);
        std::optional<Finish> found = vigil_.finish(parts, mover);
        found = found ? found : vigil_.watch(Vigil::Aim::finish, parts, mover, [&] {
            return is_single(parts) ? single_.finish(parts[0], mover)
                                    : summed_.finish(sums_.key_of(parts), mover);
        });
        return found ? *found : vigil_.finish(parts, mover).value();
    }

    /// Throws Cycle or DrawnEnding.
    NimSum nim_sum(std::span<const Key> parts) {
        return watched(parts, [&] {
            const auto nimber =
                race([&](std::int64_t steps) { return ration_nimbers(parts, steps); },
                     [&](std::int64_t steps) {
                         return key_sums().nimber(rest_of(parts), steps / plain_share);
                     });
            return nimber ? NimSum{.nimber = *nimber} : plain_nim_sum(parts);
        });
    }

    /// A form of values(). Throws NoValue.
    Form value(std::span<const Key> parts) {
        return watched(parts, [&] { return values().value(parts); });
    }

    ValueSearch& values() {
        if (!values_) {
            values_.emplace(erased_moves(rules_), budget_, vigil_.lookout(Vigil::of_parts));
        }
        return *values_;
    }

    /// Whether nim_sum() has been through all of these parts already.
    bool knows_values(std::span<const Key> parts) const {
        return values_add_ &&
               std::ranges::all_of(parts, [&](Key part) { return grundy_.knows(part); });
    }

    /// Throws Cycle.
    Score score(Key position, Player mover)
        requires HasResults<Rules>
    {
        if (!scores_) {
            scores_.emplace(rules_, budget_, vigil_.lookout(Vigil::of_parts));
        }
        const auto plain = [&] { return scores_->score(position, mover); };
        return rules_.traits().endings || rules_.traits().results
                   ? proved_or<Score>({&position, 1}, mover, plain)
                   : watched({&position, 1}, plain);
    }

    bool met_a_cycle() const { return single_.met_a_cycle() || summed_.met_a_cycle(); }

    std::uint64_t stored() const {
        return grundy_.stored() + splitting_.stored() + single_.stored() + summed_.stored() +
               (scores_ ? scores_->stored() : 0) + (values_ ? values_->stored() : 0) +
               (key_sums_ ? key_sums_->stored() : 0) + vigil_.stored();
    }

private:
    static constexpr std::int64_t first_ration = 1 << 17;
    /// A step of a plain Grundy search is several times the cheaper.
    static constexpr std::int64_t plain_share = 4;

    /// For a question that only the plain search can answer.
    template <class Plain>
    std::invoke_result_t<Plain> watched(std::span<const Key> parts, Plain plain) {
        return vigil_.watch(Vigil::Aim::nothing, parts, Player::left, plain).value();
    }

    /// A win or a loss that a fair search proves, unless the plain one is quicker.
    template <class Result, class Plain>
    Result proved_or(std::span<const Key> parts, Player mover, Plain plain) {
        const std::optional<Result> found =
            vigil_.proof(parts, mover).rank == 0
                ? vigil_.watch(Vigil::Aim::proof, parts, mover, plain)
                : std::nullopt;
        return found ? *found : Result(vigil_.proof(parts, mover).outcome);
    }

    template <class Some>
    static Arena arena_of(Some& rules) {
        return {.traits = rules.traits(),
                .moves = erased_moves(rules),
                .stuck = [&rules](Key position, Player mover) {
                    return result_when_stuck(rules, position, mover);
                }};
    }

    std::vector<Key> parts_of(Key sum) const {
        std::vector<Key> parts;
        sums_.unpack(sum, parts);
        return parts;
    }

    /// A win or a loss that the searches of single parts have in their tables, or else a draw.
    Outcome known(std::span<const Key> parts, Player mover) {
        if (knows_values(parts)) {
            return grundy_.value(parts).outcome();
        }
        if (parts.size() != 1) {
            return Outcome::draw;
        }
        return is_single(parts) ? single_.known(parts[0], mover)
                                : splitting_.known(parts[0], mover).value_or(Outcome::draw);
    }

    Outcome plain_outcome(std::span<const Key> parts, Player mover) {
        require_room(parts, false);
        if (is_single(parts) && !grundy_.knows(parts[0])) {
            return single_.outcome(parts[0], mover);
        }
        if (values_add_) {
            try {
                return impartial_outcome(parts, mover);
            } catch (const Cycle&) {
                values_add_ = false;
            } catch (const DrawnEnding&) {
                values_add_ = false;
            }
        }
        if (forms_add_) {
            try {
                return partizan_outcome(parts, mover);
            } catch (const NoValue&) {
                forms_add_ = false;
            }
        }
        return summed_.outcome(sums_.key_of(parts), mover);
    }

    /// The plain search and the search of sums take turns, with doubling rations. Returns nothing
    /// if it is left to the plain one.
    template <class Plain, class Summed>
    std::invoke_result_t<Summed, std::int64_t> race(Plain finishes, Summed summed) {
        const bool applies = WantsSumSearch<Rules> && !rules_.traits().endings &&
                             (rules_.traits().splits || rules_.traits().partizan);
        for (std::int64_t steps = first_ration; applies && !finishes(steps); steps *= 2) {
            if (auto found = summed(steps)) {
                return found;
            }
        }
        return std::nullopt;
    }

    template <class Some>
    static ValueSearch::Moves erased_moves(Some& rules) {
        return
            [&rules](Key position, Player mover, const std::function<bool(const Move&)>& function) {
                EveryMove visit(function);
                rules.moves(position, mover, visit);
            };
    }

    KeySums& key_sums() {
        return key_sums_
                   ? *key_sums_
                   : key_sums_.emplace(erased_moves(rules_), !rules_.traits().partizan, budget_);
    }

    NimSum plain_nim_sum(std::span<const Key> parts) {
        require_room(parts, true);
        return grundy_.value(parts);
    }

    /// Returns whether they are all known.
    bool ration_nimbers(std::span<const Key> parts, std::int64_t steps) {
        return std::ranges::count_if(parts, [&](const Key& part) {
                   return !grundy_.knows(part) &&
                          !budget_.ration(steps, [&] { plain_nim_sum({&part, 1}); });
               }) == 0;
    }

    /// With the values of the parts that the plain search has settled.
    parts::Sum rest_of(std::span<const Key> parts) {
        std::vector<Key> open;
        std::vector<Key> settled;
        for (const Key part : parts) {
            ((rules_.traits().partizan ? values().knows(part) : grundy_.knows(part)) ? settled
                                                                                     : open)
                .push_back(part);
        }
        parts::Sum sum = key_sums().sum_of(open);
        if (rules_.traits().partizan) {
            sum.add(copy_of(values_->forms(), values_->value(settled), sum.forms()));
        } else {
            sum.add_nimber(grundy_.value(settled).nimber);
        }
        return sum;
    }

    Outcome impartial_outcome(std::span<const Key> parts, Player mover) {
        const bool is_one = parts.size() == 1 && !grundy_.knows(parts[0]);
        const auto plain = [&](std::int64_t steps) {
            return is_one ? budget_.ration(steps, [&] { splitting_.value(parts[0], mover); })
                          : ration_nimbers(parts, steps);
        };
        const std::optional<Outcome> found = race(plain, [&](std::int64_t steps) {
            return key_sums().outcome(rest_of(parts), mover, steps / plain_share);
        });
        return found    ? *found
               : is_one ? splitting_.value(parts[0], mover)
                        : plain_nim_sum(parts).outcome();
    }

    Outcome partizan_outcome(std::span<const Key> parts, Player mover) {
        const auto plain = [&](std::int64_t steps) {
            return std::ranges::count_if(parts, [&](const Key& part) {
                       return !budget_.ration(steps, [&] { values().value({&part, 1}); });
                   }) == 0;
        };
        const std::optional<Outcome> found = race(plain, [&](std::int64_t steps) {
            return key_sums().outcome(rest_of(parts), mover, steps);
        });
        return found ? *found : values().forms().outcome(values().value(parts), mover);
    }

    bool is_single(std::span<const Key> parts) const {
        return parts.size() == 1 && !rules_.traits().splits;
    }

    void require_room(std::span<const Key> parts, bool exhaustive) {
        if constexpr (KnowsItsSize<Rules>) {
            for (const Key part : parts) {
                if (!grundy_.knows(part)) {
                    const LeastWork work = rules_.least_work(part, exhaustive);
                    budget_.require_memory(work.positions, "the search");
                    budget_.require_moves(work.moves, "the search");
                }
            }
        }
    }

    Rules& rules_;
    Budget& budget_;
    bool values_add_;
    bool forms_add_;
    Vigil vigil_;
    GrundySearch<Rules> grundy_;
    Negamax<Rules, OutcomeValuation> splitting_;
    FinishSearch<Rules> single_;
    Sums<Rules> sums_;
    FinishSearch<Sums<Rules>> summed_;
    std::optional<ScoreSearch<Rules>> scores_;
    std::optional<ValueSearch> values_;
    std::optional<KeySums> key_sums_;
};

}  // namespace bouton
