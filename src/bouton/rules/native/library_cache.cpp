#include "bouton/rules/native/library_cache.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <vector>

#include "bouton/platform/folders.hpp"
#include "bouton/platform/shared_library.hpp"

namespace bouton::rules {

namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr int format_version = 1;
constexpr std::size_t most_entries = 256;
constexpr std::string_view workshop_prefix = "bouton-build-";

std::string read_all(const fs::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return std::move(bytes).str();
}

std::string trailer_for(std::string_view key, std::string_view library) {
    return fmt::format("{}\n{:016x} bouton cache {}\n", key, std::hash<std::string_view>()(library),
                       format_version);
}

}  // namespace

LibraryCache::LibraryCache() {
#ifdef __APPLE__
    return;  // its libraries are signed, and the signature has to be the end of the file
#endif
    if (const fs::path folder = cache_folder(); !folder.empty()) {
        make_private_folder(folder);
        folder_ = is_private(folder) ? folder : "";
    }
}

fs::path LibraryCache::entry_for(std::string_view key) const {
    return folder_ /
           fmt::format("{:016x}{}", std::hash<std::string_view>()(key), SharedLibrary::extension);
}

std::optional<fs::path> LibraryCache::find(std::string_view key) const {
    fs::path entry = entry_for(key);
    std::error_code ignored;
    if (folder_.empty() || !is_private(entry) || !fs::is_regular_file(entry, ignored)) {
        return std::nullopt;
    }
    const std::string bytes = read_all(entry);
    const std::size_t length = bytes.size() - std::min(bytes.size(), trailer_for(key, "").size());
    if (bytes.substr(length) != trailer_for(key, std::string_view(bytes).substr(0, length))) {
        return std::nullopt;
    }
    fs::last_write_time(entry, fs::file_time_type::clock::now(), ignored);
    return entry;
}

std::optional<fs::path> LibraryCache::make_workshop() const {
    std::error_code ignored;
    for (const fs::path& parent : {folder_, fs::temp_directory_path(ignored)}) {
        if (std::optional<fs::path> made = make_unique_folder(parent, workshop_prefix)) {
            return made;
        }
    }
    return std::nullopt;
}

fs::path LibraryCache::keep(std::string_view key, const fs::path& library) const {
    const std::string trailer = trailer_for(key, read_all(library));
    if (folder_.empty() ||
        !(std::ofstream(library, std::ios::binary | std::ios::app) << trailer << std::flush)) {
        return library;
    }
    std::error_code error;
    fs::permissions(library, fs::perms::owner_all, error);
    fs::rename(library, entry_for(key), error);
    prune();
    return error ? library : entry_for(key);
}

/// It also removes the workshops of processes that were killed.
void LibraryCache::prune() const {
    std::error_code error;
    std::error_code ignored;
    std::vector<std::pair<fs::file_time_type, fs::path>> entries;
    for (fs::directory_iterator at(folder_, error); !error && at != fs::directory_iterator();
         at.increment(error)) {
        const fs::file_time_type used = at->last_write_time(ignored);
        if (at->path().extension() == SharedLibrary::extension) {
            entries.emplace_back(used, at->path());
        } else if (at->path().filename().string().starts_with(workshop_prefix) &&
                   used < fs::file_time_type::clock::now() - 24h) {
            fs::remove_all(at->path(), ignored);
        }
    }
    std::ranges::sort(entries, std::greater());
    for (std::size_t i = most_entries; i < entries.size(); ++i) {
        fs::remove(entries[i].second, ignored);
    }
}

}  // namespace bouton::rules
