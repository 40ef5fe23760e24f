// cpp-httplib's server, which by itself would hold a request line or headers of any size.
//
// Invariant: the library reads from a connection only once its whole head has arrived and is small.
// A connection has one request, or the unread body of a refused one would be taken for the next.
#pragma once

#include <httplib.h>

#include <chrono>

#include "server/http.hpp"

namespace bouton::server {

class GuardedServer : public httplib::Server {
public:
    explicit GuardedServer(const Listening& listening) : listening_(listening) {}

private:
    using Clock = std::chrono::steady_clock;

    bool process_and_close_socket(socket_t socket) override;

    /// 200 for a head that may be read, the status of its refusal, or 0 if nobody is asking.
    int await_head(socket_t socket) const;
    bool await_bytes(socket_t socket, int count, Clock::time_point deadline) const;
    void hang_up(socket_t socket) const;

    const Listening& listening_;
};

}  // namespace bouton::server
