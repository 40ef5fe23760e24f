// The one way in which a file is written for the user.
//
// Invariant: the file is always whole, the old or the new, and an old one of another kind stays.
// The new one is written beside it as a draft, given its mode and owner, flushed to the disk and
// renamed. The draft is also a lock, so the writers of one file take turns. A symbolic link is
// followed. A terminal, a pipe or the process's own output is simply written to.
//
// Every failure is an InputError that names the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "bouton/base/pinned.hpp"

namespace bouton {

/// The kinds of file that Bouton writes.
enum class FileKind : std::uint8_t {
    picture,
    contest_input,
    csv,
    checkpoint,
    page_draft,
    proof,
    certificate,
    search_checkpoint
};

constexpr std::string_view checkpoint_magic = "BOUTONCP";
/// Ends the first line of each file of a proof.
constexpr std::string_view proof_mark = ", written by bouton prove.";  // not a message

/// Of the kinds that are compressed.
constexpr std::string_view gzip_comment_of(FileKind kind) {
    return kind == FileKind::certificate ? "bouton certificate" : "bouton checkpoint";
}

/// A file is known by its first bytes; or if it is text, by its `extension`, such as ".svg".
bool is_of_kind(FileKind kind, std::string_view start, std::string_view extension);

/// "SVG picture".
std::string_view name_of(FileKind kind);

/// Refuses, before any work, a file that could not be written or is one of the `inputs`. Those may
/// be any words of a command, whether they name files or not.
void require_writable(const std::string& path, FileKind kind,
                      std::span<const std::string> inputs = {});

/// For the systems' own parts. Each throws InputError.
[[noreturn]] void refuse_to_write(const std::string& path, std::string_view cause);
[[noreturn]] void refuse_to_replace(const std::string& path, std::string_view what);
/// Requires that `path` leads to `target`, which exists. An empty file is of any kind.
void require_of_kind(const std::string& path, const std::filesystem::path& target, FileKind kind);

void save_file(const std::string& path, FileKind kind, std::string_view bytes);

/// For a file that comes in pieces, or that depends on the old one. Without commit() it stays as it
/// was.
class OutputFile : public Pinned {
public:
    OutputFile(std::string path, FileKind kind);
    ~OutputFile();

    void write(std::string_view bytes);
    void commit();

private:
    void take_draft(unsigned mode);
    bool holds_draft(int descriptor) const;
    void require(bool done) const;

    std::string path_;
    std::filesystem::path target_;
    std::filesystem::path draft_;  // empty if there is none
    int descriptor_ = -1;
};

}  // namespace bouton
