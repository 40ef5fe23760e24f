#include "bouton/rules/syntax/source.hpp"

#include <array>
#include <system_error>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/platform/input_file.hpp"
#include "bouton/platform/text_encoding.hpp"

namespace bouton::rules {

namespace {

constexpr std::size_t largest_file = 4 << 20;
constexpr std::size_t context = 70;  // characters shown on each side of a caret

/// As the text shows on a terminal, and how many columns it takes there.
std::pair<std::string, std::size_t> shown(std::u32string_view text) {
    std::string out;
    std::size_t columns = 0;
    for (const char32_t code : text) {
        const std::string piece = code == '\t' ? "    " : printable(to_utf8({&code, 1}));
        out += piece;
        columns += display_width(piece);
    }
    return {out, columns};
}

}  // namespace

Source::Source(std::string name, std::string_view bytes) : name_(std::move(name)) {
    char32_t previous = 0;
    for (const char32_t code : from_utf8(decode_text(bytes))) {
        const bool after_return = std::exchange(previous, code) == '\r';
        if ((code != '\n' || !after_return) && (code != 0xfeff || !text_.empty())) {
            append_utf8(text_, code == '\r' ? '\n' : code);
        }
    }
    text_.erase(text_.find_last_not_of('\x1a') + 1);
    if (!text_.ends_with('\n')) {
        text_ += '\n';
    }
}

Source Source::read(const std::string& path) {
    std::string bytes;
    try {
        const InputFile file(path);
        std::array<char, 4096> chunk{};
        for (std::optional<std::size_t> size; size != 0U && bytes.size() <= largest_file;) {
            size = file.read(chunk);
            if (!size) {
                throw Interrupted();
            }
            bytes.append(chunk.data(), *size);
        }
    } catch (const std::system_error& error) {
        throw input_error("cannot read {}: {}.", quote(path), describe_error(error.code()));
    }
    if (bytes.size() > largest_file) {
        throw input_error("{} is larger than {}, the most for a rule file.", quote(path),
                          describe_bytes(largest_file));
    }
    return {path, bytes};
}

std::string_view Source::line_before(Place place) const {
    const std::string_view before = text().substr(0, place.offset);
    return before.substr(before.rfind('\n') + 1);
}

std::string Source::locate(Place place) const {
    return fmt::format("{}:{}:{}", printable(name_), place.line,
                       from_utf8(line_before(place)).size() + 1);
}

InputError Source::error(Place place, std::string_view cause) const {
    Diagnostic parts{.source = printable(name_), .line = place.line, .cause = std::string(cause)};
    if (place.line == 0) {
        return {fmt::format("{}: {}", parts.source, cause), parts};
    }
    std::u32string before = from_utf8(line_before(place));
    parts.column = before.size() + 1;
    std::u32string rest =
        from_utf8(text().substr(place.offset, text_.find('\n', place.offset) - place.offset));
    if (before.size() > context) {
        before.replace(0, before.size() - context, U"...");
    }
    if (rest.size() > context) {
        rest.replace(context, rest.size(), U"...");
    }
    const auto [start, columns] = shown(before);
    parts.code = start + shown(rest).first;
    return {fmt::format("{}: {}\n{:>5} | {}\n{:>5} | {}^", locate(place), cause, place.line,
                        parts.code, "", std::string(columns, ' ')),
            parts};
}

}  // namespace bouton::rules
