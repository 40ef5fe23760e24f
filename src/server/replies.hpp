// What a route's work comes to: its answer or its error, as JSON with a status.
#pragma once

#include "bouton/base/error.hpp"
#include "bouton/base/language.hpp"
#include "server/body.hpp"
#include "server/http.hpp"

namespace bouton::server {

class Busy : public Error {
public:
    Busy();
};

/// For a language as HTTP names one.
inline Voice voice_for(std::string_view language) {
    return {.language = language_named(language).value_or(Language::english), .is_for_page = true};
}

HttpResponse failure(int status, std::string_view kind, const std::string& message,
                     const std::optional<Diagnostic>& parts = {});

/// What the work gives its printer goes into the reply too.
HttpResponse reply_to(const std::function<HttpResponse(const Body::Printer&)>& work);

/// Empty if nothing is running.
std::string describe_progress(const std::optional<Progress>& progress);

}  // namespace bouton::server
