#include "bouton/platform/process.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <sstream>

namespace bouton {

bool write_all(Stream stream, std::string_view text) {
    while (!text.empty()) {
        const auto written =
            write(static_cast<int>(stream), text.data(),
                  static_cast<unsigned>(std::min<std::size_t>(text.size(), 1 << 30)));
        if (written < 0 && errno != EINTR) {
            return false;
        }
        text.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
    }
    return true;
}

/// The variables rank as they do for gettext, which heeds LANGUAGE only outside the C locale.
Language language_of_user() {
    std::string locale;
    for (const char* const name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
        const char* const value = std::getenv(name);
        locale = locale.empty() && value != nullptr ? value : locale;
    }
    locale = locale.empty() ? system_locale() : locale;
    const char* const list = std::getenv("LANGUAGE");
    const bool is_plain = locale.empty() || locale == "C" || locale == "POSIX";
    std::istringstream names((list != nullptr && !is_plain ? list + std::string(":") : "") +
                             locale);
    for (std::string name; std::getline(names, name, ':');) {
        if (const std::optional<Language> known = language_named(name)) {
            return *known;
        }
    }
    return Language::english;
}

bool is_installed([[maybe_unused]] const std::string& compiler) {
#ifdef __APPLE__
    std::error_code ignored;
    return !compiler.starts_with("/usr/bin/") ||
           std::filesystem::exists("/Library/Developer/CommandLineTools/usr/bin/cc", ignored) ||
           std::filesystem::exists("/Applications/Xcode.app", ignored);
#else
    return true;
#endif
}

std::string find_program(const std::string& name, bool may_be_beside) {
    namespace fs = std::filesystem;
#ifdef _WIN32
    constexpr char separator = ';';
    const fs::path file = fs::path(name).has_extension() ? name : name + ".exe";
#else
    constexpr char separator = ':';
    const fs::path file = name;
#endif
    std::vector<fs::path> folders;
    if (const fs::path own = may_be_beside ? own_program().parent_path() : ""; !own.empty()) {
        folders = {own};
        if (own.filename() == "Scripts") {  // of a Python environment on Windows
            folders.push_back(own.parent_path() / "bin");
        }
    }
    const char* const variable = std::getenv("PATH");
    std::istringstream listed(variable != nullptr ? variable : "");
    for (std::string folder; std::getline(listed, folder, separator);) {
        if (!folder.empty()) {
            folders.emplace_back(folder);
        }
    }
    for (const fs::path& folder : file.has_parent_path() ? std::vector<fs::path>(1) : folders) {
        std::error_code ignored;
        const fs::file_status status = fs::status(folder / file, ignored);
        if (fs::is_regular_file(status) &&
            (status.permissions() & fs::perms::owner_exec) != fs::perms::none) {
            return (folder / file).string();
        }
    }
    return "";
}

}  // namespace bouton
