// Answers one HTTP request: checks who sent it, finds its route, and gives each error its status.
#pragma once

#include <filesystem>

#include "server/http.hpp"
#include "server/jobs.hpp"

namespace bouton::server {

/// For a request that reaches no route.
HttpResponse refusal(int status);

class Service {
public:
    Service(Limits limits, std::string token, std::filesystem::path drafts)
        : limits_(std::move(limits)), token_(std::move(token)), drafts_(std::move(drafts)) {}

    void set_port(int port) { port_ = port; }
    void close() { jobs_.close(); }

    /// The response to a request whose body does not matter: a refusal, or a file of the page.
    std::optional<HttpResponse> screen(const HttpRequest& request) const;
    HttpResponse answer(const HttpRequest& request);

private:
    bool is_own(const std::string& host) const;
    HttpResponse work(const std::string& name, const std::string& text);

    Limits limits_;
    std::string token_;
    std::filesystem::path drafts_;
    Jobs jobs_;
    int port_ = 0;
};

}  // namespace bouton::server
