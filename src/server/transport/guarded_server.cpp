#include "server/transport/guarded_server.hpp"

#include <poll.h>

namespace bouton::server {

namespace {

constexpr std::chrono::seconds time_for_a_head{5};
constexpr std::chrono::seconds time_to_hang_up{1};
constexpr std::size_t most_discarded = 4 * Listening::largest_body;

}  // namespace

bool GuardedServer::process_and_close_socket(socket_t socket) {
    const auto respond = [&](httplib::Stream& stream) {
        bool is_closed = false;
        // Or a short header could ask for thousands of copies of a file.
        const auto drop_ranges = [](httplib::Request& request) { request.ranges.clear(); };
        return process_request(stream, true, is_closed, drop_ranges);
    };
    const int status = await_head(socket);
    if (status == 200) {
        httplib::detail::process_client_socket(socket, read_timeout_sec_, read_timeout_usec_,
                                               write_timeout_sec_, write_timeout_usec_, respond);
    } else if (status != 0) {
        const HttpResponse refusal = listening_.refuse(status);
        const std::string text = "HTTP/1.1 " + std::to_string(status) +
                                 " Refused\r\nConnection: close\r\nContent-Type: " + refusal.type +
                                 "\r\nContent-Length: " + std::to_string(refusal.body.size()) +
                                 "\r\n\r\n" + refusal.body;
        ::send(socket, text.data(), text.size(), MSG_NOSIGNAL);
    }
    hang_up(socket);
    return status == 200;
}

int GuardedServer::await_head(socket_t socket) const {
    const Clock::time_point deadline = Clock::now() + time_for_a_head;
    std::string head(Listening::largest_head, '\0');
    ssize_t seen = 0;
    while (await_bytes(socket, static_cast<int>(seen) + 1, deadline)) {
        const ssize_t size = recv(socket, head.data(), head.size(), MSG_PEEK | MSG_DONTWAIT);
        if (size <= seen) {
            return 0;
        }
        seen = size;
        if (head.find("\r\n\r\n") != std::string::npos) {
            return 200;
        }
        if (seen == std::ssize(head)) {
            return head.find('\n') == std::string::npos ? 414 : 431;
        }
    }
    return seen > 0 ? 408 : 0;
}

/// It also returns true once the other side has closed.
bool GuardedServer::await_bytes(socket_t socket, int count, Clock::time_point deadline) const {
    const auto wake_at = [&](int bytes) {
        setsockopt(socket, SOL_SOCKET, SO_RCVLOWAT, &bytes, sizeof bytes);
    };
    wake_at(count);
    pollfd watched{.fd = socket, .events = POLLIN, .revents = 0};
    bool has_come = false;
    while (!has_come && Clock::now() < deadline && !listening_.stop->load()) {
        has_come = poll(&watched, 1, 50) > 0;
    }
    wake_at(1);
    return has_come;
}

/// Closing with bytes unread would reset the connection, and the sender might miss its refusal.
void GuardedServer::hang_up(socket_t socket) const {
    shutdown(socket, SHUT_WR);
    const Clock::time_point deadline = Clock::now() + time_to_hang_up;
    std::array<char, 16 << 10> ignored{};
    for (std::size_t total = 0; total < most_discarded && await_bytes(socket, 1, deadline);) {
        const ssize_t size = recv(socket, ignored.data(), ignored.size(), MSG_DONTWAIT);
        if (size <= 0) {
            break;
        }
        total += static_cast<std::size_t>(size);
    }
    close(socket);
}

}  // namespace bouton::server
