// The requests that are being worked on: a few at a time, and only the latest of each channel.
#pragma once

#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>
#include <optional>
#include <string>

#include "bouton/base/error.hpp"
#include "bouton/base/limits.hpp"

namespace bouton::server {

class Busy : public Error {
public:
    Busy() : Error("too many requests are waiting. Try again soon.") {}
};

class Jobs {
public:
    class Job {
    public:
        /// Cancels the channel's earlier job, and waits for a turn. "" is no channel. Throws Busy,
        /// or Interrupted.
        Job(Jobs& jobs, std::string channel);
        Job(const Job&) = delete;
        Job& operator=(const Job&) = delete;
        ~Job();

        /// Lets cancel() and progress() reach the work that has these limits.
        Limits watched(Limits limits);

    private:
        friend Jobs;

        Jobs& jobs_;
        std::string channel_;
        std::atomic<bool> cancel_ = false;
        Progress progress_;
    };

    /// Returns whether there was such a job.
    bool cancel(const std::string& channel);
    std::optional<Progress> progress(const std::string& channel);
    /// Cancels all, and any that come later.
    void close();

private:
    Job* find(const std::string& channel);

    std::mutex mutex_;
    std::condition_variable changed_;
    std::list<Job*> jobs_;  // in the order of their turns
    bool is_closed_ = false;
};

}  // namespace bouton::server
