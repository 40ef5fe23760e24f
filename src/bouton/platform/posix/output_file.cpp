#include "bouton/platform/output_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_of_a_name_in_a_draft = 200;
constexpr int most_links_followed = 40;

void require_for(const std::string& path, bool done) {
    if (!done) {
        refuse_to_write(path, describe_errno());
    }
}

bool is_same_file(const struct stat& a, const struct stat& b) {
    return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/// Standard output or error if it is that file, or else -1.
int own_stream(const struct stat& file) {
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
        if (struct stat status{}; fstat(stream, &status) == 0 && is_same_file(status, file)) {
            return stream;
        }
    }
    return -1;
}

bool is_stream(const struct stat& file) {
    return S_ISCHR(file.st_mode) || S_ISFIFO(file.st_mode) || own_stream(file) >= 0;
}

/// Where its links lead, even if no file is there yet.
fs::path target_of(const std::string& path) {
    std::error_code ignored;
    fs::path target = fs::path(".") / path;
    for (int links = 0; links < most_links_followed && fs::is_symlink(target, ignored); ++links) {
        target = target.parent_path() / fs::read_symlink(target, ignored);
    }
    return target;
}

}  // namespace

void require_writable(const std::string& path, FileKind kind, std::span<const std::string> inputs) {
    struct stat old{};
    const bool exists = stat(path.c_str(), &old) == 0;
    require_for(path, exists || (errno == ENOENT && !path.empty()));
    for (const std::string& input : inputs) {
        if (struct stat read{};
            S_ISREG(old.st_mode) && stat(input.c_str(), &read) == 0 && is_same_file(read, old)) {
            refuse_to_replace(path, tr("an input of this command"));
        }
    }
    if (exists && is_stream(old)) {
        return;
    }
    const fs::path target = target_of(path);
    if (exists) {
        require_of_kind(path, target, kind);
    }
    require_for(path, (!exists || access(path.c_str(), W_OK) == 0) &&
                          access(target.parent_path().c_str(), W_OK | X_OK) == 0);
}

OutputFile::OutputFile(std::string path, FileKind kind) : path_(std::move(path)) {
    require_writable(path_, kind);
    struct stat old{};
    const bool exists = stat(path_.c_str(), &old) == 0;
    if (exists && is_stream(old)) {
        descriptor_ = own_stream(old) >= 0 ? fcntl(own_stream(old), F_DUPFD_CLOEXEC, 0)
                                           : open(path_.c_str(), O_WRONLY | O_CLOEXEC);
        require(descriptor_ >= 0);
        return;
    }
    target_ = target_of(path_);
    draft_ = target_.parent_path() /
             fmt::format(".{}.bouton-draft",
                         target_.filename().native().substr(0, most_of_a_name_in_a_draft));
    take_draft(exists ? old.st_mode & 0777 : 0666);
    if (exists) {
        // Only root may give a file away, and not every file system has owners or modes.
        [[maybe_unused]] const bool is_owned =
            fchown(descriptor_, old.st_uid, old.st_gid) == 0 ||
            fchown(descriptor_, static_cast<uid_t>(-1), old.st_gid) == 0;
        fchmod(descriptor_, old.st_mode & 07777);
    }
}

/// A draft that is there already is waited for. If it is there still, its writer was killed.
void OutputFile::take_draft(unsigned mode) {
    while (true) {
        const int made = open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        require(made >= 0 || errno == EEXIST);
        const int held =
            made >= 0 ? made : open(draft_.c_str(), O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        const bool is_unopened = held < 0 && errno != ENOENT;
        // A file system without locks still serves one run.
        while (flock(held, LOCK_EX) != 0 && errno == EINTR) {
        }
        const bool is_named = holds_draft(held);
        if (made >= 0 && is_named) {
            descriptor_ = made;
            return;
        }
        const int error = (is_named || is_unopened) && unlink(draft_.c_str()) != 0 ? errno : 0;
        if (held >= 0) {
            close(held);
        }
        errno = error;
        require(error == 0 || error == ENOENT);
    }
}

bool OutputFile::holds_draft(int descriptor) const {
    struct stat named{};
    struct stat held{};
    return lstat(draft_.c_str(), &named) == 0 && fstat(descriptor, &held) == 0 &&
           is_same_file(named, held);
}

void OutputFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t done = ::write(descriptor_, bytes.data(), bytes.size());
        require(done >= 0 || errno == EINTR);
        bytes.remove_prefix(done < 0 ? 0 : static_cast<std::size_t>(done));
    }
}

void OutputFile::commit() {
    if (draft_.empty()) {
        return;
    }
    require(fsync(descriptor_) == 0);
    if (!holds_draft(descriptor_)) {
        refuse_to_write(path_, tr("another run is writing it"));
    }
    require(rename(draft_.c_str(), target_.c_str()) == 0);
    draft_.clear();
    // The file is in place by now, and some file systems cannot flush a folder.
    if (const int folder = open(target_.parent_path().c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

OutputFile::~OutputFile() {
    if (holds_draft(descriptor_)) {
        unlink(draft_.c_str());
    }
    close(descriptor_);
}

void OutputFile::require(bool done) const { require_for(path_, done); }

}  // namespace bouton
