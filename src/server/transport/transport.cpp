#include <httplib.h>
#include <poll.h>

#include <chrono>
#include <thread>

#include "server/http.hpp"

namespace bouton::server {

namespace {

// cpp-httplib's server, which by itself would hold a request line or headers of any size.
//
// Invariant: the library reads from a connection only once its whole head has arrived and is small.
// A connection has one request, or the unread body of a refused one would be taken for the next.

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

constexpr std::chrono::seconds time_for_a_head{5};
constexpr std::chrono::seconds time_to_hang_up{1};
constexpr std::size_t most_discarded = 4 * Listening::largest_body;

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

using Handled = httplib::Server::HandlerResponse;

void send(HttpResponse given, httplib::Response& response) {
    response.status = given.status;
    response.body = std::move(given.body);
    // With a charset, the library leaves it uncompressed, which is far quicker on one machine.
    response.set_header("Content-Type", given.type + "; charset=utf-8");
}

HttpRequest request_of(const httplib::Request& request) {
    const std::string origin = request.get_header_value("Origin");
    const std::string authorization = request.get_header_value("Authorization");
    return {.method = request.method,
            .path = request.path,
            .host = request.get_header_value("Host"),
            .origin = request.has_header("Origin") ? std::optional(origin) : std::nullopt,
            .token = request.has_param("token") ? request.get_param_value("token")
                                                : authorization.substr(authorization.find(' ') + 1),
            .type = request.get_header_value("Content-Type"),
            .body = request.body};
}

/// What the head alone settles.
std::optional<HttpResponse> early_response(const httplib::Request& request,
                                           const Listening& listening) {
    const bool reads = request.method == "GET" || request.method == "HEAD";
    if (!reads && request.method != "POST") {
        return listening.refuse(405);
    }
    // The limit on a body can be checked only where its length is declared.
    if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
        (!reads && !request.has_header("Content-Length"))) {
        return listening.refuse(411);
    }
    if (std::strtoull(request.get_header_value("Content-Length").c_str(), nullptr, 10) >
        Listening::largest_body) {
        return listening.refuse(413);
    }
    return listening.screen(request_of(request));
}

void configure(httplib::Server& http, const Listening& listening) {
    http.new_task_queue = [] { return new httplib::ThreadPool(Listening::threads); };
    http.set_tcp_nodelay(true);
    http.set_default_headers(
        {{"Content-Security-Policy",
          "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'; "
          "form-action 'none'; frame-ancestors 'none'"},
         {"X-Content-Type-Options", "nosniff"},
         {"Referrer-Policy", "same-origin"},
         {"Cache-Control", "no-store"}});
    http.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
        std::optional<HttpResponse> early = early_response(request, listening);
        if (!early) {
            return Handled::Unhandled;
        }
        send(std::move(*early), response);
        return Handled::Handled;
    });
    http.set_error_handler([&](const httplib::Request& /*request*/, httplib::Response& response) {
        if (response.body.empty()) {
            send(listening.refuse(response.status), response);
        }
    });
    const auto handle = [&](const httplib::Request& request, httplib::Response& response) {
        send(listening.answer(request_of(request)), response);
    };
    http.Get(".*", handle).Post(".*", handle);
}

}  // namespace

int bouton_listen(const Listening& listening) {
    GuardedServer http(listening);
    configure(http, listening);
    socket_t bound = -1;
    // The library's own options would let two servers share a port.
    http.set_socket_options([&](socket_t socket) {
        const int yes = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
        bound = socket;
    });
    int port = listening.port;
    if (port == 0) {
        port = http.bind_to_any_port("127.0.0.1");
    } else if (!http.bind_to_port("127.0.0.1", port)) {
        port = -1;
    }
    if (port < 0) {
        return errno != 0 ? errno : EADDRINUSE;
    }
    listen(bound, SOMAXCONN);  // the library lets only five connections wait
    listening.on_ready(port);
    const std::jthread watcher([&](const std::stop_token& is_over) {
        while (!is_over.stop_requested()) {
            if (listening.stop->load()) {
                listening.on_stop();
                http.stop();
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        }
    });
    http.listen_after_bind();
    return 0;
}

}  // namespace bouton::server
