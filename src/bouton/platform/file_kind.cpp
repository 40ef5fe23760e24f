#include "bouton/platform/file_kind.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>

#include "bouton/base/integer.hpp"
#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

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

bool is_of_kind(FileKind kind, std::string_view start, std::string_view extension) {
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
    if (kind == FileKind::csv) {
        const std::string_view header = start.substr(0, start.find_first_of("\r\n"));
        return ending == ".csv" ||
               (header.find("status,") != std::string::npos && header.ends_with(",note"));
    }
    return !looks_like_source(start) &&
           (ending == ".txt" || ending == ".in" || looks_like_input(start, ending.empty()));
}

std::string_view name_of(FileKind kind) {
    return std::array{"SVG picture", "contest input", "CSV file", "checkpoint",
                      "draft of the page"}[static_cast<std::size_t>(kind)];
}

}  // namespace bouton
