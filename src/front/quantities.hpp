// The numbers and choices that options take. Each function throws InputError, naming `option`.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bouton::front {

std::uint64_t parse_count(std::string_view option, std::string_view text, std::uint64_t least,
                          std::uint64_t most);

/// The index of the text among the choices. An error lists only the first `shown` of them, since
/// the rest are other names for those.
std::size_t parse_choice(std::string_view option, std::string_view text,
                         const std::vector<std::string>& choices, std::size_t shown = 2);

/// Seconds, as in "2" or "0.5", or with a unit: ms, s, m, h.
std::chrono::milliseconds parse_duration(std::string_view option, std::string_view text);

/// Bytes, or with a unit: K, M, G, T, each 1024 of the last. "4G", "4GB" and "4GiB" are alike.
std::uint64_t parse_size(std::string_view option, std::string_view text);

}  // namespace bouton::front
