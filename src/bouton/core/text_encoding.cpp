#include "bouton/core/text_encoding.hpp"

#include "bouton/core/unicode.hpp"

namespace bouton {

namespace {

constexpr char32_t replacement = 0xfffd;

char32_t unit_at(std::string_view bytes, const TextEncoding& encoding) {
    char32_t code = 0;
    for (std::size_t i = 0; i < encoding.unit; ++i) {
        code = code << 8 |
               static_cast<unsigned char>(bytes[encoding.big_endian ? i : encoding.unit - 1 - i]);
    }
    return code;
}

std::optional<char32_t> take_narrow(std::string_view& bytes, bool last) {
    const Utf8Char next = first_utf8(bytes);
    if (!next.valid && !last && bytes.size() < 4) {
        return std::nullopt;
    }
    // The wide space of GBK, and the no-break space of the Windows and Latin code pages.
    if (bytes.starts_with("\xa1\xa1")) {
        bytes.remove_prefix(2);
        return U'\u3000';
    }
    bytes.remove_prefix(next.size);
    return next.valid || next.code == 0xa0 ? next.code : replacement;
}

}  // namespace

TextEncoding TextEncoding::detect(std::string_view start) {
    for (const std::size_t unit : {std::size_t{4}, std::size_t{2}}) {
        for (const bool big_endian : {false, true}) {
            const TextEncoding encoding{.unit = unit, .big_endian = big_endian};
            const char32_t first = start.size() < unit ? 0 : unit_at(start, encoding);
            if (first == 0xfeff || (first > 0 && first < 0x80)) {
                return encoding;
            }
        }
    }
    return {};
}

std::optional<char32_t> TextEncoding::take(std::string_view& bytes, bool last) const {
    if (bytes.empty()) {
        return std::nullopt;
    }
    if (unit == 1) {
        return take_narrow(bytes, last);
    }
    char32_t code = bytes.size() < unit ? replacement : unit_at(bytes, *this);
    const bool paired = unit == 2 && code >= 0xd800 && code < 0xdc00;
    if (bytes.size() < (paired ? 4 : unit)) {
        if (!last) {
            return std::nullopt;
        }
        bytes = {};
        return replacement;
    }
    bytes.remove_prefix(unit);
    if (paired && unit_at(bytes, *this) >> 10 == 0xdc00 >> 10) {
        code = 0x10000 + ((code & 0x3ff) << 10 | (unit_at(bytes, *this) & 0x3ff));
        bytes.remove_prefix(unit);
    }
    return code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? replacement : code;
}

}  // namespace bouton
