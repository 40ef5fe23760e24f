// The server's routes, for a worker of the static site. web/src/site/worker.ts calls them.
#include <emscripten/em_js.h>
#include <emscripten/emscripten.h>

#include "bouton/base/budget.hpp"
#include "server/replies.hpp"
#include "server/routes.hpp"

EM_JS(void, bouton_report, (const char* json),
      { Module["onProgress"](UTF8ToString(Number(json))); });

namespace bouton::server {

namespace {

std::atomic<bool> is_cancelled = false;

HttpResponse answer(std::string_view name, const std::string& text, const Body::Printer& printer) {
    const Limits limits{
        .max_time = std::chrono::minutes(1),
        .max_memory = usable_memory() / 2,
        .cancel = &is_cancelled,
        .on_progress = [](const Progress& now) { bouton_report(describe_progress(now).c_str()); },
        .read_files = false};
    Body body(text, printer);
    return {200,
            name == "play" ? play_route(body, limits, nullptr) : route_named(name)(body, limits)};
}

}  // namespace

extern "C" {

/// JSON, which has the member `error` if it is one. It lasts until the next call.
EMSCRIPTEN_KEEPALIVE const char* bouton_ask(const char* route, const char* body,
                                            const char* language) {
    static std::string reply;
    is_cancelled = false;
    const Speaking speaking(voice_for(language));
    reply =
        reply_to([&](const Body::Printer& printer) { return answer(route, body, printer); }).body;
    return reply.c_str();
}

/// For JavaScript that the engine has called. The request ends at its next poll.
EMSCRIPTEN_KEEPALIVE void bouton_cancel() { is_cancelled = true; }
}

}  // namespace bouton::server
