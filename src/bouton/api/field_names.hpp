// The fields that each verb can print.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bouton {

/// Those of `solve` are those of `table` too. None, for a verb that has no fields.
std::vector<std::string> field_names(std::string_view verb);

/// Throws InputError, which lists them, unless the verb has such a field.
void require_field_name(std::string_view verb, std::string_view name);

}  // namespace bouton
