#include "bouton/games/position_file.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>

#include "bouton/core/error.hpp"
#include "bouton/core/text_encoding.hpp"
#include "bouton/core/unicode.hpp"
#include "bouton/core/wording.hpp"

namespace bouton {

namespace {

constexpr std::size_t largest_file = 1 << 20;

std::string contents_of(const std::string& path) {
    std::string bytes(largest_file, '\0');
    std::ifstream file(path, std::ios::binary);
    if (!file || file.read(bytes.data(), largest_file)) {
        throw InputError(file.gcount() == 0 ? "it cannot be read." : "it is too large.");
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
            throw InputError(fmt::format("the {} {}: {}", noun, quote(word), error.what()));
        }
    }
    try {
        parse(contents_of(word));
    } catch (const InputError& error) {
        throw InputError(fmt::format("the {} in {}: {}", noun, quote(word), error.what()));
    }
}

std::u32string typed_text(std::string_view bytes) {
    const TextEncoding encoding = TextEncoding::detect(bytes);
    std::u32string text;
    while (const std::optional<char32_t> taken = encoding.take(bytes, true)) {
        const char32_t code =
            ascii_twin(*taken) != 0 ? static_cast<char32_t>(ascii_twin(*taken)) : *taken;
        if (code == U'…') {
            text += U"...";
        } else if (code == '\r' || code == '\n') {
            text.erase(text.find_last_not_of(U" \n") + 1);
            text += text.empty() ? U"" : U"\n";
        } else if (code == ' ' || is_blank(code)) {
            text += text.empty() || text.back() == '\n' ? U"" : U" ";
        } else if (code != '"' && code != '\'' && !is_invisible(code)) {
            text += code;
        }
    }
    text.erase(text.find_last_not_of(U" \n") + 1);
    return text;
}

}  // namespace bouton
