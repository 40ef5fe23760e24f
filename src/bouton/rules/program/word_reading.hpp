// Turns the words of a command into literals, as the rules' use of each field calls for.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bouton/rules/program/field_use.hpp"
#include "bouton/text/literal.hpp"

namespace bouton::rules {

/// What came of trying the rules on a reading: the number of moves, or nothing after a fault.
using Trial = std::function<std::optional<std::size_t>(const Literal&)>;

/// One word, for a field with this use. Throws InputError.
Literal read_word(const std::string& word, const FieldUse& use);

/// The words for a function of one argument. They give one literal if they are its entries, and
/// else one each. Throws InputError, also where two readings fit.
std::vector<Literal> read_words_of_one(std::span<const std::string> words, const std::string& name,
                                       const FieldUse& use, const Trial& trial);

/// Throws InputError if a number stands within a literal where the rules need a string.
void require_quoted(const Literal& argument, const std::string& name, const FieldUse& use);

}  // namespace bouton::rules
