// Lets a plainly recursive search go to any depth on a small, fixed amount of stack.
//
// A search that gets some hundreds of calls deep gives up for now, and unwinds. Some of the nodes
// on its path are put on a waiting list, and solved first, deepest first, each from an empty stack.
// What was finished stays in the table, so each unwinding is paid for by the new nodes that caused
// it, and a chain costs two expansions a node.
//
// The waiting nodes all lie on one line of play. So a path that meets one of them has found a
// cycle, and every cycle that the search would follow for ever is found in that way.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "bouton/base/budget.hpp"
#include "bouton/search/tables/code_table.hpp"
#include "bouton/search/node.hpp"

namespace bouton {

/// Thrown by a search that needs finite play. `node` can be reached from itself.
struct Cycle {
    Node node;
};

class Descent {
public:
    explicit Descent(Budget& budget) : budget_(budget), waiting_(&budget), on_line_(budget) {}

    /// Calls `solve` until it has finished `root`. `solve` stores an exact result for its node,
    /// unless it is unwound. Not re-entrant.
    template <class Solve>
    void run(Node root, Solve solve) {
        begin(root);
        while (!waiting_.empty()) {
            solve(waiting_.back());
            if (unwinding_) {
                postpone_path();
            } else {
                waiting_.pop_back();
            }
        }
    }

    /// Call it before expanding a node. If it returns false, return at once.
    bool enter() {
        unwinding_ = depth_ >= usual_depth && is_too_deep();
        depth_ += unwinding_ ? 0 : 1;
        return !unwinding_;
    }

    /// Call it after expanding a node. If it returns false the result is incomplete: drop it.
    bool leave(Node node) {
        --depth_;
        if (unwinding_) [[unlikely]] {
            path_.push_back(node);
        }
        return !unwinding_;
    }

    /// Lets it go as deep as this, within bounds, for a search whose nodes are costly to repeat.
    void deepen(std::size_t depth) { deepest_ = std::clamp(depth, deepest_, greatest_depth); }

    bool unwinding() const { return unwinding_; }
    /// From 1 for the node that run() is solving.
    std::size_t depth() const { return depth_; }
    /// About how many moves lie between the root and the node that was entered last.
    std::uint64_t length() const { return (waiting_.size() - 1) * spacing + depth_ - 1; }

private:
    static constexpr std::size_t spacing = 64;  // one node in so many of a path waits
    static constexpr std::size_t usual_depth = 256;
    static constexpr std::size_t greatest_depth = 4096;
    static constexpr std::uintptr_t most_stack = 2 << 20;

    static std::uintptr_t stack_pointer() {
        return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    }
    bool is_too_deep() const {
        return depth_ >= deepest_ || stack_base_ - stack_pointer() > most_stack;
    }
    void begin(Node root);
    void postpone_path();

    Budget& budget_;
    std::size_t depth_ = 0;
    std::size_t deepest_ = usual_depth;
    std::uintptr_t stack_base_ = 0;
    bool unwinding_ = false;
    std::vector<Node> path_;  // deepest first
    BudgetVector<Node> waiting_;
    CodeTable on_line_;  // the nodes that wait, and those that did and are solved
};

}  // namespace bouton
