// Cuts a rule file into Python's tokens, with its indentation as indent and dedent tokens.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bouton/core/integer.hpp"
#include "bouton/rules/syntax/source.hpp"

namespace bouton::rules {

struct Token {
    enum class Kind : std::uint8_t {
        name,
        symbol,  ///< An operator, a bracket or a keyword.
        integer,
        text,
        pattern,  ///< An f-string. Its `text` is the inside, as written, and it starts at `inside`.
        refused,  ///< Python that rule files lack, such as a float. Its `text` is the reason.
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

/// Throws InputError. With `hidden`, every place is on line 0.
std::vector<Token> tokenize(const Source& source, bool hidden = false);

/// The tokens of an expression that lies within an f-string.
std::vector<Token> tokenize_part(const Source& source, Place begin, std::size_t length);

}  // namespace bouton::rules
