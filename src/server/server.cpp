#include "server/server.hpp"

#include "bouton/base/budget.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/platform/process.hpp"
#include "server/routes.hpp"
#include "server/service.hpp"

namespace bouton::server {

namespace {

constexpr int usual_port = 8642;

}  // namespace

void serve(std::optional<std::uint64_t> port, Limits limits, Offer offer,
           const std::function<void(const std::string&)>& on_ready) {
    limits.max_time = limits.max_time.value_or(std::chrono::minutes(1));
    limits.max_memory = limits.max_memory.value_or(usable_memory() / 8);
    limits.read_files = false;
    share_heap_between_threads();
    const std::string token = token_of_this_run();
    Service service(limits, token, drafts_folder(), std::move(offer));
    Listening listening{
        .port = static_cast<int>(port.value_or(usual_port)),
        .stop = limits.cancel,
        .on_ready =
            [&](int bound) {
                service.set_port(bound);
                on_ready(fmt::format("http://127.0.0.1:{}/?token={}", bound, token));
            },
        .on_stop = [&] { service.close(); },
        .screen = [&](const HttpRequest& request) { return service.screen(request); },
        .answer = [&](const HttpRequest& request) { return service.answer(request); },
        .refuse = refusal};
    std::error_code error = serve_http(listening);
    if (error && !port) {
        listening.port = 0;
        error = serve_http(listening);
    }
    if (error) {
        throw input_error("cannot listen on port {}: {}. Choose another with --port.",
                          listening.port, describe_error(error));
    }
}

}  // namespace bouton::server
