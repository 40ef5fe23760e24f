#include "bouton/search/cycles/fair_search.hpp"

#include <algorithm>
#include <vector>

#include "bouton/base/error.hpp"
#include "bouton/search/cycles/bulk.hpp"
#include "bouton/search/cycles/long_line.hpp"

namespace bouton {

namespace {

constexpr std::int64_t ticks_for_a_step = 64;
constexpr std::int64_t least_ticks = 1 << 16;
constexpr std::size_t most_openings = 16;

/// A list of moves that has no end must leave steps for the others.
std::int64_t fair_share_of(std::int64_t steps) { return 4 * isqrt(steps).small(); }

}  // namespace

/// Gives up on a position if the steps have run out, or if its moves are too many, too slow or
/// faulty. The answer may not depend on that position at all.
class FairSearch::RationedRules final : public Rules {
public:
    RationedRules(Rules& rules, Budget& budget)
        : Rules(rules.traits()), rules_(rules), budget_(budget) {}

    void allow(std::int64_t steps, std::int64_t most_for_a_position) {
        steps_ = steps;
        most_for_a_position_ = most_for_a_position;
    }
    bool has_steps() const { return steps_ > 0; }
    Bulk bulk_of(Position position) {
        const Bulk bulk = Bulk::of(literal_of(position));
        steps_ -= bulk.cost();
        return bulk;
    }

    Literal literal_of(Position position) override { return rules_.literal_of(position); }
    /// Of the position whose moves were listed last, if it had none.
    Score result(Position /*position*/, Player /*mover*/) override { return stuck_; }
    std::shared_ptr<Rules> for_thread(Budget& /*budget*/) override { return nullptr; }

    void moves(Position position, Player mover, Moves& out) override {
        AllMoves list(budget_);
        const bool is_whole = has_steps() && list_moves(position, mover, list);
        if (out.add_written(list.words()) && !is_whole) {
            throw GaveUp();
        }
    }

private:
    bool list_moves(Position position, Player mover, AllMoves& list) {
        budget_.tick();
        const std::int64_t cost = bulk_of(position).cost();
        const std::int64_t most = std::min(steps_, std::max(most_for_a_position_, 8 * cost));
        std::int64_t spent = 0;
        bool is_whole = false;
        try {
            if (!budget_.ration(least_ticks + most * ticks_for_a_step, [&] {
                    const bool has_ended =
                        for_each_move(rules_, position, mover, budget_, [&](const Move& move) {
                            list.add(Move{
                                .parts = move.parts, .ending = move.ending, .again = move.again});
                            return std::exchange(spent, spent + cost) < most;
                        });
                    stuck_ = spent == 0 ? rules_.result(position, mover) : Score();
                    is_whole = has_ended;
                })) {
                spent = most;
            }
        } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it is not whole
        } catch (const LimitError&) {
            budget_.poll();  // unless it was the time that ran out
        }
        steps_ -= spent;
        return is_whole;
    }

    Rules& rules_;
    Budget& budget_;
    Score stuck_;
    std::int64_t steps_ = 0;
    std::int64_t most_for_a_position_ = 0;
};

/// Lists the endings first and the other moves backwards, and gives up after so many positions.
class FairSearch::ReversedRules final : public Rules {
public:
    ReversedRules(Rules& rules, Budget& budget)
        : Rules(rules.traits()), rules_(rules), budget_(budget) {}

    void allow(std::int64_t positions) { allowance_ = positions; }

    Literal literal_of(Position position) override { return rules_.literal_of(position); }
    Score result(Position position, Player mover) override {
        return rules_.result(position, mover);
    }
    std::shared_ptr<Rules> for_thread(Budget& /*budget*/) override { return nullptr; }

    void moves(Position position, Player mover, Moves& out) override {
        allowance_ -= std::ssize(position);
        if (allowance_ < 0) {
            throw GaveUp();
        }
        Words words(&budget_);
        BudgetVector<std::size_t> starts(&budget_);
        bool more = for_each_move(rules_, position, mover, budget_, [&](const Move& move) {
            if (!move.ending) {
                starts.push_back(words.size());
                append_position(words, move.parts.front());
            }
            return !move.ending || out.add(move);
        });
        for (; more && !starts.empty(); starts.pop_back()) {
            const Word* next = &words[starts.back()];
            more = out.add(take_position(next));
        }
    }

private:
    Rules& rules_;
    Budget& budget_;
    std::int64_t allowance_ = 0;
};

class FairSearch::Sweep {
public:
    /// Which of the waiting positions is expanded next.
    enum class Order : std::uint8_t { nearest, smallest, latest };

    struct Opening {
        std::vector<Word> position;
        Player mover;
    };

    Sweep(FairSearch& search, Order order, std::int64_t steps)
        : search_(search),
          order_(order),
          numbers_{PositionTable(search.budget_), PositionTable(search.budget_)},
          positions_(&search.budget_),
          vertices_(1, &search.budget_),
          arrivals_(1, &search.budget_),
          waiting_(&search.budget_),
          decided_(&search.budget_) {
        search.rules_->allow(steps, order == Order::nearest ? fair_share_of(steps) : steps / 2);
    }

