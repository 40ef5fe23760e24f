// A word that is either a position or the name of a file that holds one.
#include <filesystem>
#include <fstream>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/games/position_text.hpp"
#include "bouton/platform/text_encoding.hpp"

namespace bouton {

namespace {

constexpr std::size_t largest_file = 1 << 20;

std::string contents_of(const std::string& path) {
    std::string bytes(largest_file, '\0');
    std::ifstream file(std::filesystem::path(path), std::ios::binary);
    if (!file || file.read(bytes.data(), largest_file)) {
        throw InputError(file.gcount() == 0 ? tr("it cannot be read.")
                                            : tr("it is too large. The most is {}.",
                                                 describe_bytes(largest_file)));
    }
    bytes.resize(static_cast<std::size_t>(file.gcount()));
    return bytes;
}

}  // namespace

void read_word_or_file(const std::string& word, std::string_view noun, const Budget& budget,
                       const std::function<void(std::string_view)>& parse) {
    try {
        parse(word);
        return;
    } catch (const InputError& error) {
        if (std::error_code ignored;
            !budget.may_read_files() || !std::filesystem::is_regular_file(word, ignored)) {
            throw input_error("the {} {}: {}", noun, quote(word), error.what());
        }
    }
    try {
        parse(contents_of(word));
    } catch (const InputError& error) {
        throw input_error("the {} in {}: {}", noun, quote(word), error.what());
    }
}

std::u32string typed_lines(std::string_view bytes) {
    constexpr char32_t dos_end = 0x1a;
    std::u32string text;
    char32_t previous = 0;
    for (const char32_t typed : from_utf8(decode_text(bytes))) {
        const char32_t code = as_ascii(typed);
        const bool after_return = std::exchange(previous, code) == '\r';
        if (code == U'…') {
            text += U"...";
        } else if (code == '\r' || code == '\n') {
            text.erase(text.find_last_not_of(' ') + 1);
            text += code == '\n' && after_return ? U"" : U"\n";
        } else if (is_blank(code)) {
            text += text.empty() || text.back() == '\n' ? U"" : U" ";
        } else if (code != '"' && code != '\'' && code != dos_end && !is_invisible(code)) {
            text += code;
        }
    }
    text.erase(text.find_last_not_of(' ') + 1);
    return text;
}

std::u32string typed_text(std::string_view bytes) {
    std::u32string text;
    for (const char32_t code : typed_lines(bytes)) {
        if (code != '\n' || (!text.empty() && text.back() != '\n')) {
            text += code;
        }
    }
    text.erase(text.find_last_not_of('\n') + 1);
    return text;
}

}  // namespace bouton
