// The type of a game's positions, learnt from the positions themselves.
//
// A position that fits a schema has a flat form: a list of words from which it can be rebuilt.
//
//     boolean, number     the value
//     text                the length, and each character's rank in the game's alphabet
//     sequence            the length, and each item
//     record              each item
//     set                 a bitmask if it has only small numbers; or else -length, and each item
//
// Invariant: under one schema, no flat form is the beginning of another.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "bouton/rules/machine/value.hpp"

namespace bouton::rules {

/// A set of numbers from 0 to less than this is one word.
constexpr std::int64_t mask_bits = 61;
/// A tuple of unlike things is a record, unless it is longer than this.
constexpr std::size_t longest_record = 16;

struct Schema {
    enum class Kind : std::uint8_t { nothing, boolean, number, text, sequence, set, record };

    Kind kind = Kind::nothing;
    std::vector<Schema> items;  ///< One for a sequence or a set.

    bool is_scalar() const { return kind == Kind::boolean || kind == Kind::number; }
    friend bool operator==(const Schema&, const Schema&) = default;
};

struct SchemaRules {
    /// Whether a position is a tuple of fields, which is always a record.
    bool has_fields = false;
    /// Whether the rules might tell True from 1. If not, a bool may be stored as a number.
    bool strict = false;

    /// Empty for a position with None, a big integer, sets within sets, or very deep nesting.
    /// Requires a frozen one.
    std::optional<Schema> of(const Value& position, int depth = 0) const;
    /// A schema that fits whatever either of these does.
    std::optional<Schema> merge(const Schema& a, const Schema& b) const;
};

}  // namespace bouton::rules
