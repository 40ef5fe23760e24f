// The one source of threads for solving. They share out rounds of tasks.
//
// A round may last only microseconds, so an idle helper spins for a while before it sleeps. A round
// never waits for a helper that has not begun a task.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <thread>
#include <vector>

#include "bouton/base/pinned.hpp"

namespace bouton {

class ThreadPool : public Pinned {
public:
    /// No two tasks run at once with the same `worker`, which is below size().
    using Task = std::function<void(std::size_t index, std::size_t worker)>;

    /// `threads` counts the caller's. There may be fewer, if the system refuses them.
    explicit ThreadPool(unsigned threads);
    ~ThreadPool();

    std::size_t size() const { return helpers_.size() + 1; }

    /// Runs `task` once for each index below `count`, and returns when all are done.
    /// Requires count < 2^31, and a task that does not throw.
    void run(std::size_t count, const Task& task);
    /// Leaves the tasks to the helpers, and returns at once. `task` has to outlive the pool, whose
    /// destructor waits for those that have begun and drops the rest.
    void start(std::size_t count, const Task& task);

private:
    static constexpr std::int32_t dismissed = -1;

    /// Returns false if none was left.
    bool take_a_task(std::size_t worker);
    void help(std::size_t worker);

    const Task* task_ = nullptr;
    std::size_t count_ = 0;
    alignas(64) std::atomic<std::int32_t> untaken_ = 0;
    alignas(64) std::atomic<std::size_t> done_ = 0;
    std::vector<std::thread> helpers_;
};

}  // namespace bouton
