// The kinds of file that Bouton writes, and how an earlier file of each kind is known.
#pragma once

#include <cstdint>
#include <string_view>

namespace bouton {

enum class FileKind : std::uint8_t { picture, contest_input, csv, checkpoint, page_draft };

constexpr std::string_view checkpoint_magic = "BOUTONCP";

/// By its first bytes; or if it is text, by the `extension` of its name, such as ".svg".
bool is_of_kind(FileKind kind, std::string_view start, std::string_view extension);

/// "SVG picture".
std::string_view name_of(FileKind kind);

}  // namespace bouton
