// Sends each question about a sum of parts to the cheapest search that is sound for it.
//
//     one part that never splits          Minimax, and Retrograde once that has met a cycle
//     one impartial part that splits      Minimax, with each sum valued by the Grundy search
//     sums in normal play                 SumSearch, since the values of the parts add
//     one part for points, with cycles    CyclicScores
//     impartial sums with cycles          SmithValues, unless a move may split or end the game
//     impartial sums in misere play       TameValues; or else as below, with StandIns for parts
//     other sums, or draws or cycles      Minimax and Retrograde, over SumRules
//
// Where play may be endless, a GrowthWatch is over them all. Where that is no draw, CyclicScores
// settles what Retrograde leaves drawn.
#pragma once

#include <map>

#include "bouton/search/cycles/cyclic_scores.hpp"
#include "bouton/search/cycles/growth_watch.hpp"
#include "bouton/search/cycles/smith_values.hpp"
#include "bouton/search/sums/sum_rules.hpp"
#include "bouton/search/sums/sum_search.hpp"
#include "bouton/search/sums/tame_values.hpp"

namespace bouton {

class Dispatcher {
public:
    using Parts = std::span<const Part>;
    /// Adds the parts to a sum by all that their game knows. If it is empty, their rules are used.
    using AddParts = std::function<void(sums::Sum&)>;

    Dispatcher(const Traits& traits, Budget& budget, bool uses_shortcuts);

    /// Without points, a win or a loss is an infinite score. With them, it throws Unanswerable if
    /// cycles leave no score.
    Score score(Parts parts, Player mover, const AddParts& add_parts = {});
    /// The same for one part that never splits, and of a game that is not growing.
    Score score(Rules& rules, Position position, Player mover);
    /// As score(), but it may take far less.
    bool secures(Parts parts, Player mover, const Guarantee& guarantee,
                 const AddParts& add_parts = {});
    /// The bounds that a search for the outcome or the score has left. They depend on the threads.
    ScoreRange known_range(Rules& rules, Position position, Player mover) const;
    /// Requires a game without scores.
    Finish finish(Parts parts, Player mover);
    /// These two throw Obstacle. The nimber is empty if the mover wins at once, and may throw
    /// InfiniteValue.
    std::optional<Integer> nimber(Parts parts, const AddParts& add_parts);
    Form value(Parts parts, const AddParts& add_parts);

    /// Whether the values of the parts add, as far as is known so far.
    bool values_add() const { return values_add_; }
    /// What an exhaustive search has found already.
    std::optional<NimSum> known_nim_sum(Parts parts);
    /// Null unless the parts are a sum in which a cycle has been met, and that has such values.
    SmithValues* smith_values(Parts parts);
    /// Null unless a search for their score has met a cycle.
    CyclicScores* cyclic_scores(Rules& rules) { return searches_[&rules].scores.get(); }
    CyclicScores& cyclic_scores_of(Rules& rules);
    static SmithValues::Sum smith_sum(SmithValues& values, Parts parts);
    /// Whether the parts are one position, in which no move leaves a sum.
    static bool is_single(Parts parts) {
        return parts.size() == 1 && !parts[0].rules->traits().splits && !parts[0].is_negated;
    }
    /// The parts as such a position.
    Part whole_of(Parts parts) { return is_single(parts) ? parts[0] : sum_rules_.whole_of(parts); }

    /// The rules of whole sums: as they are, and with stand-ins.
    SumRules& sum_rules(bool is_simplified = false) {
        return is_simplified ? simplified_sums_ : sum_rules_;
    }
    /// Whether the outcomes of sums come from the latter.
    bool simplifies_sums() const { return traits_.misere && !traits_.partizan && !traits_.endings; }
    bool has_smith_values(Parts parts) const;
    SmithValues& smith_values_of(Rules& rules);
    /// The first makes it if it has to, and the second is null until then.
    Minimax& minimax_for(Rules& rules, Goal goal);
    const Minimax* minimax_of(Rules& rules, Goal goal) const;
    sums::Sum sum_of(Parts parts, const AddParts& add_parts);
    sums::SumSearch& sums();
    GrowthWatch& watch() { return watch_; }
    const GrowthWatch& watch() const { return watch_; }
    /// Runs `work`, watched if play may be endless. Returns false if the aim was met first.
    bool watched(GrowthWatch::Aim aim, Parts parts, Player mover,
                 const std::function<void()>& work);
    /// Whether progress and limits say how far a question has come. That would mislead for one
    /// that the user did not ask.
    void set_reports(bool reports) { reports_ = reports; }
    /// The searches from now on keep what the evidence for their answers needs.
    void expect_evidence() { expects_evidence_ = true; }
    bool met_a_cycle() const;
    bool used_smith_values() const;
    /// Whether tameness has answered some question, and a search of whole sums none.
    bool rests_on_tameness() const;
    /// Whether such a search was long enough to go by passes.
    bool was_long() const;
    /// Whether some search has been allowed to use a user's hint_bounds.
    bool rests_on_bounds() const;
    /// Of searches that go over the same positions, only the largest counts.
    std::uint64_t stored() const;

private:
    /// Those of one Rules. Each is made when it is first needed.
    struct Searches {
        std::array<std::unique_ptr<Minimax>, 2> minimax;  // for the result, and for the plies
        std::unique_ptr<Retrograde> retrograde;
        std::unique_ptr<SmithValues> smith;
        std::unique_ptr<CyclicScores> scores;
        std::unique_ptr<TameValues> tame;
    };

    Judgement solve_whole(Rules& rules, Position position, Player mover, Goal goal);
    Score unwatched_score(Parts parts, Player mover, const AddParts& add_parts);
    Outcome outcome_by_values(Parts parts, Player mover, const AddParts& add_parts);
    Outcome known(Rules& rules, Position position, Player mover);
    std::optional<Integer> nimber_without_cycles(Parts parts, const AddParts& add_parts);
    void require_room(Parts parts);
    GrowthWatch::Aim aim_of_a_score() const {
        const bool may_be_forced = !traits_.scoring || traits_.endings || traits_.results;
        return may_be_forced ? GrowthWatch::Aim::proof : GrowthWatch::Aim::nothing;
    }
    std::optional<Outcome> outcome_if_tame(Parts parts);

    Traits traits_;
    Budget& budget_;
    bool uses_shortcuts_;
    bool values_add_;
    bool reports_ = false;
    bool expects_evidence_ = false;
    bool seeks_tameness_ = true;
    bool used_tameness_ = false;
    SumRules sum_rules_;
    SumRules simplified_sums_;  // for outcomes alone
    GrowthWatch watch_;
    std::optional<sums::SumSearch> sums_;
    std::map<Rules*, Searches> searches_;
};

}  // namespace bouton
