// Reads the words of a command as a position of a rule file.
#pragma once

#include <string>
#include <vector>

#include "bouton/rules/program/program.hpp"

namespace bouton::rules {

/// The parts of the sum, frozen. With `as_fields`, start() is passed over. Throws InputError.
std::vector<Value> read_position(Program& program, const std::vector<std::string>& words,
                                 bool as_fields);

Signature signature_of(Program& program, bool of_fields);

/// Requires a frozen value. Faults unless it has the fields of a position.
void require_fields(const Program& program, const Value& position);

}  // namespace bouton::rules
