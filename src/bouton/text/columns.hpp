// Lays rows of text out in aligned columns.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bouton {

using Row = std::vector<std::string>;

/// One line a row, indented by two spaces. `alignment` has an 'l' or an 'r' for each column.
std::vector<std::string> in_columns(const std::vector<Row>& rows, std::string_view alignment);

}  // namespace bouton
