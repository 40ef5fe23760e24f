// Partizan games that are solved by the canonical forms of their parts.
//
// A part is a text or a number. They share one search on the rules alone, as the twin of the
// values.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "bouton/core/game.hpp"
#include "bouton/values/forms.hpp"

namespace bouton {

class PartizanRules {
public:
    /// Takes the next position and the name of the move. Returns false to hear no more.
    using Visit = std::function<bool(const Literal& next, const std::string& name)>;

    PartizanRules() = default;
    PartizanRules(const PartizanRules&) = delete;
    PartizanRules& operator=(const PartizanRules&) = delete;
    virtual ~PartizanRules() = default;

    virtual std::string title() const = 0;
    /// What formulas and layouts call a part.
    virtual std::string part_name() const = 0;
    /// Throws InputError.
    virtual std::vector<Literal> read(const std::vector<std::string>& words) const = 0;
    virtual bool moves(const Literal& part, Player mover, const Visit& visit) const = 0;
    /// It always gets the same store, which outlives it.
    virtual Form value(const Literal& part, Forms& forms) = 0;
    /// Lines that show a part, if its text is hard to take in.
    virtual std::vector<std::string> draw(const Literal& /*part*/) const { return {}; }
};

inline Literal text_literal(std::string text) {
    return {.kind = Literal::Kind::text, .text = std::move(text)};
}

std::unique_ptr<Game> partizan_game(std::unique_ptr<PartizanRules> rules, bool misere,
                                    Budget& budget);

}  // namespace bouton
