#include "cli/files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "bouton/core/text_encoding.hpp"
#include "bouton/core/unicode.hpp"
#include "bouton/core/wording.hpp"
#include "cli/terminal.hpp"

namespace bouton::cli {

namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_layout = 64 << 10;

/// Returns the errno, or 0.
int write_file(const std::string& path, const char* mode, std::string_view text) {
    std::FILE* const file = std::fopen(path.c_str(), mode);
    if (file == nullptr) {
        return errno;
    }
    const bool whole = std::fwrite(text.data(), 1, text.size(), file) == text.size();
    return std::fclose(file) == 0 && whole ? 0 : errno;
}

void require_written(const std::string& path, int error) {
    if (error != 0) {
        throw OutputError(fmt::format("cannot write {}: {}.", quote(path),
                                      std::generic_category().message(error)));
    }
}

}  // namespace

void save_file(const std::string& path, std::string_view text) {
    std::error_code ignored;
    if (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored)) {
        return require_written(path, write_file(path, "wb", text));  // such as /dev/stdout
    }
    const std::string target =
        fs::is_symlink(path, ignored) ? fs::weakly_canonical(path, ignored).string() : path;
    const std::string draft = fmt::format("{}.{}.tmp", target, getpid());
    int error = write_file(draft, "wbx", text);
    error = error == 0 && std::rename(draft.c_str(), target.c_str()) != 0 ? errno : error;
    if (error != 0 && error != EEXIST) {
        fs::remove(draft, ignored);
    }
    require_written(path, error);
}

std::string save_new_file(const std::string& stem, std::string_view text) {
    for (int copy = 1;; ++copy) {
        std::string path = copy == 1 ? stem + ".txt" : fmt::format("{}-{}.txt", stem, copy);
        if (const int error = write_file(path, "wbx", text); error != EEXIST) {
            if (error != 0) {
                unlink(path.c_str());
            }
            require_written(path, error);
            return path;
        }
    }
}

std::string text_or_file(const std::string& given) {
    std::error_code ignored;
    if (!fs::is_regular_file(given, ignored)) {
        return given;
    }
    std::ifstream file(given, std::ios::binary);
    if (!file || fs::file_size(given, ignored) > largest_layout) {
        throw InputError(fmt::format("cannot read {} as a layout: it is {}.", quote(given),
                                     file ? "too large" : "not readable"));
    }
    std::ostringstream stream;
    stream << file.rdbuf();
    const std::string bytes = std::move(stream).str();
    std::string_view rest = bytes;
    const TextEncoding encoding = TextEncoding::detect(rest);
    std::string text = " ";  // an empty file is an empty layout, not an absent one
    while (const std::optional<char32_t> code = encoding.take(rest, true)) {
        append_utf8(text, *code);
    }
    return text;
}

}  // namespace bouton::cli
