// The folder in which compiled rule files are kept.
//
// An entry is a shared library with a trailer: its whole key, a checksum, and the format's version.
// One that does not match in every respect is passed over and replaced, so the folder may be
// damaged or deleted at any time. Code is loaded only from a folder that nobody else can write to.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace bouton::rules {

class LibraryCache {
public:
    /// If there is no safe folder to be had, it keeps nothing.
    LibraryCache();

    std::optional<std::filesystem::path> find(std::string_view key) const;

    /// A new private folder, from which a file can be moved into the cache. The caller removes it.
    std::optional<std::filesystem::path> make_workshop() const;

    /// Moves a library in, atomically, and drops the entries that were used longest ago.
    /// Returns where it is now.
    std::filesystem::path keep(std::string_view key, const std::filesystem::path& library) const;

private:
    std::filesystem::path entry_for(std::string_view key) const;
    void prune() const;

    std::filesystem::path folder_;
};

}  // namespace bouton::rules
