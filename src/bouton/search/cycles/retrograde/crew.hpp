// The threads of a retrograde analysis, each with its own rules.
//
// Only the leader, which is the caller's thread, reports a fault. A task that fails elsewhere is
// run again by the leader in its turn, so the first fault is the same with any number of threads.
#pragma once

#include <deque>
#include <functional>

#include "bouton/game/rules.hpp"
#include "bouton/platform/thread_pool.hpp"

namespace bouton::cycles {

struct Worker {
    Rules& rules;
    Budget& budget;
    bool is_leader;
};

class Crew : public Pinned {
public:
    using Task = std::function<void(std::size_t index, const Worker&)>;

    Crew(Rules& rules, Budget& budget) : leader_{rules, budget, true} {}
    ~Crew();

    const Worker& leader() const { return leader_; }
    std::size_t size() const { return pool_ ? pool_->size() : 1; }
    /// Starts the helpers, if the budget has threads for any and the rules have copies.
    void recruit();

    /// Runs `task` for each index below `count`. It has to bear being cut short and run again.
    /// The leader then calls `collect`, if given, with each index in order, while no task is
    /// running. That stops the work by returning false.
    void run(std::size_t count, const Task& task,
             const std::function<bool(std::size_t index)>& collect = {});

private:
    void share_out(std::size_t first, const Task& task);

    Worker leader_;
    std::atomic<bool> dismissed_ = false;
    std::deque<Budget> budgets_;
    std::vector<std::shared_ptr<Rules>> rules_;
    std::vector<std::uint8_t> is_done_;  // of each task of a round
    std::unique_ptr<ThreadPool> pool_;
};

}  // namespace bouton::cycles
