// The threads of one search, and their turns at what only one may use at a time.
//
// Every thread starts at the root, and they drift apart by putting off the moves that another is
// busy with (Weill's ABDADA). Only the leader, which is the caller's thread, gives the answer. The
// helpers fill the table.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>

#include "bouton/base/budget.hpp"
#include "bouton/platform/thread_pool.hpp"

namespace bouton {

class ThreadTeam {
public:
    /// Runs on the leader, and gives the work of one helper; or nothing, if none can help yet.
    using Recruit = std::function<std::function<void()>(Budget& its_budget, std::size_t number)>;

    explicit ThreadTeam(Budget& budget) : budget_(budget) {}

    /// A thread that has or awaits a turn is reading no table. It may take another within it.
    class Turn {
    public:
        explicit Turn(ThreadTeam& team);
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn();

    private:
        ThreadTeam* team_ = nullptr;  // null if there was nobody to wait for
    };

    /// Runs `work` while every other thread awaits a turn. They come to that when they poll.
    void alone(const std::function<void()>& work);
    bool is_calling() const { return calling_.load(std::memory_order_relaxed); }

    /// Starts the helpers, if the budget has threads for any. One that throws just leaves.
    void recruit(const Recruit& recruit);
    /// Returns when they have all left.
    void dismiss();
    bool has_helpers() const { return has_helpers_; }

    /// These go by a hash alone, since they only order the moves. They require helpers.
    bool is_busy(std::uint64_t hash) const {
        return busy_[hash % busy_slots].load(std::memory_order_relaxed) == hash;
    }
    void set_busy(std::uint64_t hash, bool busy) {
        busy_[hash % busy_slots].store(busy ? hash : 0, std::memory_order_relaxed);
    }

private:
    static constexpr std::size_t busy_slots = 2048;

    Budget& budget_;
    bool has_helpers_ = false;
    std::atomic<bool> calling_ = false;
    std::atomic<bool> dismissed_ = false;
    std::vector<std::atomic<std::uint64_t>> busy_;
    std::vector<std::unique_ptr<Budget>> budgets_;
    std::vector<std::function<void()>> works_;
    ThreadPool::Task task_;
    std::unique_ptr<ThreadPool> pool_;
    alignas(64) std::mutex mutex_;
    std::atomic<std::thread::id> holder_;
    std::atomic<int> at_large_ = 1;  // the threads that neither have nor await a turn
};

}  // namespace bouton
