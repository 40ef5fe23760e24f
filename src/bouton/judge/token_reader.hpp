// The tokens of a contest's input, a buffer at a time.
//
// Invariant: its memory is a fixed buffer, which grows only to hold a single longer token.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "bouton/base/budget.hpp"
#include "bouton/judge/number_scan.hpp"
#include "bouton/platform/text_encoding.hpp"

namespace bouton {

// Reads a file of numbers as people really save and paste it.
//
// In: whatever TextDecoder reads, with any kind of line end.
// Out: UTF-8 whose only bytes below '!' are space, tab and line feed. Unicode spaces and invisible
// marks become spaces, full-width characters become ASCII, and other control characters become
// their visible pictures, so that they show in an error.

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

class TokenReader {
public:
    /// In bytes. A longer token that is no number may come in pieces, of which the first is longer.
    static constexpr std::size_t longest_word = 10'000'000;

    TokenReader(ByteSource source, Budget& budget);

    bool at_end() { return next_ == scan_.tokens && !refill(); }

    /// Up to `most` of the next tokens, as far as they are numbers from 0 to 2^63 - 1 in plain
    /// digits. It may stop sooner, but is empty only if the next is no such number. Requires
    /// !at_end().
    std::span<const std::uint64_t> numbers(std::uint64_t most) const;

    /// The next token. Requires !at_end().
    std::string_view token() const { return token_at(next_); }

    void skip(std::size_t count) { next_ += count; }

    /// The line of the next token, or of the last one at the end. Counted from 1. O(buffer).
    std::uint64_t line() const;

private:
    const char* text() const { return buffer_.data() + scan_margin; }
    std::string_view token_at(std::size_t index) const;
    bool refill();
    void read_whole_tokens();

    CleanText source_;
    Budget& budget_;
    VectorTarget target_ = best_vector_target();
    BudgetVector<char> buffer_;
    std::size_t filled_ = 0;
    std::size_t scanned_ = 0;  // the rest of what is filled is the start of a token
    BudgetVector<std::uint64_t> values_;
    BudgetVector<std::uint32_t> ends_;
    Scanned scan_;
    std::size_t next_ = 0;
    std::uint64_t first_line_ = 1;  // of the buffer
    std::uint64_t last_token_line_ = 1;
};

}  // namespace bouton
