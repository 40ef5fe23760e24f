// The tokens of a contest's input, a buffer at a time.
//
// Invariant: its memory is a fixed buffer, which grows only to hold a single longer number.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "bouton/base/budget.hpp"
#include "bouton/judge/clean_text.hpp"
#include "bouton/judge/number_scan.hpp"

namespace bouton {

class TokenReader {
public:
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