    /// Returns whether it proved a result for the root.
    bool run(Position root, Player mover) {
        if (search_.proofs_[search_.side_of(mover)].find(root) != 0) {
            return true;
        }
        const Index start = add(root, mover, Outcome::draw);
        wait(start, none);
        while (!waiting_.empty() && search_.rules_->has_steps() && is_open(start)) {
            std::ranges::pop_heap(waiting_, std::greater(), &Waiting::turn);
            const Waiting next = waiting_.back();
            waiting_.pop_back();
            if (!vertices_[next.vertex].is_expanded && is_open(next.parent)) {
                expand(next.vertex);
            }
        }
        return !is_open(start);
    }

    /// The first options of the root that are still open. Requires run().
    std::vector<Opening> openings() const {
        std::vector<Opening> nodes;
        for (Index vertex = 2; vertex < end_of_options_ && nodes.size() < most_openings; ++vertex) {
            if (is_open(vertex)) {
                nodes.push_back({copy_of(vertex), vertices_[vertex].mover});
            }
        }
        return nodes;
    }

    bool had_a_choice() const { return had_a_choice_; }

private:
    using Index = std::uint32_t;
    static constexpr Index none = 0;

    struct Vertex {
        std::size_t position = 0;  // where it is in the list
        Player mover = Player::left;
        Index last_arrival = none;
        Index unrefuted = 0;  // moves that are not known to lose
        Outcome outcome = Outcome::draw;
        bool is_expanded = false;
    };

    /// A move to a vertex, in a list of those.
    struct Arrival {
        Index from = none;
        Index earlier = none;
        bool again = false;
    };

    struct Waiting {
        Bulk turn;
        Index vertex;
        Index parent;
    };

    bool is_open(Index vertex) const { return vertices_[vertex].outcome == Outcome::draw; }

    Position position_of(Index vertex) const {
        const Word* at = &positions_[vertices_[vertex].position];
        return take_position(at);
    }
    std::vector<Word> copy_of(Index vertex) const {
        return {position_of(vertex).begin(), position_of(vertex).end()};
    }

    Index add(Position position, Player mover, Outcome known) {
        numbers_[search_.side_of(mover)].store(position, vertices_.size());
        vertices_.push_back({.position = positions_.size(), .mover = mover, .outcome = known});
        append_position(positions_, position);
        return static_cast<Index>(vertices_.size() - 1);
    }

    Index vertex_of(Position position, Player mover) {
        const Word number = numbers_[search_.side_of(mover)].find(position);
        return number != 0 ? static_cast<Index>(number)
                           : add(position, mover, search_.proof(position, mover).outcome);
    }

    /// A vertex waits once for each move to it, since any one parent may be decided without it.
    void wait(Index vertex, Index parent) {
        const std::uint64_t count = arrivals_.size();
        waiting_.push_back({.turn = order_ == Order::smallest
                                        ? search_.rules_->bulk_of(position_of(vertex))
                                        : Bulk{.bits = order_ == Order::nearest ? count : ~count},
                            .vertex = vertex,
                            .parent = parent});
        std::ranges::push_heap(waiting_, std::greater(), &Waiting::turn);
    }

    void expand(Index vertex) {
        search_.budget_.count_positions();
        vertices_[vertex].is_expanded = true;
        const std::vector<Word> position = copy_of(vertex);
        const Player mover = vertices_[vertex].mover;
        Outcome best = Outcome::loss;
        bool any = false;
        const auto visit = [&](const Move& move) {
            any = true;
            const Outcome worth = move.ending ? *move.ending : follow(vertex, mover, move);
            vertices_[vertex].unrefuted += worth == Outcome::draw ? 1 : 0;
            best = std::max(best, worth);
            return best != Outcome::win;
        };
        try {
            for_each_move(*search_.rules_, position, mover, search_.budget_, visit);
        } catch (const GaveUp&) {
            any = true;
            ++vertices_[vertex].unrefuted;  // for those that it did not list
            best = std::max(best, Outcome::draw);
        }
        if (!any) {
            const Score result = search_.rules_->result(position, mover);
            best = result.finite() ? Outcome::draw : result.outcome();
        }
        had_a_choice_ = had_a_choice_ || vertices_[vertex].unrefuted > 1;
        end_of_options_ = vertex == 1 ? static_cast<Index>(vertices_.size()) : end_of_options_;
        if (best != Outcome::draw) {
            decide(vertex, best);
            pass_back();
        }
    }

    /// What the move is worth to the mover, as far as that is known.
    Outcome follow(Index from, Player mover, const Move& move) {
        const Index to = vertex_of(move.parts.front(), move.again ? mover : opponent(mover));
        if (!is_open(to)) {
            return move.again ? vertices_[to].outcome : -vertices_[to].outcome;
        }
        arrivals_.push_back(
            {.from = from, .earlier = vertices_[to].last_arrival, .again = move.again});
        vertices_[to].last_arrival = static_cast<Index>(arrivals_.size() - 1);
        if (!vertices_[to].is_expanded) {
            wait(to, from);
        }
        return Outcome::draw;
    }

