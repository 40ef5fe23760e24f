// Decision diagrams with numbers at their leaves. One is the transitions of a state: it reads the
// bits of a letter, one for each track, and gives the next state.
//
// Invariant: a node comes after its two children, whose tracks are higher, and no two are equal.
#pragma once

#include <cstdint>
#include <vector>

#include "bouton/base/budget.hpp"

namespace bouton::logic::automata {

using Index = std::uint32_t;
constexpr Index no_index = UINT32_MAX;

/// Thrown when the automata have used up their steps, or the memory.
struct Overgrown {};

/// The steps that one question may take. They are the same on every computer.
class Allowance {
public:
    Allowance(Budget& budget, std::int64_t steps) : budget_(budget), steps_(steps) {}

    void step() {
        budget_.tick();
        if (--steps_ < 0) {
            throw Overgrown();
        }
    }
    Budget& budget() const { return budget_; }

private:
    Budget& budget_;
    std::int64_t steps_;
};

struct Node {
    Index track;  ///< no_index in a leaf, whose number is `low`.
    Index low;
    Index high;

    bool is_leaf() const { return track == no_index; }
    friend bool operator==(const Node&, const Node&) = default;
};

/// A hash table from three numbers to one.
class Memo {
public:
    explicit Memo(Allowance& allowance) : allowance_(allowance), slots_(&allowance.budget()) {}

    /// no_index if it is new, and then the caller sets it. It lasts until the next call.
    Index& operator[](const Node& key);

private:
    struct Slot {
        Node key{no_index, no_index, no_index};
        Index value = no_index;
    };

    Slot& slot_for(const Node& key);

    Allowance& allowance_;
    BudgetVector<Slot> slots_;
    std::size_t used_ = 0;
};

class Diagram {
public:
    explicit Diagram(Allowance& allowance) : nodes(&allowance.budget()), known_(allowance) {}

    Index leaf(Index number) { return add({no_index, number, 0}); }
    Index fork(Index track, Index low, Index high) {
        return low == high ? low : add({track, low, high});
    }

    BudgetVector<Node> nodes;

private:
    Index add(const Node& node);

    Memo known_;
};

/// Where a node leads if the track, which is not past its own, has this bit.
inline Index child(const BudgetVector<Node>& nodes, Index node, Index track, bool bit) {
    return nodes[node].track != track ? node : bit ? nodes[node].high : nodes[node].low;
}

}  // namespace bouton::logic::automata
