// The type of a game's positions, learnt from the positions themselves.
//
// A position that fits a schema has a flat form: a list of words from which it can be rebuilt.
//
//     boolean, number     the value
//     letter              its rank in the game's alphabet
//     wide                four limbs of 32 bits, from the highest, which has the sign
//     text                the length, and each character's rank
//     sequence            the length, and each item
//     record              each item
//     set                 a bitmask if it has only small numbers, or only pairs of them; or else
//                         -length, and each item
//
// What is optional starts with 1, or is just 0 for None. If it is a single word, then that is
// raised by 1 instead, unless it is negative.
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
/// So is a set of pairs, if each second number is below this. (r, c) is bit r * mask_columns + c.
constexpr std::int64_t mask_columns = 8;
constexpr int limbs = 4;
constexpr int limb_bits = 32;
/// A tuple of unlike things is a record, unless it is longer than this.
constexpr std::size_t longest_record = 16;

struct Schema {
    enum class Kind : std::uint8_t {
        nothing,
        boolean,
        number,
        letter,
        wide,
        text,
        sequence,
        set,
        record
    };

    Kind kind = Kind::nothing;
    std::vector<Schema> items;  ///< One for a sequence or a set.
    bool optional = false;      ///< It may be None.

    bool is_scalar() const { return kind == Kind::boolean || kind == Kind::number; }
    bool is_plain_number() const { return is_scalar() && !optional; }
    /// Whether its flat form is one word, whatever the value.
    bool is_single() const { return kind <= Kind::letter; }
    /// These two require a set.
    bool has_numbers() const { return items[0].kind == Kind::number && !items[0].optional; }
    bool has_pairs() const {
        return items[0].kind == Kind::sequence && !items[0].optional && items[0].has_numbers();
    }
    bool contains(Kind wanted) const;

    friend bool operator==(const Schema&, const Schema&) = default;
};

/// These are negative for a number or a pair that no mask holds.
constexpr std::int64_t mask_for(std::int64_t n) {
    return n >= 0 && n < mask_bits ? std::int64_t{1} << n : -1;
}
constexpr std::int64_t mask_for(std::int64_t row, std::int64_t column) {
    const bool is_small = row >= 0 && row < mask_bits && column >= 0 && column < mask_columns;
    return is_small ? mask_for(row * mask_columns + column) : -1;
}
/// Replaces the set that is listed from `start` on by its mask, if it has one.
void shorten_set(const Schema& set, std::vector<std::int64_t>& flat, std::size_t start);

void append_limbs(std::vector<std::int64_t>& flat, Int128 number);
Int128 take_limbs(const std::int64_t*& flat);

struct SchemaRules {
    /// Whether a position is a tuple of fields, which is always a record.
    bool has_fields = false;
    /// Whether the rules might tell True from 1. If not, a bool may be stored as a number.
    bool strict = false;

    /// Empty for None alone, and for a position with an integer past 128 bits, sets within sets, or
    /// very deep nesting. Requires a frozen one.
    std::optional<Schema> of(const Value& position, int depth = 0) const;
    /// A schema that fits whatever either of these does.
    std::optional<Schema> merge(const Schema& a, const Schema& b) const;
};

}  // namespace bouton::rules
