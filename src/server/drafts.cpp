#include <algorithm>
#include <fstream>
#include <mutex>

#include "bouton/base/wording.hpp"
#include "bouton/platform/folders.hpp"
#include "bouton/platform/output_file.hpp"
#include "server/routes.hpp"

namespace bouton::server {

namespace {

namespace fs = std::filesystem;
using Moment = std::chrono::sys_time<std::chrono::milliseconds>;

constexpr int draft_version = 1;
constexpr std::size_t longest_draft_name = 100;
constexpr std::uint64_t most_drafts_listed = 50;
constexpr std::uint64_t latest_moment = 1ULL << 42;  // in the year 2109

/// Before any other, if there is no such file.
Moment moment_of(const fs::path& file) {
    std::error_code error;
    const fs::file_time_type time = fs::last_write_time(file, error);
    return error ? Moment::min()
                 : std::chrono::floor<Moment::duration>(std::chrono::file_clock::to_sys(time));
}

}  // namespace

fs::path drafts_folder() {
    const fs::path base = state_folder();
    return base.empty() ? base : base / "drafts";
}

std::string keep_draft(Body& body, const fs::path& folder) {
    const std::string name = body.text("name");
    const std::optional<std::uint64_t> time = body.count("time", 0, latest_moment);
    Json entries = Json::object();
    for (const Parameter& entry : body.named_texts("entries", "entry")) {
        entries[entry.name] = entry.value;
    }
    body.require_all_read();
    if (name.empty() || name.size() > longest_draft_name ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos) {
        throw input_error("name: expected up to {} small letters, digits or '-'.",
                          longest_draft_name);
    }
    if (!time) {
        throw InputError(tr("time: expected the milliseconds since 1970."));
    }
    if (folder.empty()) {
        throw InputError(tr("there is no folder for drafts. Set HOME or XDG_STATE_HOME."));
    }
    make_private_folder(folder);
    const Moment moment{Moment::duration(*time)};
    const fs::path path = folder / (name + ".json");
    static std::mutex one_at_a_time;  // or a version could be compared before its time is set
    const std::scoped_lock lock(one_at_a_time);
    if (moment_of(path) < moment) {
        save_file(path.string(), FileKind::page_draft,
                  dump({{"version", draft_version}, {"entries", std::move(entries)}}));
        std::error_code ignored;
        fs::last_write_time(path, std::chrono::file_clock::from_sys(moment), ignored);
    }
    return dump(Json::object());
}

std::string list_drafts(Body& body, const fs::path& folder) {
    const std::string prefix = body.text("prefix");
    const std::uint64_t from = body.count("from", 0, UINT32_MAX).value_or(0);
    const std::uint64_t most =
        body.count("max-drafts", 1, most_drafts_listed).value_or(most_drafts_listed);
    body.text("channel");  // the page names one, but there is nothing to cancel
    body.require_all_read();
    std::vector<std::pair<Moment, fs::path>> files;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        const fs::path& path = entry.path();
        if (fs::is_regular_file(path, ignored) && path.extension() == ".json" &&
            path.stem().string().starts_with(prefix)) {
            files.emplace_back(moment_of(path), path);
        }
    }
    std::ranges::sort(files, std::greater());
    Json drafts = Json::array();
    std::size_t next = from;
    for (; next < files.size() && drafts.size() < most; ++next) {
        const auto& [moment, path] = files[next];
        Json draft = Json::parse(std::ifstream(path), nullptr, false);
        const bool is_draft = draft.is_object() && draft["version"] == draft_version;
        Json entries = is_draft ? std::move(draft["entries"]) : Json();
        if (entries.is_object() && std::ranges::all_of(entries, &Json::is_string)) {
            drafts.push_back({{"name", path.stem().string()},
                              {"time", moment.time_since_epoch().count()},
                              {"entries", std::move(entries)}});
        }
    }
    return dump({{"folder", folder.string()},
                 {"drafts", drafts},
                 {"next", next < files.size() ? Json(next) : Json()}});
}

}  // namespace bouton::server
