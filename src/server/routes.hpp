// The routes under /api/ that do work. docs/page.md has their members.
#pragma once

#include <filesystem>

#include "server/body.hpp"
#include "server/server.hpp"

namespace bouton::server {

/// Gives JSON. Throws InputError, LimitError or Interrupted.
using Route = std::function<std::string(Body& body, const Limits& limits)>;

/// Null if there is none. `play` and `offer` are not among them.
Route route_named(std::string_view name);

/// It plays by the certificate, if there is one and it is about that game.
std::string play_route(Body& body, const Limits& limits,
                       const std::shared_ptr<const Certificate>& certificate);
std::string describe_offer(const Offer& offer);

// What has been typed on the page, with a file for each draft. A browser's own storage would not
// do, since it belongs to one port.
//
// Invariant: a draft is replaced only by a later version of itself, and none is ever removed. A
// file's time of change is that of its version.

/// Empty if there is no home.
std::filesystem::path drafts_folder();

/// These two are routes. They give JSON, and throw InputError.
std::string keep_draft(Body& body, const std::filesystem::path& folder);
std::string list_drafts(Body& body, const std::filesystem::path& folder);

}  // namespace bouton::server
