// What has been typed on the page, with a file for each draft. A browser's own storage would not
// do, since it belongs to one port.
//
// Invariant: a draft is replaced only by a later version of itself, and none is ever removed. A
// file's time of change is that of its version.
#pragma once

#include <filesystem>

#include "server/body.hpp"

namespace bouton::server {

/// bouton/drafts under XDG_STATE_HOME or ~/.local/state. Empty if there is no home.
std::filesystem::path drafts_folder();

/// These two are routes. They give JSON, and throw InputError.
std::string keep_draft(Body& body, const std::filesystem::path& folder);
std::string list_drafts(Body& body, const std::filesystem::path& folder);

}  // namespace bouton::server
