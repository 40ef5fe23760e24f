#include "server/replies.hpp"

#include <mutex>

#include "bouton/base/wording.hpp"

namespace bouton::server {

namespace {

constexpr std::size_t most_printed = 20'000;  // bytes

HttpResponse attempt(const std::function<HttpResponse()>& work) {
    try {
        return work();
    } catch (const InputError& error) {
        return failure(400, "input", error.what(), error.diagnostic);
    } catch (const LimitError& error) {
        return failure(422, "limit", error.what());
    } catch (const std::bad_alloc&) {
        return failure(422, "limit", tr("the system ran out of memory."));
    } catch (const Interrupted&) {
        return failure(409, "cancelled", tr("the request was cancelled."));
    } catch (const Busy& error) {
        return failure(503, "busy", error.what());
    } catch (const std::exception& error) {
        return failure(500, "internal", error.what());
    }
}

}  // namespace

Busy::Busy() : Error(tr("too many requests are waiting. Try again soon.")) {}

HttpResponse failure(int status, std::string_view kind, const std::string& message,
                     const std::optional<Diagnostic>& parts) {
    Json error{{"kind", kind}, {"message", message}};
    if (parts && parts->source == rules_name && parts->line > 0) {
        error.update({{"line", parts->line}, {"column", parts->column}, {"cause", parts->cause}});
    }
    return {status, dump({{"error", error}})};
}

HttpResponse reply_to(const std::function<HttpResponse(const Body::Printer&)>& work) {
    std::mutex printing;
    std::string printed;
    HttpResponse response = attempt([&] {
        return work([&](std::string_view text) {
            const std::scoped_lock lock(printing);
            printed += text.substr(0, most_printed - printed.size());
        });
    });
    if (!printed.empty()) {  // as the first member
        response.body.replace(0, 1, R"({"printed":)" + dump(printed) + ",");
    }
    return response;
}

std::string describe_progress(const std::optional<Progress>& progress) {
    const Progress known = progress.value_or(Progress());
    return dump({{"running", progress.has_value()},
                 {"milliseconds", known.elapsed.count()},
                 {"positions", known.positions},
                 {"bytes", known.memory},
                 {"standing", known.standing},
                 {"note", known.note},
                 {"percent", known.percent ? Json(*known.percent) : Json()}});
}

}  // namespace bouton::server
