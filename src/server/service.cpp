#include "server/service.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <random>

#include "bouton/base/wording.hpp"
#include "server/embedded.hpp"
#include "server/routes.hpp"

namespace bouton::server {

namespace {

constexpr std::string_view api = "/api/";

/// The files are the same for everybody. The page comes even with a refusal, since it may have the
/// token from an earlier visit, and otherwise says how to get it.
HttpResponse file_at(const std::string& path, bool has_token) {
    if (path == "/") {
        return {has_token ? 200 : 403, std::string(embedded::html()), "text/html"};
    }
    if (path == "/app.js") {
        return {200, std::string(embedded::script()), "text/javascript"};
    }
    return path == "/app.css" ? HttpResponse{200, std::string(embedded::style()), "text/css"}
                              : refusal(404);
}

}  // namespace

HttpResponse refusal(int status) {
    const std::map<int, std::string> causes{
        {403, tr("this server answers only its own page, at 127.0.0.1 or localhost.")},
        {404, tr("there is no such route.")},
        {405, tr("the routes under /api/ take POST, and the page takes GET.")},
        {411, tr("a body needs a Content-Length, and no encoding.")},
        {408, tr("the request came too slowly.")},
        {413, tr("a body may have {}.", describe_bytes(Listening::largest_body))},
        {414, tr("the address is too long.")},
        {415, tr("a body has to be application/json.")},
        {431, tr("the request line and the headers may have {}.",
                 describe_bytes(Listening::largest_head))}};
    return failure(status, "request",
                   causes.contains(status) ? causes.at(status) : tr("the request is malformed."));
}

std::optional<HttpResponse> Service::screen(const HttpRequest& request) const {
    const Speaking speaking(voice_for(request.language));
    if (!is_own(request.host) ||
        (request.origin && *request.origin != "http://" + folded(request.host))) {
        return refusal(403);
    }
    const bool has_token = is_token(request.token, token_);
    if (request.path.starts_with(api) && !has_token) {
        return failure(403, "token",
                       tr("the token is missing or wrong. It is in the address that `bouton serve` "
                          "printed. Send it as the header 'Authorization: token ...'."));
    }
    if (request.path.starts_with(api) != (request.method == "POST")) {
        return refusal(405);
    }
    if (request.method != "POST") {
        return file_at(request.path, has_token);
    }
    if (folded(request.type.substr(0, request.type.find_first_of("; "))) != "application/json") {
        return refusal(415);
    }
    return std::nullopt;
}

HttpResponse Service::answer(const HttpRequest& request) {
    if (std::optional<HttpResponse> early = screen(request)) {
        return std::move(*early);
    }
    const Speaking speaking(voice_for(request.language));
    return reply_to([&](const Body::Printer& printer) {
        return work(request.path.substr(api.size()), request.body, printer);
    });
}

/// A foreign page can point its own name at this address, but cannot send another Host.
bool Service::is_own(const std::string& host) const {
    const std::string port =
        port_ == 80 && host.find(':') == std::string::npos ? "" : fmt::format(":{}", port_);
    return host == "127.0.0.1" + port || folded(host) == "localhost" + port;
}

HttpResponse Service::work(const std::string& name, const std::string& text,
                           const Body::Printer& printer) {
    if (name == "keep" || name == "drafts") {  // these wait for no search
        Body body(text);
        return {200, name == "keep" ? keep_draft(body, drafts_) : list_drafts(body, drafts_)};
    }
    if (name == "offer") {
        Body(text).require_all_read();
        return {200, describe_offer(offer_)};
    }
    const auto play = [&](Body& body, const Limits& limits) {
        return play_route(body, limits, offer_.certificate);
    };
    const Route route = name == "play" ? play : route_named(name);
    if (route == nullptr && name != "cancel" && name != "progress") {
        return refusal(404);
    }
    Body body(text, printer);
    const std::string channel = body.text("channel");
    if (route != nullptr) {
        Jobs::Job job(jobs_, channel);
        return {200, route(body, job.watched(limits_))};
    }
    body.require_all_read();
    if (name == "cancel") {
        return {200, dump({{"cancelled", jobs_.cancel(channel)}})};
    }
    return {200, describe_progress(jobs_.progress(channel))};
}

// The secret that tells the user who started the server from the other users of the machine.

std::string token_of_this_run() {
    constexpr std::size_t shortest = 16;
    constexpr std::size_t longest = 256;
    const char* const setting = std::getenv("BOUTON_TOKEN");
    if (std::string chosen = setting != nullptr ? setting : ""; !chosen.empty()) {
        const auto is_plain = [](unsigned char letter) {
            return std::isalnum(letter) != 0 || letter == '-' || letter == '_';
        };
        if (chosen.size() < shortest || chosen.size() > longest ||
            !std::ranges::all_of(chosen, is_plain)) {
            throw input_error(
                "BOUTON_TOKEN: expected {} to {} letters, digits, '-' or '_'. Unset it "
                "to have a token made.",
                shortest, longest);
        }
        return chosen;
    }
    std::random_device system;
    std::array<std::uint32_t, 6> words{};
    std::ranges::generate(words, std::ref(system));
    return fmt::format("{:08x}", fmt::join(words, ""));
}

bool is_token(std::string_view given, std::string_view token) {
    if (given.size() != token.size()) {
        return false;
    }
    volatile int difference = 0;  // so that the compiler cannot leave the loop early
    for (std::size_t i = 0; i < token.size(); ++i) {
        difference = difference | (given[i] ^ token[i]);
    }
    return difference == 0;
}

}  // namespace bouton::server