    void decide(Index vertex, Outcome outcome) {
        vertices_[vertex].outcome = outcome;
        search_.proofs_[search_.side_of(vertices_[vertex].mover)].store(
            position_of(vertex), 2 * ++search_.ranks_ + (outcome == Outcome::win ? 1 : 0));
        decided_.push_back(vertex);
    }

    void pass_back() {
        while (!decided_.empty()) {
            const Vertex child = vertices_[decided_.back()];
            decided_.pop_back();
            for (Index at = child.last_arrival; at != none; at = arrivals_[at].earlier) {
                search_.budget_.tick();
                const Arrival& arrival = arrivals_[at];
                const Outcome worth = arrival.again ? child.outcome : -child.outcome;
                if (is_open(arrival.from) &&
                    (worth == Outcome::win || --vertices_[arrival.from].unrefuted == 0)) {
                    decide(arrival.from, worth);
                }
            }
        }
    }

    FairSearch& search_;
    Order order_;
    std::array<PositionTable, 2> numbers_;
    Words positions_;
    BudgetVector<Vertex> vertices_;  // the root is 1, and its options come next
    BudgetVector<Arrival> arrivals_;
    BudgetVector<Waiting> waiting_;  // a heap
    BudgetVector<Index> decided_;    // and not yet passed back
    Index end_of_options_ = none;
    bool had_a_choice_ = false;
};

FairSearch::FairSearch(Rules& rules, Known known, Budget& budget)
    : budget_(budget),
      known_(std::move(known)),
      rules_(std::make_unique<RationedRules>(rules, budget)),
      reversed_(std::make_unique<ReversedRules>(rules, budget)),
      proofs_{PositionTable(budget), PositionTable(budget)},
      probes_(*reversed_, Goal::outcome, budget, unposted_),
      levels_(*rules_, budget, unposted_, Retrograde::all_cheap) {}
FairSearch::~FairSearch() = default;

std::size_t FairSearch::side_of(Player mover) const {
    return rules_->traits().partizan ? static_cast<std::size_t>(mover) : 0;
}

std::uint64_t FairSearch::stored() const {
    return proofs_[0].size() + proofs_[1].size() + probes_.stored() + levels_.stored();
}

FairSearch::Proof FairSearch::proof(Position position, Player mover) const {
    if (const Word code = proofs_[side_of(mover)].find(position); code != 0) {
        return {.outcome = code % 2 == 1 ? Outcome::win : Outcome::loss, .rank = code / 2};
    }
    const Outcome plain = known_(position, mover);
    return {.outcome = plain != Outcome::draw ? plain : probes_.known(position, mover)};
}

void FairSearch::probe(Position position, Player mover, std::int64_t positions) {
    if (positions == 0 || rules_->traits().scoring ||
        !budget_.has_room(static_cast<std::uint64_t>(positions) * bytes_for_a_step)) {
        return;
    }
    reversed_->allow(positions);
    // NOLINTBEGIN(bugprone-empty-catch): each of these only ends the probe
    try {
        budget_.ration(positions * ticks_for_a_step, [&] { probes_.solve(position, mover); });
    } catch (const GaveUp&) {
    } catch (const Obstacle&) {
    } catch (const InputError&) {
    } catch (const LimitError&) {
        budget_.poll();  // unless it was the time that ran out
    }
    // NOLINTEND(bugprone-empty-catch)
}

// Each sweep builds on what the earlier ones proved.
bool FairSearch::seek_proof(Position position, Player mover, std::int64_t steps,
                            std::int64_t probed) {
    using Order = Sweep::Order;
    const std::int64_t share = steps / 4;
    std::vector<Sweep::Opening> openings;
    {
        Sweep sweep(*this, Order::smallest, share);
        if (sweep.run(position, mover)) {
            return true;
        }
        openings = sweep.openings();
        probed = sweep.had_a_choice() ? probed : 0;
    }
    // The plain search starts with the first option, and a probe with the last.
    probed /= openings.size() > 2 ? 2 : 1;
    probe(position, mover, probed);
    for (std::size_t i = 1; i + 1 < openings.size(); ++i) {
        probe(openings[i].position, openings[i].mover, probed / (std::ssize(openings) - 2));
    }
    // The positions after one option may all be smaller than those that the proof needs.
    for (std::size_t i = 0; openings.size() > 1 && i < openings.size(); ++i) {
        Sweep(*this, Order::smallest, share / std::ssize(openings))
            .run(openings[i].position, openings[i].mover);
    }
    return Sweep(*this, Order::nearest, share).run(position, mover) ||
           Sweep(*this, Order::latest, share).run(position, mover);
}

bool FairSearch::seek_finish(Position position, Player mover, std::int64_t steps) {
    rules_->allow(steps / 2, steps);
    return levels_.finish(position, mover).has_value();
}

}  // namespace bouton
