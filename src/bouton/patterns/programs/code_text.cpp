#include "bouton/patterns/programs/code_text.hpp"

#include <algorithm>
#include <cctype>

namespace bouton::programs {

namespace {

std::string_view take_line(std::string_view& code) {
    const std::string_view line = code.substr(0, std::min(code.find('\n'), code.size() - 1) + 1);
    code.remove_prefix(line.size());
    return line;
}

}  // namespace

bool mentions(std::string_view code, std::string_view word) {
    const auto is_in_word = [&](std::size_t i) {
        const auto byte = static_cast<unsigned char>(i < code.size() ? code[i] : ' ');
        return std::isalnum(byte) != 0 || byte == '_' || byte > 0x7f;
    };
    for (std::size_t at = code.find(word); at != std::string_view::npos;
         at = code.find(word, at + 1)) {
        if (!is_in_word(at - 1) && (word.ends_with('(') || !is_in_word(at + word.size()))) {
            return true;
        }
    }
    return false;
}

std::string without_comments(std::string_view code, std::string_view marker) {
    std::string kept;
    while (!code.empty()) {
        const std::string_view line = take_line(code);
        kept += line.starts_with(marker) ? "" : line;
    }
    return kept;
}

std::string indented(std::string_view code) {
    std::string deeper;
    while (!code.empty()) {
        deeper.append("    ").append(take_line(code));
    }
    return deeper;
}

std::string plain_name(const std::string& name) {
    const bool is_plain =
        !name.empty() && name[0] != '_' &&
        std::ranges::all_of(name, [](unsigned char byte) { return byte <= 0x7f; });
    return is_plain ? name : "item";
}

}  // namespace bouton::programs
