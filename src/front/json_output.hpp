// A Tree as JSON. An integer past 2^53 is a string, so that no reader rounds it, and a byte that is
// not UTF-8 becomes U+FFFD.
#pragma once

#include "front/answer_trees.hpp"

namespace bouton::front {

/// Indented, or else on one line. Both end with a line feed.
std::string to_json(const Tree& tree);
std::string to_json_line(const Tree& tree);

/// With one entry on each line.
std::string to_json(const Table& table);
/// A suite is written as it runs: `count` cases came before this one, or before the end.
std::string to_json(const SuiteCase& one, std::size_t count);
std::string to_json(const SuiteAnswer& answer, std::size_t count);

}  // namespace bouton::front
