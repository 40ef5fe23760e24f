// The parameters that a user gave to a game. Names are compared without regard to case.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bouton/text/literal.hpp"

namespace bouton {

class Parameters {
public:
    /// Throws InputError if the name is set already.
    void set(std::string name, Literal value);

    /// Throws InputError, with a suggestion, unless every name is one of `known`.
    void require_known(std::string_view game, std::span<const std::string> known) const;

    /// Null if the parameter was not given.
    const Literal* find(std::string_view name) const;

    /// These throw InputError unless the parameter was given, in the right form, and is at least
    /// `least`. One number serves as a list of one.
    Integer integer(std::string_view name, const Integer& least) const;
    std::vector<Integer> integers(std::string_view name, const Integer& least) const;

    const std::vector<std::pair<std::string, Literal>>& all() const { return values_; }

private:
    const Literal& require(std::string_view name) const;

    std::vector<std::pair<std::string, Literal>> values_;
};

/// The number in `literal`. Throws InputError, naming `place`, if it is anything else or too small.
Integer require_integer(const Literal& literal, const Integer& least, std::string_view place);

}  // namespace bouton
