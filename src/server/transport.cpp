// One thread reads and writes for all connections, and others work out the answers.
//
// Invariant: a head is parsed only once the whole of it has arrived and is small. A connection has
// one request, or the unread body of a refused one would be taken for the next.
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "bouton/base/wording.hpp"
#include "bouton/platform/deep_stack.hpp"
#include "server/http.hpp"

namespace bouton::server {

namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using namespace std::chrono_literals;

constexpr auto time_to_ask = 5s;
constexpr auto time_to_read = 60s;
constexpr auto time_to_hang_up = 1s;
constexpr std::size_t most_discarded = 4 * Listening::largest_body;

std::string token_in(std::string_view target, std::string_view authorization) {
    const std::size_t name = std::min(target.find("?token="), target.find("&token="));
    if (name == std::string_view::npos) {
        return std::string(authorization.substr(authorization.find(' ') + 1));
    }
    target.remove_prefix(target.find('=', name) + 1);
    return std::string(target.substr(0, target.find('&')));
}

class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(tcp::socket socket, const Listening& listening, asio::thread_pool& workers)
        : socket_(std::move(socket)),
          timer_(socket_.get_executor()),
          listening_(listening),
          workers_(workers) {}

    void read_head() {
        allow(time_to_ask);
        asio::async_read_until(socket_, asio::dynamic_buffer(bytes_, Listening::largest_head),
                               "\r\n\r\n", then(&Connection::on_head));
    }

private:
    using Error = boost::system::error_code;
    using Step = void (Connection::*)(const Error&, std::size_t);

    /// One type for every step, which keeps Asio's templates few.
    std::function<void(const Error&, std::size_t)> then(Step step) {
        return std::bind_front(step, shared_from_this());
    }

    void allow(std::chrono::seconds time) {
        timer_.expires_after(time);
        timer_.async_wait([weak = weak_from_this()](const Error& error) {
            if (const auto self = weak.lock(); self && !error) {
                Error ignored;
                self->socket_.cancel(ignored);  // NOLINT(bugprone-unused-return-value)
            }
        });
    }

    void on_head(const Error& error, std::size_t size) {
        if (error == asio::error::not_found) {
            return refuse(bytes_.find('\n') == std::string::npos ? 414 : 431);
        }
        if (error) {
            return error == asio::error::operation_aborted && !bytes_.empty() ? refuse(408)
                                                                              : void();
        }
        if (const int status = parse_head(size); status != 200) {
            return refuse(status);
        }
        if (std::optional<HttpResponse> early = listening_.screen(request_)) {
            return send(*early);
        }
        bytes_.erase(0, size);
        asio::async_read(socket_, asio::dynamic_buffer(bytes_),
                         asio::transfer_exactly(length_ - std::min(length_, bytes_.size())),
                         then(&Connection::on_body));
    }

    /// Returns 200, or the status of its refusal.
    int parse_head(std::size_t size) {
        http::request_parser<http::string_body> parser;
        parser.header_limit(Listening::largest_head);
        parser.body_limit(Listening::largest_body);
        Error error;
        parser.put(asio::buffer(bytes_, size), error);
        if (error) {
            return error == http::error::body_limit || error == http::error::bad_content_length
                       ? 413
                       : 400;
        }
        const auto& head = parser.get();
        const auto field = [&](http::field name) { return std::string(head[name]); };
        const auto has = [&](http::field name) { return head.count(name) > 0; };
        const std::string target(head.target());
        request_ = {.method = std::string(head.method_string()),
                    .path = target.substr(0, target.find('?')),
                    .host = field(http::field::host),
                    .origin = has(http::field::origin) ? std::optional(field(http::field::origin))
                                                       : std::nullopt,
                    .token = token_in(target, field(http::field::authorization)),
                    .type = field(http::field::content_type),
                    .language = field(http::field::accept_language)};
        length_ = parser.content_length().value_or(0);
        const bool reads = request_.method == "GET" || request_.method == "HEAD";
        if (!reads && request_.method != "POST") {
            return 405;
        }
        // The limit on a body can be checked only where its length is declared.
        const bool is_unsized = has(http::field::transfer_encoding) ||
                                has(http::field::content_encoding) ||
                                (!reads && !has(http::field::content_length));
        return is_unsized ? 411 : length_ > Listening::largest_body ? 413 : 200;
    }

