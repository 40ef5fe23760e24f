#include <httplib.h>

#include <thread>

#include "server/http.hpp"

namespace bouton::server {

namespace {

using Handled = httplib::Server::HandlerResponse;

void send(HttpResponse given, httplib::Response& response) {
    response.status = given.status;
    response.body = std::move(given.body);
    // With a charset, the library leaves it uncompressed, which is far quicker on one machine.
    response.set_header("Content-Type", given.type + "; charset=utf-8");
}

void configure(httplib::Server& http, const Listening& listening) {
    http.new_task_queue = [] { return new httplib::ThreadPool(Listening::threads); };
    http.set_payload_max_length(Listening::largest_body);
    // Or the unread body of a refused request would be taken for the next request.
    http.set_keep_alive_max_count(1);
    http.set_keep_alive_timeout(1);
    http.set_tcp_nodelay(true);
    http.set_default_headers(
        {{"Content-Security-Policy",
          "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'; "
          "form-action 'none'; frame-ancestors 'none'"},
         {"X-Content-Type-Options", "nosniff"},
         {"Referrer-Policy", "same-origin"},
         {"Cache-Control", "no-store"}});
    // The limit on a body holds only where its length is declared.
    http.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
        const bool reads = request.method == "GET" || request.method == "HEAD";
        const bool is_plain = !request.has_header("Transfer-Encoding") &&
                              !request.has_header("Content-Encoding") &&
                              (reads || request.has_header("Content-Length"));
        if (is_plain && (reads || request.method == "POST")) {
            return Handled::Unhandled;
        }
        send(listening.refuse(reads || request.method == "POST" ? 411 : 405), response);
        return Handled::Handled;
    });
    http.set_error_handler([&](const httplib::Request& /*request*/, httplib::Response& response) {
        if (response.body.empty()) {
            send(listening.refuse(response.status), response);
        }
    });
    const auto handle = [&](const httplib::Request& request, httplib::Response& response) {
        const std::string origin = request.get_header_value("Origin");
        send(listening.answer(
                 {.method = request.method,
                  .path = request.path,
                  .host = request.get_header_value("Host"),
                  .origin = request.has_header("Origin") ? std::optional(origin) : std::nullopt,
                  .type = request.get_header_value("Content-Type"),
                  .body = request.body}),
             response);
    };
    http.Get(".*", handle).Post(".*", handle);
}

}  // namespace

int bouton_listen(const Listening& listening) {
    httplib::Server http;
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
