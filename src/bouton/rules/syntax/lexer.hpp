// Cuts a rule file into Python's tokens, with its indentation as indent and dedent tokens.
#pragma once

#include <cstdint>
#include <deque>
#include <memory_resource>
#include <string>

#include "bouton/base/budget.hpp"
#include "bouton/rules/syntax/source.hpp"

namespace bouton::rules {

struct Token {
    enum class Kind : std::uint8_t {
        name,
        symbol,  ///< An operator, a bracket or a keyword.
        integer,
        real,  ///< A float. Its `number` holds the bits.
        text,
        pattern,  ///< An f-string. Its `text` is the inside, as written, and it starts at `inside`.
        refused,  ///< Python that rule files lack, such as bytes. Its `text` is the reason.
        newline,
        indent,
        dedent,
        end,
    };

    Kind kind = Kind::end;
    Place place;
    std::string text;
    Integer number;
    Place inside;
    bool raw = false;
};

using Tokens = std::pmr::deque<Token>;

/// Throws InputError. `budget` may be null. With `hidden`, every place is on line 0.
Tokens tokenize(const Source& source, Budget* budget, bool hidden = false);

/// The tokens of an expression that lies within an f-string.
Tokens tokenize_part(const Source& source, Budget* budget, Place begin, std::size_t length);

}  // namespace bouton::rules