    void on_body(const Error& error, std::size_t /*size*/) {
        if (error) {
            return refuse(408);
        }
        timer_.cancel();
        request_.body = bytes_.substr(0, length_);
        asio::post(workers_, [self = shared_from_this()]() mutable {
            HttpResponse response;
            with_full_stack([&] { response = self->listening_.answer(self->request_); });
            const auto home = self->socket_.get_executor();
            asio::post(home,
                       [own = std::move(self), given = std::move(response)] { own->send(given); });
        });
    }

    void refuse(int status) { send(listening_.refuse(status)); }

    void send(const HttpResponse& response) {
        bytes_ = fmt::format(
            "HTTP/1.1 {} {}\r\nConnection: close\r\nContent-Type: {}; charset=utf-8\r\n"
            "Content-Length: {}\r\nContent-Security-Policy: default-src 'self'; style-src 'self' "
            "'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors "
            "'none'\r\nX-Content-Type-Options: nosniff\r\nReferrer-Policy: same-origin\r\n"
            "Cache-Control: no-store\r\n\r\n{}",
            response.status,
            std::string(http::obsolete_reason(static_cast<http::status>(response.status))),
            response.type, response.body.size(), request_.method == "HEAD" ? "" : response.body);
        allow(time_to_read);
        asio::async_write(socket_, asio::buffer(bytes_), then(&Connection::hang_up));
    }

    /// Closing with bytes unread would reset the connection, and the sender might miss its refusal.
    void hang_up(const Error& /*error*/, std::size_t /*size*/) {
        Error ignored;
        // NOLINTNEXTLINE(bugprone-unused-return-value)
        socket_.shutdown(tcp::socket::shutdown_send, ignored);
        bytes_.clear();
        allow(time_to_hang_up);
        asio::async_read(socket_, asio::dynamic_buffer(bytes_),
                         asio::transfer_exactly(most_discarded), then(&Connection::on_end));
    }

    void on_end(const Error& /*error*/, std::size_t /*size*/) { timer_.cancel(); }

    tcp::socket socket_;
    asio::steady_timer timer_;
    const Listening& listening_;
    asio::thread_pool& workers_;
    std::string bytes_;
    HttpRequest request_;
    std::size_t length_ = 0;
};

void accept_all(tcp::acceptor& acceptor, const Listening& listening, asio::thread_pool& workers) {
    acceptor.async_accept([&](const boost::system::error_code& error, tcp::socket socket) {
        if (boost::system::error_code ignored; !error) {
            // NOLINTNEXTLINE(bugprone-unused-return-value)
            socket.set_option(tcp::no_delay(true), ignored);
            std::make_shared<Connection>(std::move(socket), listening, workers)->read_head();
        }
        accept_all(acceptor, listening, workers);
    });
}

}  // namespace

std::error_code serve_http(const Listening& listening) {
    asio::io_context context(1);
    tcp::acceptor acceptor(context);
    try {
        acceptor.open(tcp::v4());
#ifndef _WIN32  // there it would let two servers share a port
        acceptor.set_option(tcp::acceptor::reuse_address(true));
#endif
        acceptor.bind(
            {asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(listening.port)});
        acceptor.listen();
    } catch (const boost::system::system_error& error) {
        return error.code() == asio::error::address_in_use
                   ? std::make_error_code(std::errc::address_in_use)
                   : std::error_code(error.code().value(), std::system_category());
    }
    asio::thread_pool workers(Listening::threads);
    listening.on_ready(acceptor.local_endpoint().port());
    accept_all(acceptor, listening, workers);
    while (!listening.stop->load()) {
        context.run_for(50ms);
    }
    listening.on_stop();
    workers.join();
    context.poll();  // sends the last answers
    return {};
}

}  // namespace bouton::server
