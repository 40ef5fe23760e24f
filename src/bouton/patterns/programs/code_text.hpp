// Names and lines of generated code, in either language.
#pragma once

#include <string>
#include <string_view>

namespace bouton::programs {

/// Whether it stands in the code as a whole word, or with a '(' at its end, as a call.
bool mentions(std::string_view code, std::string_view word);

/// Without the lines that start with the marker.
std::string without_comments(std::string_view code, std::string_view marker);

/// Four spaces deeper. Requires that each line is ended.
std::string indented(std::string_view code);

/// The name if it is of ASCII and starts with a letter, and otherwise "item".
std::string plain_name(const std::string& name);

/// The name, or one like it for which `is_taken` is false.
template <class Test>
std::string unused_name(const std::string& name, const Test& is_taken) {
    std::string own = name;
    for (int count = 2; is_taken(own); ++count) {
        own = name + std::to_string(count);
    }
    return own;
}

}  // namespace bouton::programs
