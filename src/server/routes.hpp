// The routes under /api/ that do work. docs/page.md has their members.
#pragma once

#include "server/body.hpp"

namespace bouton::server {

/// Gives JSON. Throws InputError, LimitError or Interrupted.
using Route = std::string (*)(Body& body, const Limits& limits);

/// Null if there is none.
Route route_named(std::string_view name);

std::string play_route(Body& body, const Limits& limits);

}  // namespace bouton::server
