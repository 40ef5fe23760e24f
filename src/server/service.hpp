// Answers one HTTP request: checks who sent it, finds its route, and gives each error its status.
#pragma once

#include <atomic>
#include <condition_variable>
#include <filesystem>
#include <list>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "bouton/base/error.hpp"
#include "bouton/base/limits.hpp"
#include "bouton/base/pinned.hpp"
#include "server/replies.hpp"
#include "server/server.hpp"

namespace bouton::server {

// The requests that are being worked on: a few at a time, and only the latest of each channel.

class Jobs {
public:
    class Job : public Pinned {
    public:
        /// Cancels the channel's earlier job, and waits for a turn. "" is no channel. Throws Busy,
        /// or Interrupted.
        Job(Jobs& jobs, std::string channel);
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

/// For a request that reaches no route.
HttpResponse refusal(int status);

class Service {
public:
    Service(Limits limits, std::string token, std::filesystem::path drafts, Offer offer = {})
        : limits_(std::move(limits)),
          token_(std::move(token)),
          drafts_(std::move(drafts)),
          offer_(std::move(offer)) {}

    void set_port(int port) { port_ = port; }
    void close() { jobs_.close(); }

    /// The response to a request whose body does not matter: a refusal, or a file of the page.
    std::optional<HttpResponse> screen(const HttpRequest& request) const;
    HttpResponse answer(const HttpRequest& request);

private:
    bool is_own(const std::string& host) const;
    HttpResponse work(const std::string& name, const std::string& text,
                      const Body::Printer& printer);

    Limits limits_;
    std::string token_;
    std::filesystem::path drafts_;
    Offer offer_;
    Jobs jobs_;
    int port_ = 0;
};

/// BOUTON_TOKEN, or else 192 random bits. It needs no escaping in an address. Throws InputError.
std::string token_of_this_run();

/// Its time does not depend on where the two differ.
bool is_token(std::string_view given, std::string_view token);

}  // namespace bouton::server
