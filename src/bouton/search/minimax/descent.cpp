#include "bouton/search/minimax/descent.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"

namespace bouton {

void Descent::begin(Node root) {
    depth_ = 0;
    stack_base_ = stack_pointer();
    unwinding_ = false;
    path_.clear();
    waiting_.assign(1, root);
    if (on_line_.size() > 0) {
        on_line_ = CodeTable(budget_);
    }
}

void Descent::postpone_path() {
    std::ranges::reverse(path_);
    on_line_.set(path_.front(), 1);
    for (const Node node : path_) {
        on_line_.prefetch(node);
    }
    for (std::size_t i = 1; i < path_.size(); ++i) {
        if (on_line_.find(path_[i]) != 0) {
            throw Cycle{path_[i]};
        }
        if (i % spacing == spacing - 1) {
            waiting_.push_back(path_[i]);
            on_line_.set(path_[i], 1);
        }
    }
    path_.clear();
    unwinding_ = false;
    // Every node on the line is going to take at least a byte of the table.
    if (const std::uint64_t length = waiting_.size() * spacing;
        waiting_.size() % 4096 < deepest_ / spacing) {
        budget_.require_memory(length + budget_.memory_used(),
                               "a line of play with no end after " + counted(length, "move"));
    }
}

}  // namespace bouton
