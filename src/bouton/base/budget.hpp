// The running account of one request against its Limits.
//
// Invariant: every loop whose length the user controls calls tick() or poll(), and everything whose
// size the user controls is charged before it is allocated.
//
// Any thread may charge it. Other threads than the caller's may tick it only while it is shared.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "bouton/base/integer.hpp"
#include "bouton/base/limits.hpp"
#include "bouton/base/pinned.hpp"

namespace bouton {

// What the machine, or the container around this process, has to offer. Each system has its own
// version, in platform/.

/// At least 1.
unsigned usable_cores();

/// What is free, and within the process's own limits, in bytes.
std::uint64_t usable_memory();

/// A container whose memory counts against a Budget: construct it with the budget's address.
template <class T>
using BudgetVector = std::pmr::vector<T>;

class Budget final : public std::pmr::memory_resource {
public:
    using Clock = std::chrono::steady_clock;

    explicit Budget(Limits limits = {});
    /// A helper thread's view of a shared budget: the same memory and limits, and its own count of
    /// steps. Its poll() also throws Interrupted once `dismissed` is set. The work can do without
    /// helpers, so together they get only an eighth of the memory, and never the last of it.
    Budget(Budget& whole, const std::atomic<bool>& dismissed);

    /// Lets other threads poll, until it is called with nothing. They see only the time limit and
    /// the caller's cancel. Each poll, on any thread, starts with `at_poll`.
    void share(std::function<void()> at_poll);

    /// Until it is called with nothing, each poll on the caller's thread calls this, which may
    /// throw.
    void watch(std::function<void()> watcher) { watcher_ = std::move(watcher); }

    /// A search calls rest() now and then where its tables and its rules may be read. That runs
    /// what at_rest() was given, on any thread but those with a view of their own.
    void at_rest(std::function<void()> work) { at_rest_ = std::move(work); }
    void rest() const {
        if (at_rest_) [[unlikely]] {
            at_rest_();
        }
    }

    unsigned threads() const;
    Clock::duration elapsed() const { return Clock::now() - began_; }

    /// The time limit counts from now.
    void restart_clock();
    /// Starts another request's account. The memory in use and its limit stay.
    void renew(Limits limits);

    bool may_read_files() const { return limits_.read_files; }
    const auto& on_warning() const { return limits_.on_warning; }
    /// What reports of progress say about why the work may never finish.
    void set_note(std::string_view note) { note_ = note; }
    /// And about how far it has come.
    void set_standing(std::string_view standing) { standing_ = standing; }

    /// Notes some steps of at most a microsecond or so each, and polls once in a while.
    void tick(std::int64_t steps = 1) {
        // Not one atomic step: a tick that another thread overwrites does no harm.
        const std::int64_t fuel = fuel_.load(std::memory_order_relaxed) - steps;
        fuel_.store(fuel, std::memory_order_relaxed);
        if (fuel < 0) [[unlikely]] {
            poll();
        }
    }

    /// Reports progress. Throws Interrupted, or LimitError when the time is up.
    void poll();

    /// poll() for a task of known size that started at `since`. It gives up early, saying how long
    /// the task would take, once the pace leaves no hope of finishing in time.
    void advance(std::uint64_t done, std::uint64_t total, Clock::time_point since);

    void count_positions(std::uint64_t count = 1) { whole_.positions_ += count; }
    std::uint64_t positions() const { return whole_.positions_; }

    /// Throws LimitError if `bytes` more would not fit.
    void charge(std::uint64_t bytes);
    void release(std::uint64_t bytes) noexcept {
        whole_.used_ -= bytes;
        if (dismissed_ != nullptr) {
            whole_.used_by_helpers_ -= bytes;
        }
    }
    bool has_room(std::uint64_t bytes);
    std::uint64_t memory_used() const { return whole_.used_; }
    std::uint64_t peak_memory() const { return whole_.peak_; }

    /// Throws the LimitError for a `cause` such as "the work needs more than 2 GiB of memory".
    [[noreturn]] void refuse_memory(std::string_view cause);

    /// These refuse, before it starts, a `task` that is certain to need more than there is.
    void require_memory(const Integer& bytes, std::string_view task);
    void require_moves(const Integer& moves, std::string_view task) const;

    /// Runs work that the answer can do without, and abandons it after `allowance`.
    /// Returns whether it finished.
    template <class Work>
    bool attempt(Clock::duration allowance, Work work) {
        const Attempt scope(*this, allowance);
        try {
            work();
        } catch (const Abandoned&) {
            return false;
        }
        return true;
    }

    /// Runs work that can be taken up again later, for about that many steps. Returns whether it
    /// finished. It may run within an attempt(), or within another ration, which then waits.
    bool ration(std::int64_t steps, const std::function<void()>& work);

private:
    struct Abandoned {};
    struct Spent {};

    class Attempt : public Pinned {
    public:
        Attempt(Budget& budget, Clock::duration allowance) : budget_(budget) {
            budget_.abandon_at_ = Clock::now() + allowance;
        }
        ~Attempt() { budget_.abandon_at_.reset(); }

    private:
        Budget& budget_;
    };

    void check_limits(Clock::time_point now) const;
    std::uint64_t memory_limit();
    [[noreturn]] void refuse_time(std::string_view need) const;

    void* do_allocate(std::size_t bytes, std::size_t alignment) override;
    void do_deallocate(void* pointer, std::size_t bytes, std::size_t alignment) override;
    bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }

    Budget& whole_ = *this;
    const std::atomic<bool>* dismissed_ = nullptr;
    std::function<void()> at_poll_;
    std::thread::id caller_;                       // while it is shared
    std::atomic<std::uint64_t> memory_limit_ = 0;  // until the machine has to be asked
    alignas(64) std::atomic<std::int64_t> fuel_ = 0;
    alignas(64) std::atomic<std::uint64_t> positions_ = 0;
    std::atomic<std::uint64_t> used_ = 0;
    std::atomic<std::uint64_t> used_by_helpers_ = 0;
    std::atomic<std::uint64_t> peak_ = 0;
    std::function<void()> watcher_;
    std::function<void()> at_rest_;
    std::string note_;
    std::string standing_;
    Limits limits_;
    Clock::time_point began_ = Clock::now();
    Clock::time_point next_report_;
    std::optional<Clock::time_point> abandon_at_;
    std::optional<std::int64_t> ration_;
    std::optional<unsigned> percent_;
};

/// Memory that counts against a Budget although it is allocated elsewhere, as that of an answer is.
/// It gives back all that it holds when it is destroyed.
class Charge {
public:
    explicit Charge(Budget& budget) : budget_(budget) {}
    Charge(Charge&& other) noexcept
        : budget_(other.budget_), bytes_(std::exchange(other.bytes_, 0)) {}
    ~Charge() { budget_.release(bytes_); }

    /// Throws LimitError.
    void add(std::uint64_t bytes) {
        budget_.charge(bytes);
        bytes_ += bytes;
    }
    /// Requires that it holds so many.
    void remove(std::uint64_t bytes) {
        budget_.release(bytes);
        bytes_ -= bytes;
    }
    void clear() { remove(bytes_); }

private:
    Budget& budget_;
    std::uint64_t bytes_ = 0;
};

}  // namespace bouton
