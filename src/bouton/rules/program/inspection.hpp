// What can be told about a rule file from its tree alone.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/rules/syntax/tree.hpp"

namespace bouton::rules {

/// Whether any of these builtins is named below `node`.
bool mentions(const Node& node, std::initializer_list<std::string_view> builtins);

/// Whether the file might treat True and 1 differently.
bool tells_bools_from_numbers(const Node& file);

struct Slip {
    Place place;
    std::string cause;
};

/// The statements below `node` that make a move and then drop it.
std::vector<Slip> forgotten_yields(const Node& node);

}  // namespace bouton::rules
