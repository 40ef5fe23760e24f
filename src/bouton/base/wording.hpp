// The phrases that messages share: users' text made safe to show, amounts, lists and suggestions.
// It also gives fmt and the errors to the files that make messages.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>
#include <string>
#include <string_view>
#include <system_error>

#include "bouton/base/error.hpp"
#include "bouton/base/integer.hpp"
#include "bouton/base/mapped.hpp"
#include "bouton/base/messages.hpp"

namespace bouton {

/// Integer, Dyadic, Score and the like. fmt takes them as they are.
template <class T>
concept HasText = requires(const T& value) { value.to_string(); };

/// With a message made as by tr().
template <class... Arguments>
InputError input_error(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    return InputError(tr(format, std::forward<Arguments>(arguments)...));
}

/// The text with its control characters and invalid bytes escaped, so a terminal only shows it.
std::string printable(std::string_view text);

/// printable(), with the middle of a long text left out.
std::string abridged(std::string_view text);

/// abridged(), in single quotes.
std::string quote(std::string_view text);

/// printable(), and quoted if a shell would take it for more than one plain word.
std::string shell_word(std::string_view text);

/// "1 heap", "3 heaps". The catalogue has the noun in the context "count", with {} for the number.
std::string counted(const Integer& count, std::string_view noun);

/// Two sentences in a row, with a space between them unless the first ends in Chinese.
std::string followed_by(std::string_view first, std::string_view second);

/// A position as a built-in game writes it. Only an empty one has words, such as "no heaps".
std::string position_in_words(std::string_view position);

/// The words, with the separator between each two.
std::string joined(std::span<const std::string> words, std::string_view separator);

/// "a, b and c". `last` may also be "or"; or "and also", which is the "and" between clauses.
std::string listed(std::span<const std::string> words, std::string_view last = "and");

/// "512 bytes", "1.5 GiB", or a power of two for an absurd size. Rounded up.
std::string describe_bytes(const Integer& bytes);

/// "0.25 s", "12 minutes", "3 years".
std::string describe_time(const Integer& milliseconds);

/// "No such file or directory". The second is for errno.
std::string describe_error(std::error_code error);
std::string describe_errno();

/// " Did you mean 'x'?" for the nearest of `known` if it is a likely slip for `word`, or else "".
std::string did_you_mean(std::string_view word, std::span<const std::string> known);

/// The form in which names are compared: lower case, with '-' for '_'.
std::string folded(std::string_view name);

}  // namespace bouton

template <bouton::HasText T>
struct fmt::formatter<T> : formatter<string_view> {
    auto format(const T& value, format_context& context) const {
        return formatter<string_view>::format(value.to_string(), context);
    }
};
