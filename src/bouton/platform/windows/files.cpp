// Folders, and the files that are written for the user.
#include <fcntl.h>

#include <random>

#include "bouton/base/wording.hpp"
#include "bouton/platform/folders.hpp"
#include "bouton/platform/output_file.hpp"
#include "bouton/platform/windows/system.hpp"

namespace bouton {

namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_of_a_name_in_a_draft = 200;
constexpr int tries_for_a_draft = 6000;  // a minute

fs::path own_folder(const char* name) {
    const wchar_t* const base = _wgetenv(L"LOCALAPPDATA");
    return base != nullptr && fs::path(base).is_absolute() ? fs::path(base) / "bouton" / name : "";
}

/// NUL, CON and named pipes.
bool is_device(const std::string& path) {
    std::error_code ignored;
    return fs::absolute(path, ignored).native().starts_with(LR"(\\.\)");
}

fs::path target_of(const std::string& path) {
    std::error_code error;
    fs::path target = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? fs::path(path) : target;
}

}  // namespace

fs::path cache_folder() { return own_folder("cache"); }
fs::path state_folder() { return own_folder("state"); }

// What is under the user's own folders is private by Windows' defaults.

void make_private_folder(const fs::path& folder) {
    std::error_code ignored;
    fs::create_directories(folder, ignored);
}

bool is_private(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
}

std::optional<fs::path> make_unique_folder(const fs::path& parent, std::string_view prefix) {
    std::random_device random;
    fs::path folder = parent / fmt::format("{}{:08x}{:08x}", prefix, random(), random());
    std::error_code ignored;
    if (parent.is_absolute() && fs::create_directory(folder, ignored)) {
        return folder;
    }
    return std::nullopt;
}

std::error_code refusal_of_files(const fs::path& folder) {
    const HANDLE handle = CreateFileW(folder.c_str(), FILE_ADD_FILE,
                                      FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                      nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        return last_error();
    }
    CloseHandle(handle);
    return {};
}

void require_writable(const std::string& path, FileKind kind, std::span<const std::string> inputs) {
    if (is_device(path)) {
        return;
    }
    const fs::path target = target_of(path);
    if (std::error_code ignored; fs::exists(target, ignored)) {
        for (const std::string& input : inputs) {
            if (fs::equivalent(input, target, ignored)) {
                refuse_to_replace(path, tr("an input of this command"));
            }
        }
        require_of_kind(path, target, kind);
        if (_waccess(target.c_str(), 2) != 0) {
            refuse_to_write(path, describe_errno());
        }
    }
    if (const std::error_code refusal = refusal_of_files(target.parent_path())) {
        refuse_to_write(path, describe_error(refusal));
    }
}

OutputFile::OutputFile(std::string path, FileKind kind) : path_(std::move(path)) {
    require_writable(path_, kind);
    if (is_device(path_)) {
        descriptor_ = _wopen(fs::path(path_).c_str(), O_WRONLY | O_BINARY | O_NOINHERIT);
        require(descriptor_ >= 0);
        return;
    }
    target_ = target_of(path_);
    draft_ = target_.parent_path() /
             (L"." + target_.filename().native().substr(0, most_of_a_name_in_a_draft) +
              L".bouton-draft");
    take_draft(0);
}

/// Nobody else can open it for writing meanwhile. One whose writer was killed is simply replaced.
void OutputFile::take_draft(unsigned /*mode*/) {
    for (int tries = 1;; ++tries) {
        const HANDLE handle =
            CreateFileW(draft_.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr,
                        CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
        if (handle != INVALID_HANDLE_VALUE) {
            descriptor_ = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), O_BINARY);
            return;
        }
        if (GetLastError() != ERROR_SHARING_VIOLATION || tries == tries_for_a_draft) {
            refuse_to_write(path_, describe_error(last_error()));
        }
        Sleep(10);
    }
}

void OutputFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const int done =
            _write(descriptor_, bytes.data(),
                   static_cast<unsigned>(std::min<std::size_t>(bytes.size(), 1 << 30)));
        require(done >= 0);
        bytes.remove_prefix(static_cast<std::size_t>(done));
    }
}

void OutputFile::commit() {
    if (draft_.empty()) {
        return;
    }
    require(_commit(descriptor_) == 0);
    if (MoveFileExW(draft_.c_str(), target_.c_str(),
                    MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) == 0) {
        refuse_to_write(path_, describe_error(last_error()));
    }
    draft_.clear();
    _close(std::exchange(descriptor_, -1));  // or most readers could not open it
}

OutputFile::~OutputFile() {
    if (!draft_.empty()) {
        DeleteFileW(draft_.c_str());
    }
    if (descriptor_ >= 0) {
        _close(descriptor_);
    }
}

void OutputFile::require(bool done) const {
    if (!done) {
        refuse_to_write(path_, describe_errno());
    }
}

}  // namespace bouton
