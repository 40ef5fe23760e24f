// The part of Python's builtins, methods and standard library that is written in the rule language
// itself, so that one text serves bytecode and native code.
//
// It raises where CPython raises. An `assert` is for what rule files lack, and cannot be caught.
#pragma once

#include <span>
#include <string_view>

namespace bouton::rules {

/// These two make one file, which every machine runs. A function `type__name` in it is a method.
std::string_view core_source();
std::string_view strings_source();
/// Its builtins, with a space after each.
std::string_view core_exports();

/// It is run when it is first imported. The machine may add members that are written in C++.
struct LibraryModule {
    std::string_view name;
    std::string_view names;  ///< Of its members, with a space after each.
    std::string_view source;
};

std::span<const LibraryModule> library_modules();

}  // namespace bouton::rules
