#include "bouton/search/cycles/long_line.hpp"

#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

constexpr Word is_waiting = 1;
constexpr Word has_waited = 2;
constexpr std::uint64_t least_forgotten = 1024;

}  // namespace

PositionTable& LongLine::states(Player mover) {
    std::optional<PositionTable>& table = states_[static_cast<std::size_t>(mover)];
    return table ? *table : table.emplace(budget_);
}

void LongLine::begin(Position root, Player mover) {
    depth_ = postponed_ = longest_ = finished_ = 0;
    stack_base_ = stack_pointer();
    is_unwinding_ = false;
    path_.clear();
    waiting_.clear();
    push(waiting_, root, mover);
    states_[0].reset();
    states_[1].reset();
}

void LongLine::finish_last() {
    const auto [position, mover] = last_of(waiting_);
    if (postponed_ > 0) {
        states(mover).store(position, has_waited);
        --postponed_;
    }
    waiting_.resize(waiting_.size() - position.size() - 1);
    if (++finished_ > least_forgotten + 2 * postponed_) {
        forget_finished();
    }
}

/// Or they would pile up, in the room that the search's own table has left.
void LongLine::forget_finished() {
    finished_ = 0;
    states_[0].reset();
    states_[1].reset();
    for (std::span<const Word> rest = waiting_; !rest.empty();) {
        const auto [position, mover] = last_of(rest);
        states(mover).store(position, is_waiting);
        rest = rest.first(rest.size() - position.size() - 1);
    }
}

void LongLine::postpone_path() {
    std::span<const Word> rest = path_;
    for (; !rest.empty(); rest = rest.first(rest.size() - rest.back() / 2 - 1)) {
        states(last_of(rest).second).prefetch(last_of(rest).first);
    }
    rest = path_;
    for (std::size_t i = 0; !rest.empty(); ++i) {
        const auto [position, mover] = last_of(rest);
        rest = rest.first(rest.size() - position.size() - 1);
        if (i > 0 && (position.size() == 1 ? states(mover).find(position[0])
                                           : states(mover).find(position)) == is_waiting) {
            throw Obstacle(Obstacle::Kind::cycle, rules_, position);
        }
        if (i == 0 || i % spacing == spacing - 1) {
            states(mover).store(position, is_waiting);
        }
        if (i % spacing == spacing - 1) {
            push(waiting_, position, mover);
            ++postponed_;
        }
    }
    path_.clear();
    is_unwinding_ = false;
    longest_ = std::max(longest_, postponed_ * spacing);
    // The list is about to double, and a refusal should say why it is so long.
    if (const std::uint64_t length = postponed_ * spacing; postponed_ % 4096 < deepest_ / spacing) {
        budget_.require_memory(16 * waiting_.size() + budget_.memory_used(),
                               tr("a line of play with no end after {}", counted(length, "move")));
    }
}

}  // namespace bouton
