#include <algorithm>

#include "server/service.hpp"

namespace bouton::server {

namespace {

constexpr std::ptrdiff_t most_running = 4;
constexpr std::size_t most_jobs = Listening::threads - 16;  // the rest hear of cancelling

}  // namespace

Jobs::Job::Job(Jobs& jobs, std::string channel) : jobs_(jobs), channel_(std::move(channel)) {
    std::unique_lock lock(jobs_.mutex_);
    if (Job* const stale = jobs_.find(channel_)) {
        stale->cancel_ = true;
        jobs_.changed_.notify_all();
    }
    if (jobs_.is_closed_ || jobs_.jobs_.size() >= most_jobs) {
        throw Busy();
    }
    const auto place = jobs_.jobs_.insert(jobs_.jobs_.end(), this);
    jobs_.changed_.wait(
        lock, [&] { return cancel_ || std::distance(jobs_.jobs_.begin(), place) < most_running; });
    if (cancel_) {
        jobs_.jobs_.erase(place);
        jobs_.changed_.notify_all();
        throw Interrupted();
    }
}

Jobs::Job::~Job() {
    const std::scoped_lock lock(jobs_.mutex_);
    jobs_.jobs_.remove(this);
    jobs_.changed_.notify_all();
}

Limits Jobs::Job::watched(Limits limits) {
    limits.cancel = &cancel_;
    limits.on_progress = [this](const Progress& progress) {
        const std::scoped_lock lock(jobs_.mutex_);
        progress_ = progress;
    };
    return limits;
}

Jobs::Job* Jobs::find(const std::string& channel) {
    const auto found = std::ranges::find_if(
        jobs_, [&](const Job* job) { return job->channel_ == channel && !job->cancel_; });
    return channel.empty() || found == jobs_.end() ? nullptr : *found;
}

bool Jobs::cancel(const std::string& channel) {
    const std::scoped_lock lock(mutex_);
    Job* const job = find(channel);
    if (job != nullptr) {
        job->cancel_ = true;
        changed_.notify_all();
    }
    return job != nullptr;
}

std::optional<Progress> Jobs::progress(const std::string& channel) {
    const std::scoped_lock lock(mutex_);
    const Job* const job = find(channel);
    return job != nullptr ? std::optional(job->progress_) : std::nullopt;
}

void Jobs::close() {
    const std::scoped_lock lock(mutex_);
    is_closed_ = true;
    for (Job* const job : jobs_) {
        job->cancel_ = true;
    }
    changed_.notify_all();
}

}  // namespace bouton::server
