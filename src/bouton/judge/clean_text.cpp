#include "bouton/judge/clean_text.hpp"

#include <algorithm>
#include <utility>

#include "bouton/base/unicode.hpp"
#include "bouton/platform/vector_target.hpp"

namespace bouton {

namespace {

constexpr char32_t dos_end_of_file = 0x1a;
constexpr char32_t control_pictures = 0x2400;

bool is_plain(char c) {
    const auto byte = static_cast<unsigned char>(c);
    return static_cast<unsigned char>(byte - ' ') <= '~' - ' ' ||
           static_cast<unsigned char>(byte - '\t') <= '\n' - '\t';
}

/// No early exit, so that it is vectorised.
BOUTON_WIDE bool all_plain(std::span<const char> bytes) {
    unsigned char odd = 0;
    for (const char c : bytes) {
        odd |= static_cast<unsigned char>(!is_plain(c));
    }
    return odd == 0;
}

}  // namespace

std::size_t CleanText::read(std::span<char> buffer) {
    while (clean_.empty() && !ended_) {
        const std::span<const char> got = buffer.first(source_(buffer));
        ended_ = got.empty();
        if (decoder_.is_clear() && !after_return_ && got.size() > 1 && all_plain(got)) {
            return got.size();
        }
        clean(decoder_.decode({got.data(), got.size()}, ended_));
    }
    const std::size_t size = clean_.copy(buffer.data(), buffer.size());
    clean_.erase(0, size);
    return size;
}

void CleanText::clean(std::string_view text) {
    while (!text.empty()) {
        if (!after_return_ && is_plain(text[0])) {
            const std::string_view run(text.begin(), std::ranges::find_if_not(text, is_plain));
            clean_ += run;
            text.remove_prefix(run.size());
        } else {
            const Utf8Char next = first_utf8(text);
            append(next.code);
            text.remove_prefix(next.size);
        }
    }
}

void CleanText::append(char32_t code) {
    const bool after_return = std::exchange(after_return_, code == '\r');
    if (code == '\n' || code == '\r' || code == 0x85 || code == 0x2028 || code == 0x2029) {
        if (code != '\n' || !after_return) {
            clean_ += '\n';
        }
    } else if (is_blank(code) || is_invisible(code) || code == dos_end_of_file) {
        clean_ += ' ';
    } else if (const char twin = ascii_twin(code); twin != 0) {
        clean_ += twin;
    } else {
        append_utf8(clean_, code < ' ' ? control_pictures + code : code);
    }
}

}  // namespace bouton
