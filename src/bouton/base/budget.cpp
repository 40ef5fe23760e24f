#include "bouton/base/budget.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bouton/base/error.hpp"
#include "bouton/base/resources.hpp"
#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

using namespace std::chrono_literals;
using std::chrono::duration_cast;
using std::chrono::milliseconds;

constexpr std::int64_t steps_between_polls = 8192;
constexpr std::uint64_t memory_on_any_machine = 8 << 20;
constexpr std::int64_t most_moves_a_millisecond = 10'000'000;  // more than any core tries

}  // namespace

Budget::Budget(Limits limits)
    : trusted_(limits.max_memory.value_or(memory_on_any_machine)),
      memory_limit_(limits.max_memory),
      limits_(std::move(limits)) {
    restart_clock();
}

unsigned Budget::threads() const { return limits_.threads != 0 ? limits_.threads : usable_cores(); }

void Budget::restart_clock() {
    began_ = Clock::now();
    next_report_ = began_ + 400ms;
}

void Budget::renew(Limits limits) {
    limits_ = std::move(limits);
    positions_ = 0;
    percent_.reset();
    restart_clock();
}

void Budget::poll() {
    const std::int64_t steps = steps_between_polls - std::exchange(fuel_, steps_between_polls);
    if (limits_.cancel != nullptr && limits_.cancel->load(std::memory_order_relaxed)) {
        throw Interrupted();
    }
    const Clock::time_point now = Clock::now();
    const auto spent = duration_cast<milliseconds>(now - began_);
    if (limits_.max_time && spent >= *limits_.max_time) {
        throw LimitError(fmt::format("the time limit of {} was reached. Raise it with --max-time.",
                                     describe_time(limits_.max_time->count())));
    }
    if (abandon_at_ && now >= *abandon_at_) {
        throw Abandoned();
    }
    if (ration_) {
        *ration_ -= steps;
        if (*ration_ < 0) {
            throw Spent();
        }
    }
    if (limits_.on_progress && now >= next_report_) {
        next_report_ = now + 100ms;
        limits_.on_progress(
            {.elapsed = spent, .positions = positions_, .memory = used_, .percent = percent_});
    }
}

bool Budget::ration(std::int64_t steps, const std::function<void()>& work) {
    struct End {
        std::optional<std::int64_t>& ration;
        std::optional<std::int64_t> outer;
        ~End() { ration = outer; }
    } const end{ration_, std::exchange(ration_, steps)};
    try {
        work();
    } catch (const Spent&) {
        return false;
    }
    return true;
}

void Budget::advance(std::uint64_t done, std::uint64_t total, Clock::time_point since) {
    percent_.reset();
    if (done < total) {
        percent_ = static_cast<unsigned>(Int128{done} * 100 / total);
    }
    const auto spent = duration_cast<milliseconds>(Clock::now() - since);
    if (limits_.max_time && spent >= 100ms && done > 0) {
        // A wide margin, since a wrong refusal is worse than a late one.
        const Integer expected = Integer(spent.count()) * total / done;
        if (expected > Integer(limits_.max_time->count()) * 5) {
            refuse_time("at this pace the search would need about " +
                        describe_time(expected / 100 * 100));
        }
    }
    poll();
}

void Budget::require_memory(const Integer& bytes, std::string_view task) {
    if (bytes > trusted_ && bytes > memory_limit()) {
        throw LimitError(fmt::format("{} would need at least {} of memory, and {}", task,
                                     describe_bytes(bytes), describe_memory_limit()));
    }
}

void Budget::require_moves(const Integer& moves, std::string_view task) const {
    const Integer least = moves / most_moves_a_millisecond;
    if (limits_.max_time && least > limits_.max_time->count()) {
        refuse_time(fmt::format("{} would try {} moves, which needs at least {}", task,
                                moves.to_string(), describe_time(least)));
    }
}

void Budget::refuse_time(std::string_view need) const {
    throw LimitError(fmt::format("{}, and the time limit is {}. Raise it with --max-time.", need,
                                 describe_time(limits_.max_time.value_or(0ms).count())));
}

void Budget::check_charge(std::uint64_t bytes) {
    trusted_ = std::max(used_, memory_limit());
    if (bytes > trusted_ - used_) {
        throw LimitError(fmt::format("the work needs more than {} of memory, and {}",
                                     describe_bytes(Integer(used_) + bytes - 1),
                                     describe_memory_limit()));
    }
}

std::uint64_t Budget::memory_limit() {
    if (!memory_limit_) {
        memory_limit_ = usable_memory() / 4 * 3;
    }
    return *memory_limit_;
}

std::string Budget::describe_memory_limit() {
    return fmt::format("the memory limit is {}{}. Raise it with --max-memory.",
                       describe_bytes(memory_limit()),
                       limits_.max_memory ? "" : " (three quarters of what is free)");
}

void* Budget::do_allocate(std::size_t bytes, std::size_t alignment) {
    charge(bytes);
    try {
        return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    } catch (...) {
        release(bytes);
        throw;
    }
}

void Budget::do_deallocate(void* pointer, std::size_t bytes, std::size_t alignment) {
    std::pmr::new_delete_resource()->deallocate(pointer, bytes, alignment);
    release(bytes);
}

}  // namespace bouton
