#include "bouton/platform/command_words.hpp"

#include <filesystem>
#include <utility>

#include "bouton/base/wording.hpp"

namespace bouton {

std::optional<std::vector<std::string>> shell_words(std::string_view text) {
    constexpr std::string_view escaped_in_quotes = "$`\"\\\n";
    constexpr bool has_escapes = std::filesystem::path::preferred_separator == '/';
    std::vector<std::string> words;
    char mark = 0;
    bool between = true;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool is_escape = text[i] == '\\' && has_escapes && i + 1 < text.size() &&
                               (mark == 0 || (mark == '"' && escaped_in_quotes.find(text[i + 1]) !=
                                                                 std::string::npos));
        const char c = text[is_escape ? ++i : i];
        if (is_escape && c == '\n') {
            continue;
        }
        if (!is_escape && mark == 0 && (c == ' ' || c == '\t' || c == '\n')) {
            between = true;
            continue;
        }
        words.resize(words.size() + (std::exchange(between, false) ? 1 : 0));
        if (!is_escape && (mark == 0 ? c == '"' || c == '\'' : c == mark)) {
            mark = mark == 0 ? c : '\0';
        } else {
            words.back() += c;
        }
    }
    return mark == 0 ? std::optional(std::move(words)) : std::nullopt;
}

std::vector<std::string> command_words(const std::string& text, std::string_view place) {
    if (std::error_code ignored; std::filesystem::is_regular_file(text, ignored)) {
        return {std::filesystem::path(text).has_parent_path() ? text : "./" + text};
    }
    std::optional<std::vector<std::string>> words = shell_words(text);
    if (!words) {
        throw input_error("{}: a quote is never closed in {}.", place, quote(text));
    }
    return std::move(*words);
}

}  // namespace bouton
