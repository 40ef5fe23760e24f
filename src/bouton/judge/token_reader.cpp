#include "bouton/judge/token_reader.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "bouton/base/error.hpp"
#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

constexpr std::size_t chunk = 64 << 10;
constexpr std::size_t longest_token = std::size_t{1} << 31;

bool is_space(char c) { return static_cast<unsigned char>(c) <= ' '; }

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

TokenReader::TokenReader(ByteSource source, Budget& budget)
    : source_(std::move(source)),
      budget_(budget),
      buffer_(scan_margin, ' ', &budget),
      values_(&budget),
      ends_(&budget) {}

std::span<const std::uint64_t> TokenReader::numbers(std::uint64_t most) const {
    const auto run =
        std::span(values_).subspan(next_, std::min<std::size_t>(most, scan_.tokens - next_));
    return scan_.any_odd ? std::span(run.begin(), std::ranges::find(run, odd_token)) : run;
}

std::uint64_t TokenReader::line() const {
    if (next_ == scan_.tokens) {
        return last_token_line_;
    }
    return first_line_ +
           static_cast<std::uint64_t>(std::count(text(), text() + ends_[next_], '\n'));
}

std::string_view TokenReader::token_at(std::size_t index) const {
    const char* const end = text() + ends_[index];
    const char* begin = index == 0 ? text() : text() + ends_[index - 1];
    while (is_space(*begin)) {
        ++begin;
    }
    return {begin, end};
}

bool TokenReader::refill() {
    while (next_ == scan_.tokens) {
        budget_.poll();
        first_line_ += scan_.line_feeds;
        scan_ = {};
        next_ = 0;
        read_whole_tokens();
        if (scanned_ == 0) {
            return false;
        }
        if (const std::size_t room = std::min(scanned_, chunk) / 2 + 1 + scan_margin;
            values_.size() < room) {
            values_.resize(room);
            ends_.resize(room);
        }
        scan_ = scan_numbers({text(), scanned_}, values_.data(), ends_.data(), target_);
    }
    last_token_line_ = first_line_ + scan_.line_feeds -
                       static_cast<std::uint64_t>(
                           std::count(text() + ends_[scan_.tokens - 1], text() + scanned_, '\n'));
    for (std::size_t i = 0; scan_.any_odd && i < scan_.tokens; ++i) {
        if (values_[i] == odd_token) {
            const std::string_view digits = token_at(i);
            const char* const last = std::to_address(digits.end());
            std::uint64_t value = 0;
            const auto [end, error] = std::from_chars(std::to_address(digits.begin()), last, value);
            values_[i] =
                error == std::errc() && end == last && value >> 63 == 0 ? value : odd_token;
        }
    }
    return true;
}

/// Reads until the buffer holds a space, and sets scanned_ to just past the last one.
void TokenReader::read_whole_tokens() {
    std::memmove(buffer_.data() + scan_margin, text() + scanned_, filled_ - scanned_);
    filled_ -= std::exchange(scanned_, 0);
    while (scanned_ == 0) {
        if (filled_ > longest_token) {
            throw LimitError(tr("the input holds a number of more than 2^31 digits."));
        }
        buffer_.resize(std::max(buffer_.size(), filled_ + chunk + 2 * scan_margin));
        char* const start = buffer_.data() + scan_margin;
        const std::span<char> fresh(start + filled_, source_.read({start + filled_, chunk}));
        filled_ += fresh.size();
        const auto space = std::find_if(fresh.rbegin(), fresh.rend(), is_space);
        if (space != fresh.rend()) {
            scanned_ = filled_ - static_cast<std::size_t>(space - fresh.rbegin());
            return;
        }
        // A token that is no number and too long for a word is only ever shown in an error, so its
        // start will do.
        const bool is_junk = filled_ > longest_word &&
                             std::ranges::any_of(fresh, [](char c) { return c < '0' || c > '9'; });
        if (fresh.empty() || is_junk) {
            if (filled_ > 0) {
                start[filled_++] = ' ';
            }
            scanned_ = filled_;
            return;
        }
        budget_.poll();
    }
}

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
