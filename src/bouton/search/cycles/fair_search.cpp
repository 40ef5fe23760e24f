#include "bouton/search/cycles/fair_search.hpp"

#include <algorithm>
#include <vector>

#include "bouton/base/error.hpp"

namespace bouton {

namespace {

constexpr std::int64_t ticks_for_a_step = 64;
constexpr std::int64_t least_ticks = 1 << 16;
constexpr std::size_t most_openings = 16;

/// A list of moves that has no end must leave steps for the others.
std::int64_t fair_share_of(std::int64_t steps) { return 4 * isqrt(steps).small(); }

}  // namespace

Bulk RationedRules::bulk_of(Key position) {
    const Bulk bulk = Bulk::of(arena_.literal_of(position));
    steps_ -= bulk.cost();
    return bulk;
}

bool RationedRules::list(Key position, Player mover) {
    listed_.clear();
    if (!has_steps()) {
        return false;
    }
    budget_.tick();
    const std::int64_t cost = bulk_of(position).cost();
    const std::int64_t most = std::min(steps_, std::max(most_for_a_position_, 8 * cost));
    bool is_whole = true;
    const auto keep = [&](const Move& move) {
        is_whole = std::ssize(listed_) * cost < most;
        listed_.push_back(
            {.next = move.ending ? 0 : move.parts[0], .ending = move.ending, .again = move.again});
        return is_whole;
    };
    try {
        if (!budget_.ration(least_ticks + most * ticks_for_a_step, [&] {
                arena_.moves(position, mover, keep);
                stuck_ = listed_.empty() ? arena_.stuck(position, mover) : Score();
            })) {
            steps_ -= most;
            return false;
        }
    } catch (const InputError&) {
        is_whole = false;
    } catch (const LimitError&) {
        budget_.poll();  // unless it was the time that ran out
        is_whole = false;
    }
    steps_ -= std::ssize(listed_) * cost;
    return is_whole;
}

class FairSearch::Sweep {
public:
    /// Which of the waiting positions is expanded next.
    enum class Order : std::uint8_t { nearest, smallest, latest };

    Sweep(FairSearch& search, Order order, std::int64_t steps)
        : search_(search),
          order_(order),
          numbers_(search.budget_),
          vertices_(1, &search.budget_),
          arrivals_(1, &search.budget_),
          waiting_(&search.budget_),
          decided_(&search.budget_) {
        search.rules_.allow(steps, order == Order::nearest ? fair_share_of(steps) : steps / 2);
    }

