// Shares the guesser's loops out among the threads. Each task writes only its own result, and the
// caller reads those in order, so a guess never depends on the number of threads.
#pragma once

#include <functional>

#include "bouton/base/budget.hpp"
#include "bouton/platform/thread_pool.hpp"

namespace bouton::guessing {

class Crew : public Pinned {
public:
    explicit Crew(Budget& budget) : budget_(budget), pool_(budget.threads()) {}

    Budget& budget() const { return budget_; }

    /// Runs `task` for each index below `count`. It polls the budget between tasks, which must not
    /// do so themselves, and throws what that or a task throws.
    void for_each(std::size_t count, const std::function<void(std::size_t)>& task);
    /// The same for tasks that are too short to be handed out one at a time.
    void for_each_short(std::size_t count, const std::function<void(std::size_t)>& task);

private:
    Budget& budget_;
    ThreadPool pool_;
};

}  // namespace bouton::guessing
