// What the functions of the calculator are given, and the tables of them.
#pragma once

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/values/calculator/term.hpp"
#include "bouton/values/short/notation.hpp"

namespace bouton::calculator {

/// The arguments of a function. Each accessor throws Fault if the argument is of another kind.
struct Arguments {
    Stores& stores;
    std::span<const Term> terms;
    Forms& forms = stores.forms;

    Form game(std::size_t index = 0) const { return terms[index].game(); }

    void require(bool holds, std::string_view expected, std::size_t index = 0) const {
        if (!holds) {
            throw Fault{
                tr("expected {}, found {}.", expected, quote(Notation(forms).write(game(index))))};
        }
    }

    Dyadic number(std::size_t index) const {
        require(forms.is_number(game(index)), tr("a number"), index);
        return forms.number_of(game(index));
    }

    Integer whole(std::size_t index, int least) const {
        require(forms.is_integer(game(index)) && number(index) >= least,
                tr("a whole number of at least {}", least), index);
        return number(index).numerator();
    }

    /// Nim arithmetic takes nimbers or whole numbers, and gives a nimber if it was given one.
    Integer heap(std::size_t index) const {
        return forms.is_nimber(game(index)) ? Integer(forms.parts_of(game(index)).nimber)
                                            : whole(index, 0);
    }
    Term of_heap(const Integer& size) const {
        const bool as_number = std::ranges::all_of(
            terms, [&](const Term& term) { return forms.is_number(term.form); });
        return Term::of(as_number ? forms.simple(size) : forms.simple(0, 0, size));
    }

    std::vector<Form> options(Player side) const {
        if (const Term& term = terms[0]; term.is_literal && term.written) {
            return (*term.written)[static_cast<std::size_t>(side)];
        }
        const std::span<const Form> own = forms.options(game(), side);
        return {own.begin(), own.end()};
    }

    Thermograph thermograph() const { return thermographs(forms)(game()); }

    Form base_of_powers() const {
        require(std::ranges::equal(forms.options(game(), Player::left), std::array{Form::zero}) &&
                    forms.options(game(), Player::right).size() == 1,
                tr("a game of the form {0|H}"));
        return game();
    }
};

struct Function {
    std::string_view name;
    std::size_t arguments;
    Term (*run)(const Arguments&);
    std::string_view short_name{};
};

/// A name may be in several tables, for the several kinds of game.
std::span<const Function> loopy_functions();
std::span<const Function> misere_functions();

}  // namespace bouton::calculator
