// Bytes as editors and shells save them, to UTF-8. ICU does the work.
//
// In: UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or GBK. A byte that fits none of
// them is read as Latin-1. A byte-order mark and the line ends are kept.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace bouton {

/// Throws InputError if the bytes need ICU and it is not installed.
std::string decode_text(std::string_view bytes);

/// The same, for bytes that come in pieces.
class TextDecoder {
public:
    /// It may hold some bytes back, unless they are the `last`.
    std::string decode(std::string_view bytes, bool last);

    /// Whether ASCII that came next would pass unchanged.
    bool is_clear() const { return !converter_ && held_.empty(); }

private:
    class Converter;

    std::shared_ptr<Converter> converter_;
    std::string held_;
};

}  // namespace bouton
