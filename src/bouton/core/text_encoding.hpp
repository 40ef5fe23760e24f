// The encodings in which editors and shells save a text file.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace bouton {

struct TextEncoding {
    std::size_t unit =
        1;  ///< Bytes: 1 for UTF-8 and other extensions of ASCII, 2 or 4 for UTF-16 or 32.
    bool big_endian = false;

    /// Judges by the byte-order mark, or else by where the zero bytes of ASCII characters fall.
    /// `start` is the first four bytes, or the whole of a shorter file.
    static TextEncoding detect(std::string_view start);

    /// Removes one character from the front of `bytes`. Empty if they end within it, unless they
    /// are the `last`. A malformed character is U+FFFD.
    std::optional<char32_t> take(std::string_view& bytes, bool last) const;
};

}  // namespace bouton
