// Tells from the code what kind of value each argument of a function is meant to be, so that the
// word 1011 can be read as a number, a string or a tuple.
//
// It follows each argument, its items and their items through variables and helper functions, and
// notes what they meet: a string that they are compared with, a number that is taken from them.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "bouton/rules/machine/value.hpp"
#include "bouton/rules/syntax/tree.hpp"

namespace bouton::rules {

class Program;

struct FieldUse {
    enum class Kind : std::uint8_t {
        plain,       ///< A number, or else nothing tells.
        sequence,    ///< A tuple or a string, and nothing tells which.
        entries,     ///< A tuple, of numbers as far as can be told.
        numeral,     ///< A string that is not looked into, and so may stand for a number.
        text,        ///< Any other string.
        characters,  ///< A string, though a tuple of strings would do.
        letters,     ///< A tuple of strings that are not looked into.
        rows,        ///< A tuple of strings that are.
    };

    Kind kind = Kind::plain;
    /// Whether the code compares it, or an item of it, with a string that holds a bracket.
    bool has_brackets = false;

    /// Of the last three kinds: numbers would do too, as far as can be told. `a[i] == "#"` leaves
    /// that open, and `a[i] == "1"` does not.
    bool may_hold_numbers = false;

    /// Of a plain one: the code uses it as a number, and never as a string.
    bool is_number = false;

    /// Whether a bare word is a string.
    bool is_text() const { return kind >= Kind::numeral && kind <= Kind::characters; }
    /// Whether bare numbers are its entries.
    bool takes_numbers() const {
        return kind == Kind::sequence || kind == Kind::entries || may_hold_numbers;
    }
};

/// One for each parameter of start(), or with `of_fields` for each field. Requires a program that
/// has run.
std::vector<FieldUse> field_uses(Program& program, bool of_fields);

/// The little that is needed of a value: whether it is a number, a string, a container or a
/// function, or else comes from the argument that is being followed.
struct Sketch {
    /// Where two meet, the later kind tells more.
    enum class Kind : std::uint8_t { unknown, function, number, text, record, row, map, followed };

    Kind kind = Kind::unknown;
    /// Of a row: its items as one. Of a record: each item. Of a map: its keys and its values.
    std::vector<Sketch> parts;
    /// Of what is followed: 0 for the argument or a slice of it, 1 for an item, 2 for an item's
    /// item.
    std::size_t depth = 0;
    bool has_brackets = false;       ///< Of a text.
    bool has_digits = false;         ///< Of a text: it has nothing else.
    std::string_view name;           ///< Of a function of the library.
    const Node* function = nullptr;  ///< Of the user's.

    /// Nesting past a few levels is left out, so that no sketch grows large.
    static Sketch of(Kind kind, std::vector<Sketch> parts = {});
    static Sketch of_text(std::string_view text);
    static Sketch of(const Value& value, int depth = 0);

    bool is(Kind other) const { return kind == other; }
    bool is_row() const { return is(Kind::row) || is(Kind::record); }
};

/// The one that tells more, or for two rows a row of both.
Sketch either(const Sketch& a, const Sketch& b);

/// What the followed argument has met.
class Clues {
public:
    /// Notes that it is indexed, looped over or measured, and gives an item.
    Sketch item_of(const Sketch& sequence);
    /// Notes that two values are compared, or stand for one another.
    void match(const Sketch& a, const Sketch& b);
    /// The same, where only a tuple or a list could be meant by a row: `a + b`.
    void match_strictly(const Sketch& a, const Sketch& b);
    void as_number(const Sketch& sketch) { match(sketch, Sketch::of(Sketch::Kind::number)); }
    void as_text(const Sketch& sketch) { match(sketch, Sketch::of(Sketch::Kind::text)); }
    /// int() is called on it, which suggests a string.
    void as_digits(const Sketch& sketch);

    FieldUse verdict() const;

    static constexpr std::size_t depths = 3;

private:
    struct Level {
        bool sequence = false;
        bool number = false;
        bool text = false;
        bool digits = false;
        bool like_row = false;
        bool row = false;
    };

    std::array<Level, depths> levels_{};
    bool has_brackets_ = false;
    bool has_digits_ = false;
};

}  // namespace bouton::rules
