#include "bouton/base/budget.hpp"

#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

using namespace std::chrono_literals;
using std::chrono::duration_cast;
using std::chrono::milliseconds;

constexpr std::int64_t steps_between_polls = 8192;
constexpr std::uint64_t memory_on_any_machine = 8 << 20;
constexpr std::uint64_t kept_from_helpers = 128 << 10;
constexpr std::int64_t most_moves_a_millisecond = 10'000'000;  // more than any core tries

}  // namespace

Budget::Budget(Limits limits) : limits_(std::move(limits)) { restart_clock(); }

Budget::Budget(Budget& whole, const std::atomic<bool>& dismissed)
    : whole_(whole), dismissed_(&dismissed), limits_{.threads = 1, .read_files = false} {}

void Budget::share(std::function<void()> at_poll) {
    at_poll_ = std::move(at_poll);
    caller_ = std::this_thread::get_id();
}

unsigned Budget::threads() const { return limits_.threads != 0 ? limits_.threads : usable_cores(); }

void Budget::restart_clock() {
    began_ = Clock::now();
    next_report_ = began_ + 400ms;
}

void Budget::renew(Limits limits) {
    limits.max_memory = limits_.max_memory;
    limits_ = std::move(limits);
    positions_ = 0;
    percent_.reset();
    restart_clock();
}

void Budget::check_limits(Clock::time_point now) const {
    if (limits_.cancel != nullptr && limits_.cancel->load(std::memory_order_relaxed)) {
        throw Interrupted();
    }
    if (limits_.max_time && duration_cast<milliseconds>(now - began_) >= *limits_.max_time) {
        throw LimitError(tr("the time limit of {} was reached. Raise it with --max-time.",
                            describe_time(limits_.max_time->count())));
    }
    if (abandon_at_ && now >= *abandon_at_) {
        throw Abandoned();
    }
}

void Budget::poll() {
    const std::int64_t steps = steps_between_polls - fuel_.exchange(steps_between_polls);
    if (dismissed_ != nullptr && *dismissed_) {
        throw Interrupted();
    }
    if (whole_.at_poll_) {
        whole_.at_poll_();
    }
    const Clock::time_point now = Clock::now();
    whole_.check_limits(now);
    if (dismissed_ != nullptr || (at_poll_ && caller_ != std::this_thread::get_id())) {
        return;
    }
    if (watcher_) {
        watcher_();
    }
    if (ration_) {
        *ration_ -= steps;
        if (*ration_ < 0) {
            throw Spent();
        }
    }
    if (limits_.on_progress && now >= next_report_) {
        next_report_ = now + 100ms;
        limits_.on_progress({.elapsed = duration_cast<milliseconds>(now - began_),
                             .positions = positions_,
                             .memory = used_,
                             .percent = percent_,
                             .note = note_,
                             .standing = standing_});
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
            refuse_time(tr("at this pace the search would need about {}",
                           describe_time(expected / 100 * 100)));
        }
    }
    poll();
}

void Budget::require_memory(const Integer& bytes, std::string_view task) {
    if (bytes > whole_.limits_.max_memory.value_or(memory_on_any_machine) &&
        bytes > memory_limit()) {
        refuse_memory(tr("{} would need at least {} of memory", task, describe_bytes(bytes)));
    }
}

void Budget::require_moves(const Integer& moves, std::string_view task) const {
    const Integer least = moves / most_moves_a_millisecond;
    if (limits_.max_time && least > limits_.max_time->count()) {
        refuse_time(tr("{} would try {} moves, which needs at least {}", task, moves,
                       describe_time(least)));
    }
}

void Budget::refuse_time(std::string_view need) const {
    throw LimitError(tr("{}, and the time limit is {}. Raise it with --max-time.", need,
                        describe_time(limits_.max_time.value_or(0ms).count())));
}

bool Budget::has_room(std::uint64_t bytes) {
    const auto fits = [&, used = memory_used()](std::uint64_t limit) {
        if (used > limit || bytes > limit - used) {
            return false;
        }
        return dismissed_ == nullptr || (whole_.used_by_helpers_ + bytes <= limit / 8 &&
                                         limit - used - bytes >= used / 32 + kept_from_helpers);
    };
    return fits(whole_.limits_.max_memory.value_or(memory_on_any_machine)) || fits(memory_limit());
}

void Budget::charge(std::uint64_t bytes) {
    if (!has_room(bytes)) {
        refuse_memory(tr("the work needs more than {} of memory",
                         describe_bytes(Integer(memory_used()) + bytes - 1)));
    }
    if (dismissed_ != nullptr) {
        whole_.used_by_helpers_ += bytes;
    }
    if (const std::uint64_t used = whole_.used_ += bytes; used > whole_.peak_) {
        whole_.peak_.store(used, std::memory_order_relaxed);
    }
}

std::uint64_t Budget::memory_limit() {
    if (whole_.memory_limit_ == 0) {
        const std::optional<std::uint64_t>& given = whole_.limits_.max_memory;
        whole_.memory_limit_ = given ? *given : usable_memory() / 4 * 3;
    }
    return whole_.memory_limit_;
}

void Budget::refuse_memory(std::string_view cause) {
    throw LimitError(tr("{}, and the memory limit is {}{}. Raise it with --max-memory.", cause,
                        describe_bytes(memory_limit()),
                        whole_.limits_.max_memory ? "" : tr(" (three quarters of what is free)")));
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