    /// Returns whether it proved a result for the root.
    bool run(Node root) {
        if (search_.proofs_.find(root) != 0) {
            return true;
        }
        const Index start = add(root, Outcome::draw);
        wait(start, none);
        while (!waiting_.empty() && search_.rules_.has_steps() && is_open(start)) {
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
    std::vector<Node> openings() const {
        std::vector<Node> nodes;
        for (Index vertex = 2; vertex < end_of_options_ && nodes.size() < most_openings; ++vertex) {
            if (is_open(vertex)) {
                nodes.push_back(vertices_[vertex].node);
            }
        }
        return nodes;
    }

    bool had_a_choice() const { return had_a_choice_; }

private:
    using Index = std::uint32_t;
    static constexpr Index none = 0;

    struct Vertex {
        Node node = 0;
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

    Index add(Node node, Outcome known) {
        numbers_.set(node, vertices_.size());
        vertices_.push_back({.node = node, .outcome = known});
        return static_cast<Index>(vertices_.size() - 1);
    }

    Index vertex_of(Node node) {
        const std::uint64_t number = numbers_.find(node);
        return number != 0 ? static_cast<Index>(number) : add(node, search_.proof_of(node).outcome);
    }

    /// A vertex waits once for each move to it, since any one parent may be decided without it.
    void wait(Index vertex, Index parent) {
        const std::uint64_t count = arrivals_.size();
        waiting_.push_back(
            {.turn = order_ == Order::smallest
                         ? search_.rules_.bulk_of(search_.coding_.position(vertices_[vertex].node))
                         : Bulk{.bits = order_ == Order::nearest ? count : ~count},
             .vertex = vertex,
             .parent = parent});
        std::ranges::push_heap(waiting_, std::greater(), &Waiting::turn);
    }

    void expand(Index vertex) {
        search_.budget_.count_positions();
        vertices_[vertex].is_expanded = true;
        const Key position = search_.coding_.position(vertices_[vertex].node);
        const Player mover = search_.coding_.mover(vertices_[vertex].node);
        Outcome best = Outcome::loss;
        bool any = false;
        EveryMove visit([&](const Move& move) {
            search_.budget_.tick();
            any = true;
            const Outcome worth = move.ending ? *move.ending : follow(vertex, mover, move);
            vertices_[vertex].unrefuted += worth == Outcome::draw ? 1 : 0;
            best = std::max(best, worth);
            return best != Outcome::win;
        });
        if (!search_.rules_.moves(position, mover, visit)) {
            ++vertices_[vertex].unrefuted;  // for those that it did not list
            best = std::max(best, Outcome::draw);
        } else if (!any) {
            const Score result = search_.rules_.result(position, mover);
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
        const Index to =
            vertex_of(search_.coding_.node(move.parts[0], move.again ? mover : opponent(mover)));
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
        search_.proofs_.set(vertices_[vertex].node,
                            2 * ++search_.ranks_ + (outcome == Outcome::win ? 1 : 0));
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
    CodeTable numbers_;
    BudgetVector<Vertex> vertices_;  // the root is 1, and its options come next
    BudgetVector<Arrival> arrivals_;
    BudgetVector<Waiting> waiting_;  // a heap
    BudgetVector<Index> decided_;    // and not yet passed back
    Index end_of_options_ = none;
    bool had_a_choice_ = false;
};

FairSearch::FairSearch(Arena arena, Budget& budget)
    : budget_(budget),
      rules_(std::move(arena), budget),
      coding_(rules_.traits()),
      proofs_(budget),
      contrary_(rules_.arena(), budget),
      levels_(rules_, budget, unposted_) {}

FairSearch::Proof FairSearch::proof_of(Node node) const {
    if (const std::uint64_t code = proofs_.find(node); code != 0) {
        return {.outcome = code % 2 == 1 ? Outcome::win : Outcome::loss, .rank = code / 2};
    }
    const Outcome plain = rules_.arena().known(coding_.position(node), coding_.mover(node));
    return {.outcome = plain != Outcome::draw
                           ? plain
                           : contrary_.known(coding_.position(node), coding_.mover(node))};
}

// Each sweep builds on what the earlier ones proved.
bool FairSearch::seek_proof(Key position, Player mover, std::int64_t steps, std::int64_t probed) {
    using Order = Sweep::Order;
    const Node root = coding_.node(position, mover);
    const std::int64_t share = steps / 4;
    std::vector<Node> openings;
    {
        Sweep sweep(*this, Order::smallest, share);
        if (sweep.run(root)) {
            return true;
        }
        openings = sweep.openings();
        probed = sweep.had_a_choice() ? probed : 0;
    }
    // The plain search starts with the first option, and the contrary one with the last.
    probed /= openings.size() > 2 ? 2 : 1;
    contrary_.probe(position, mover, probed);
    for (std::size_t i = 1; i + 1 < openings.size(); ++i) {
        contrary_.probe(coding_.position(openings[i]), coding_.mover(openings[i]),
                        probed / (std::ssize(openings) - 2));
    }
    // The positions after one option may all be smaller than those that the proof needs.
    for (const Node opening : openings.size() > 1 ? std::span(openings) : std::span<Node>()) {
        Sweep(*this, Order::smallest, share / std::ssize(openings)).run(opening);
    }
    return Sweep(*this, Order::nearest, share).run(root) ||
           Sweep(*this, Order::latest, share).run(root);
}

bool FairSearch::seek_finish(Key position, Player mover, std::int64_t steps) {
    rules_.allow(steps / 2, steps);
    levels_.solve_from(position, mover);
    return finish(position, mover).has_value();
}

}  // namespace bouton
