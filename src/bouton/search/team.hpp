// The threads of one search, and their turns at what only one may use: the budget and the forms.
//
// Every thread starts at the root, and they drift apart by putting off the moves that another is
// busy with (Weill's ABDADA). Only the caller's thread gives the answer. The others fill the table.
#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <mutex>
#include <thread>

#include "bouton/base/budget.hpp"
#include "bouton/search/sums/part.hpp"

namespace bouton::parts {

/// As a memory resource it charges the budget from any thread, but not during a Turn.
class Team final : public std::pmr::memory_resource {
public:
    Team(Budget& budget, Trust trust) : budget_(budget), trust_(trust) {}

    bool trusts() const { return trust_ == Trust::full; }
    void check_depth(std::size_t depth) const {
        if (depth > deepest_without_trust && !trusts()) {
            throw TooDeep();
        }
    }

    /// Requires a Turn.
    Budget& budget() const { return budget_; }

    /// A thread that has or awaits a turn holds no place in any table.
    class Turn {
    public:
        explicit Turn(Team& team);
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn();

    private:
        Team& team_;
    };

    /// Runs `work` while every other thread awaits a turn. Requires a Turn.
    void alone(const std::function<void()>& work);
    /// Then a thread has to take a turn soon.
    bool is_calling() const { return calling_.load(std::memory_order_relaxed); }

    /// Each helper runs `work` with its number, from 1. One that throws just leaves.
    void recruit(std::size_t helpers, const std::function<void(std::size_t)>& work);
    /// Requires helpers that return soon after is_dismissed().
    void dismiss();
    bool has_helpers() const { return has_helpers_; }
    bool is_dismissed() const { return dismissed_.load(std::memory_order_relaxed); }

    /// These go by a hash alone, since they only order the moves.
    bool is_busy(std::uint64_t hash) const {
        return busy_[hash % busy_.size()].load(std::memory_order_relaxed) == hash;
    }
    void set_busy(std::uint64_t hash, bool busy) {
        busy_[hash % busy_.size()].store(busy ? hash : 0, std::memory_order_relaxed);
    }

private:
    static constexpr std::size_t deepest_without_trust = 400;

    void* do_allocate(std::size_t bytes, std::size_t alignment) override;
    void do_deallocate(void* pointer, std::size_t bytes, std::size_t alignment) override;
    bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }

    Budget& budget_;
    Trust trust_;
    bool has_helpers_ = false;
    std::atomic<bool> calling_ = false;
    std::atomic<bool> dismissed_ = false;
    std::vector<std::jthread> helpers_;
    alignas(64) std::mutex mutex_;
    std::atomic<int> at_large_ = 1;  // the threads that neither have nor await a turn
    alignas(64) std::array<std::atomic<std::uint64_t>, 2048> busy_{};
};

}  // namespace bouton::parts
