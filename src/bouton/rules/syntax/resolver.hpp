// From a source to a tree that is ready to run. The parser makes it. The resolver binds each name
// to its variable by Python's rules of scope, and turns imports into assignments. A name, module or
// method that does not exist is refused there, whether or not it is ever reached.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "bouton/rules/syntax/tree.hpp"

namespace bouton::rules {

/// Recursive descent over Python's grammar. What rule files lack is refused here, by name.
/// The file as a function without parameters. Throws InputError. With `hidden`, every place is on
/// line 0.
Node& parse(const Source& source, Tree& tree, bool hidden = false);

/// What exists outside a file.
struct Surroundings {
    /// For each module, and for "" as the builtins: its names. Each is a variable of the standard
    /// library, or null for a function of the machine's own.
    std::map<std::string, std::map<std::string, Variable*>, std::less<>> modules;
    /// Has to be called with the name of a module before its variables are read.
    std::function<void(const std::string&)> open;
    /// The names that may follow a dot, unless the file makes its own with namedtuple().
    std::vector<std::string> methods;
    /// The names that a formula may use. An error lists them.
    std::vector<std::string> suggestions;
};

/// Throws InputError.
void resolve(Node& file, const Source& source, const Surroundings& surroundings, Tree& tree);

/// The global of that name in a resolved file, or null.
Variable* find_global(const Node& file, std::string_view name);

}  // namespace bouton::rules
