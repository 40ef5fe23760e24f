// The part of Python's builtins, methods and standard library that is written in the rule language
// itself, so that one text serves bytecode and native code.
#pragma once

#include <span>
#include <string_view>

namespace bouton::rules {

/// Its functions are named in two ways:
///
///     name         a builtin, or a member of a module, if library_exports() lists it
///     type__name   a method
std::string_view library_source();

struct LibraryExports {
    std::string_view module;  ///< "" for the builtins.
    std::string_view names;   ///< With a space after each.
};

std::span<const LibraryExports> library_exports();

}  // namespace bouton::rules
