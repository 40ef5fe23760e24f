// Writes a contest's input by its layout.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bouton/judge/layout.hpp"
#include "bouton/text/literal.hpp"

namespace bouton {

/// One test, from a value for each item. A length that has none is taken from its list. Empty if
/// the test would be read as the sentinel. Throws InputError where the values do not fit the
/// layout.
std::optional<std::string> write_test(const Layout& layout,
                                      std::vector<std::optional<Literal>> values);

/// A whole input, with its count or its sentinel.
std::string write_input(const Layout& layout, std::span<const std::string> tests);

}  // namespace bouton
