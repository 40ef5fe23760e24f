// A Python literal: the plain data in which positions and parameters pass between the layers.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/base/integer.hpp"

namespace bouton {

struct Literal {
    enum class Kind : std::uint8_t {
        none,
        boolean,
        integer,
        text,
        tuple,
        list,
        set,
        frozenset,
        dict,
        split,  ///< split(a, b), a sum of positions
    };

    Kind kind = Kind::none;
    Integer number;              ///< Of an integer or a boolean.
    std::string text;            ///< In UTF-8.
    std::vector<Literal> items;  ///< A dict's keys and values take turns.

    static Literal of(Integer number) {
        return {.kind = Kind::integer, .number = std::move(number)};
    }
    static Literal of_text(std::string text) {
        return {.kind = Kind::text, .text = std::move(text)};
    }
    static Literal of(Kind kind, std::vector<Literal> items) {
        return {.kind = kind, .items = std::move(items)};
    }

    bool is_sequence() const { return kind == Kind::tuple || kind == Kind::list; }
    friend bool operator==(const Literal&, const Literal&) = default;
};

/// As Python's repr() writes it. parse_literal() reads it back.
std::string to_string(const Literal& literal);

/// Reads what ast.literal_eval() does, less floats and bytes, and also 10**18, set(), frozenset()
/// and split(). `1, 2` and `1 2` are tuples. Throws InputError, whose message starts with `place`.
Literal parse_literal(std::string_view text, std::string_view place);

/// An integer as Python source writes it, without a sign: 1_000, 0xff, 0b101, 0o17.
std::optional<Integer> parse_python_integer(std::string_view word);

/// Reads the escape that follows a backslash in a Python string from the front of `rest`, and
/// appends what it stands for. Returns false if it is malformed.
bool take_escape(std::string_view& rest, std::string& out);

}  // namespace bouton
