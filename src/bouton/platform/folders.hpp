// Where Bouton keeps files of its own, and who may change them.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace bouton {

// Empty if the user has no home. They may not exist yet.

/// For what can be made again: ~/.cache/bouton, or as XDG_CACHE_HOME or Windows says.
std::filesystem::path cache_folder();
/// For what cannot: ~/.local/state/bouton, or as XDG_STATE_HOME or Windows says.
std::filesystem::path state_folder();

/// With the folders above it. A failure shows when a file is written there.
void make_private_folder(const std::filesystem::path& folder);
/// Whether it is the user's, and nobody else can write to it.
bool is_private(const std::filesystem::path& path);
/// Why the user cannot make files in the folder, if so.
std::error_code refusal_of_files(const std::filesystem::path& folder);

/// A new private folder whose name starts so. The caller removes it.
std::optional<std::filesystem::path> make_unique_folder(const std::filesystem::path& parent,
                                                        std::string_view prefix);

/// One of those among the system's temporary files, which goes with all that is in it.
class TemporaryFolder {
public:
    TemporaryFolder() {
        std::error_code ignored;
        const auto parent = std::filesystem::temp_directory_path(ignored);
        path_ =
            make_unique_folder(std::filesystem::absolute(parent, ignored), "bouton-").value_or("");
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    /// Empty if it could not be made.
    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace bouton
