// The kernel that cuts clean text into tokens, and converts those that are short runs of digits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "bouton/platform/vector_target.hpp"

namespace bouton {

/// Stands for a token that is not 1 to 15 digits.
constexpr std::uint64_t odd_token = ~std::uint64_t{0};

/// The scan reads this many bytes on each side of the text, and writes this many spare entries.
constexpr std::size_t scan_margin = 64;

struct Scanned {
    std::size_t tokens = 0;
    std::size_t line_feeds = 0;
    bool any_odd = false;
};

/// Every byte below '!' is a space. `text` ends in one, is shorter than 2^32, and comes after one.
/// For each token, writes its value and the offset of its end. Both arrays need room for
/// text.size() / 2 + scan_margin entries, or for all the tokens and scan_margin more.
Scanned scan_numbers(std::string_view text, std::uint64_t* values, std::uint32_t* ends,
                     VectorTarget target);

}  // namespace bouton
