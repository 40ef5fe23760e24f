// Which files may be replaced. This part of output_file.hpp is the same on every system.
#include <algorithm>
#include <array>
#include <cctype>
#include <fstream>

#include "bouton/base/wording.hpp"
#include "bouton/platform/output_file.hpp"

namespace bouton {

namespace {

constexpr std::size_t bytes_that_show_the_kind = 4096;

bool looks_like_source(std::string_view text) {
    const auto is_call = [](char a, char b) {
        return std::isalpha(static_cast<unsigned char>(a)) != 0 && b == '(';
    };
    return text.starts_with("#!") || text.find("#include") != std::string::npos ||
           std::ranges::adjacent_find(text, is_call) != text.end();
}

/// Numbers, with at most one other word on a line. Unless `may_start_with_word`, a number is first.
bool looks_like_input(std::string_view text, bool may_start_with_word) {
    constexpr std::string_view gaps = " \t\r\n";
    bool may_be_word = may_start_with_word;
    for (std::size_t at = 0; (at = text.find_first_not_of(gaps, at)) != std::string::npos;) {
        const std::string_view word = text.substr(at, text.find_first_of(gaps, at) - at);
        const bool is_number = Integer::parse(word).has_value();
        if (!is_number && !may_be_word) {
            return false;
        }
        const bool is_first = at == text.find_first_not_of(gaps);
        at += word.size();
        may_be_word = (is_number && (may_be_word || is_first)) ||
                      text.find_first_of("\r\n", at) < text.find_first_not_of(gaps, at);
    }
    return true;
}

}  // namespace

void refuse_to_write(const std::string& path, std::string_view cause) {
    throw input_error("cannot write {}: {}.", quote(path), cause);
}

void refuse_to_replace(const std::string& path, std::string_view what) {
    refuse_to_write(path, tr("it is {}. It was left as it is. Choose another name", what));
}

void require_of_kind(const std::string& path, const std::filesystem::path& target, FileKind kind) {
    std::error_code ignored;
    if (std::filesystem::is_directory(target, ignored)) {
        refuse_to_replace(path, tr("a folder"));
    }
    const bool is_plain = std::filesystem::is_regular_file(target, ignored);
    std::string start(bytes_that_show_the_kind, '\0');
    if (is_plain && std::filesystem::file_size(target, ignored) == 0) {
        return;
    }
    if (is_plain) {
        std::ifstream file(target, std::ios::binary);
        if (!file) {
            refuse_to_write(path, describe_errno());
        }
        file.read(start.data(), bytes_that_show_the_kind);
        start.resize(static_cast<std::size_t>(file.gcount()));
    }
    if (!is_plain || !is_of_kind(kind, start, target.extension().string())) {
        refuse_to_replace(path, tr("there already, and is no {}", name_of(kind)));
    }
}

void save_file(const std::string& path, FileKind kind, std::string_view bytes) {
    OutputFile file(path, kind);
    file.write(bytes);
    file.commit();
}

bool is_of_kind(FileKind kind, std::string_view start, std::string_view extension) {
    if (kind == FileKind::certificate || kind == FileKind::search_checkpoint) {
        constexpr std::size_t gzip_header_bytes = 10;
        return start.size() > gzip_header_bytes &&
               start.substr(gzip_header_bytes).starts_with(gzip_comment_of(kind));
    }
    if (kind == FileKind::checkpoint || start.find('\0') != std::string::npos) {
        return kind == FileKind::checkpoint && start.starts_with(checkpoint_magic);
    }
    const std::string ending = folded(extension);
    if (kind == FileKind::picture) {
        return ending == ".svg" || start.starts_with("<svg") ||
               (start.starts_with("<?xml") && start.find("<svg") != std::string::npos);
    }
    if (kind == FileKind::page_draft) {
        return ending == ".json";
    }
    if (kind == FileKind::proof) {
        return start.substr(0, start.find_first_of("\r\n")).ends_with(proof_mark);
    }
    if (kind == FileKind::csv) {
        const std::string_view header = start.substr(0, start.find_first_of("\r\n"));
        return ending == ".csv" ||
               (header.find("status,") != std::string::npos && header.ends_with(",note"));
    }
    return !looks_like_source(start) &&
           (ending == ".txt" || ending == ".in" || looks_like_input(start, ending.empty()));
}

std::string_view name_of(FileKind kind) {
    return std::array{
        tr("SVG picture"), tr("contest input"),         tr("CSV file"),
        tr("checkpoint"),  tr("draft of the page"),     tr("file of a saved proof"),
        tr("certificate"), tr("checkpoint of a search")}[static_cast<std::size_t>(kind)];
}

}  // namespace bouton
