// The page and its JSON routes, on loopback.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "bouton/base/limits.hpp"

namespace bouton::server {

/// Serves until `limits.cancel` is set. The rest of the limits are each request's. With no port, it
/// takes the usual one or else any. The address has the token in it. Throws InputError.
void serve(std::optional<std::uint64_t> port, Limits limits,
           const std::function<void(const std::string& address)>& on_ready);

}  // namespace bouton::server
