// A table as an SVG picture: a scatter of a sequence, a sequence wrapped into rows, or a heat map.
//
// The colours are Okabe and Ito's, and ramps of one hue, which keep their meaning for colour-blind
// readers.
#pragma once

#include <cstdint>
#include <string>

#include "bouton/text/domain_table.hpp"

namespace bouton {

/// Draws the first field. `wrap` is the width of a wrapped sequence, or 0. Throws InputError unless
/// one or two numbers vary.
std::string write_svg(const Table& table, std::uint64_t wrap);

/// printable(), and safe in an element or an attribute.
std::string xml_text(std::string_view text);

}  // namespace bouton
