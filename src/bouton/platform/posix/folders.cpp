#include "bouton/platform/folders.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace bouton {

namespace {

std::filesystem::path own_folder(const char* variable, const char* under_home) {
    for (const auto& [name, rest] : {std::pair(variable, ""), std::pair("HOME", under_home)}) {
        if (const char* const base = std::getenv(name); base != nullptr && *base == '/') {
            return std::filesystem::path(base) / rest / "bouton";
        }
    }
    return {};
}

}  // namespace

std::filesystem::path cache_folder() { return own_folder("XDG_CACHE_HOME", ".cache"); }
std::filesystem::path state_folder() { return own_folder("XDG_STATE_HOME", ".local/state"); }

void make_private_folder(const std::filesystem::path& folder) {
    std::error_code ignored;
    std::filesystem::create_directories(folder.parent_path(), ignored);
    mkdir(folder.c_str(), S_IRWXU);
}

bool is_private(const std::filesystem::path& path) {
    struct stat status{};
    return stat(path.c_str(), &status) == 0 && status.st_uid == geteuid() &&
           (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

std::error_code refusal_of_files(const std::filesystem::path& folder) {
    return {access((folder / ".").c_str(), W_OK | X_OK) == 0 ? 0 : errno, std::generic_category()};
}

std::optional<std::filesystem::path> make_unique_folder(const std::filesystem::path& parent,
                                                        std::string_view prefix) {
    std::string name = parent / (std::string(prefix) + "XXXXXX");
    if (parent.is_absolute() && mkdtemp(name.data()) != nullptr) {
        return name;
    }
    return std::nullopt;
}

}  // namespace bouton
