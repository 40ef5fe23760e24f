// A table as text for a person: a row, a grid or a list, in which the losing positions stand out.
#pragma once

#include <cstdint>
#include <string>

#include "bouton/bouton.hpp"

namespace bouton::front {

/// `wrap` lays a sequence out in rows of that width, unless it is 0.
std::string to_text(const Table& table, std::uint64_t wrap, bool colour);

/// A line that says that the table is a sample, or "".
std::string sampling_line(const Table& table);

/// The positions alone, one on each line.
std::string positions_text(const Table& table);

}  // namespace bouton::front
