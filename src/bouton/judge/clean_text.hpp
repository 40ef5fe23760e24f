// Reads a file of numbers as people really save and paste it.
//
// In: whatever TextDecoder reads, with any kind of line end.
// Out: UTF-8 whose only bytes below '!' are space, tab and line feed. Unicode spaces and invisible
// marks become spaces, full-width characters become ASCII, and other control characters become
// their visible pictures, so that they show in an error.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>

#include "bouton/platform/text_encoding.hpp"

namespace bouton {

/// Fills the front of a buffer, and returns how many bytes it wrote: 0 only at the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;

class CleanText {
public:
    explicit CleanText(ByteSource source) : source_(std::move(source)) {}

    /// As a ByteSource. Plain ASCII goes straight into `buffer`, without a copy.
    std::size_t read(std::span<char> buffer);

private:
    void clean(std::string_view text);
    void append(char32_t code);

    ByteSource source_;
    TextDecoder decoder_;
    std::string clean_;  // decoded, but not yet handed out
    bool after_return_ = false;
    bool ended_ = false;
};

}  // namespace bouton
