// What an expression of the calculator comes to.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "bouton/values/short/forms.hpp"

namespace bouton::calculator {

/// The expression has no value. The reader adds the place, in bytes, if it is not set.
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
        bool is_subtracted = false;  ///< Then the text starts with that minus.
    };

    Kind kind = Kind::game;
    Form form{};
    std::string text;
    std::vector<Form> set;
    /// Of a game in braces: its options as they were written. In quotes, they are its form.
    std::optional<Options> written;
    bool is_literal = false;
    std::vector<Summand> summands;  ///< Of a sum.
    /// Of a result or a variable: every game in braces that went into it, the inner ones first.
    std::vector<Options> braces;

    static Term of(Form form) { return {.form = form}; }
    static Term of(bool truth) { return {.kind = Kind::truth, .text = truth ? "true" : "false"}; }
    static Term of(std::vector<Form> set) { return {.kind = Kind::set, .set = std::move(set)}; }
    static Term of_text(std::string text) { return {.kind = Kind::text, .text = std::move(text)}; }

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

}  // namespace bouton::calculator
