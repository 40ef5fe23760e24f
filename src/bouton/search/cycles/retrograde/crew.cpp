#include "bouton/search/cycles/retrograde/crew.hpp"

#include <algorithm>

#include "bouton/base/error.hpp"

namespace bouton::cycles {

Crew::~Crew() {
    if (pool_) {
        pool_.reset();
        leader_.budget.share({});
    }
}

void Crew::recruit() {
    if (pool_) {
        return;
    }
    for (const unsigned threads = leader_.budget.threads(); rules_.size() + 1 < threads;) {
        std::shared_ptr<Rules> rules =
            leader_.rules.for_thread(budgets_.emplace_back(leader_.budget, dismissed_));
        if (!rules) {
            budgets_.pop_back();
            break;
        }
        rules_.push_back(std::move(rules));
    }
    if (!rules_.empty()) {
        pool_ = std::make_unique<ThreadPool>(rules_.size() + 1);
        leader_.budget.share([] {});
    }
}

void Crew::share_out(std::size_t first, const Task& task) {
    std::exception_ptr failure;
    std::atomic<bool> has_failed = false;
    pool_->run(is_done_.size(), [&](std::size_t index, std::size_t worker) {
        try {
            if (!has_failed) {
                task(first + index, worker == 0
                                        ? leader_
                                        : Worker{*rules_[worker - 1], budgets_[worker - 1], false});
                is_done_[index] = 1;
            }
        } catch (const InputError&) {
            has_failed = true;
        } catch (...) {
            has_failed = true;
            if (worker == 0) {
                failure = std::current_exception();
                dismissed_ = true;
            }
        }
    });
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void Crew::run(std::size_t count, const Task& task,
               const std::function<bool(std::size_t)>& collect) {
    constexpr std::size_t tasks_of_a_thread = 64;  // in a round
    for (std::size_t first = 0; first < count; first += is_done_.size()) {
        is_done_.assign(std::min(count - first, tasks_of_a_thread * size()), 0);
        if (pool_ && is_done_.size() > 1) {
            share_out(first, task);
        }
        for (std::size_t i = 0; i < is_done_.size(); ++i) {
            if (is_done_[i] == 0) {
                task(first + i, leader_);
            }
            if (collect && !collect(first + i)) {
                return;
            }
        }
    }
}

}  // namespace bouton::cycles
