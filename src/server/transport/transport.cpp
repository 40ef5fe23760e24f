#include <httplib.h>

#include <thread>

#include "server/http.hpp"
#include "server/transport/guarded_server.hpp"

namespace bouton::server {

namespace {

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
