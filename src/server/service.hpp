// Answers one HTTP request: checks who sent it, finds its route, and gives each error its status.
#pragma once

#include "server/http.hpp"
#include "server/jobs.hpp"

namespace bouton::server {

/// For a request that reaches no route.
HttpResponse refusal(int status);

class Service {
public:
    explicit Service(Limits limits) : limits_(std::move(limits)) {}

    void set_port(int port) { port_ = port; }
    void close() { jobs_.close(); }

    HttpResponse answer(const HttpRequest& request);

private:
    bool is_own(const std::string& host) const;
    HttpResponse work(const std::string& name, const std::string& text);

    Limits limits_;
    Jobs jobs_;
    int port_ = 0;
};

}  // namespace bouton::server
