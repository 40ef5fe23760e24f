// Between the server and its transport, which alone knows sockets and the syntax of HTTP.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <system_error>

namespace bouton::server {

struct HttpRequest {
    std::string method;
    std::string path;
    std::string host;
    std::optional<std::string> origin;
    std::string token;
    std::string type;
    std::string language;
    std::string body;
};

struct HttpResponse {
    int status = 200;
    std::string body;
    std::string type = "application/json";
};

struct Listening {
    static constexpr std::size_t largest_head = 32 << 10;  ///< The request line and the headers.
    static constexpr std::size_t largest_body = 1 << 20;
    static constexpr std::size_t threads = 48;

    int port = 0;  ///< On 127.0.0.1; 0 for any.
    const std::atomic<bool>* stop = nullptr;
    std::function<void(int port)> on_ready;
    std::function<void()> on_stop;
    /// Sees a request before its body is read. If it responds, the body never is.
    std::function<std::optional<HttpResponse>(const HttpRequest&)> screen;
    std::function<HttpResponse(const HttpRequest&)> answer;
    /// For a request that the transport refuses itself.
    std::function<HttpResponse(int status)> refuse;
};

/// Returns once it has been stopped, or with why it cannot listen.
std::error_code serve_http(const Listening& listening);

}  // namespace bouton::server
