// What an expression of the calculator comes to.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bouton/values/short/forms.hpp"

namespace bouton::calculator {

/// The expression has no value. The evaluator adds the place, in bytes, if it is not set.
struct Fault {
    std::string cause;
    std::optional<std::size_t> offset;
};

struct Term {
    enum class Kind : std::uint8_t { game, truth, text, set };

    using Options = std::array<std::vector<Form>, 2>;

    struct Summand {
        std::string text;
        Form form;
    };

    Kind kind = Kind::game;
    Form form{};
    std::string text;
    std::vector<Form> set;
    std::optional<Options> written;  ///< Of a game in braces: its options before simplification.
    bool is_literal = false;  ///< The braces were in quotes, so `written` counts as its options.
    std::vector<Summand> summands;  ///< Of a sum.
    /// Of a result or a variable: every game in braces that went into it, the inner ones first.
    std::vector<Options> braces;

    static Term of(Form form) { return {.form = form}; }
    static Term of(bool truth) { return {.kind = Kind::truth, .text = truth ? "true" : "false"}; }
    static Term of(std::vector<Form> set) { return {.kind = Kind::set, .set = std::move(set)}; }
    static Term of_text(std::string_view text) {
        return {.kind = Kind::text, .text = std::string(text)};
    }

    /// Throws Fault unless it is a game.
    Form game() const {
        if (kind != Kind::game) {
            constexpr std::array names{"", "a comparison", "a text",
                                       "a set. A game in braces needs a bar"};
            throw Fault{std::string("expected a game, found ") +
                        names[static_cast<std::size_t>(kind)] + "."};
        }
        return form;
    }
};

using Variables = std::map<std::string, Term, std::less<>>;

}  // namespace bouton::calculator
