// The functions and operators of the calculator. All throw Fault.
#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/values/calculator/evaluator.hpp"
#include "bouton/values/short/nimber.hpp"
#include "bouton/values/short/notation.hpp"
#include "bouton/values/short/operators.hpp"

namespace bouton::calculator {

namespace {

constexpr std::uint64_t most_bits = 1 << 20;

/// The arguments of a function. Each accessor throws Fault if the argument is of another kind.
struct Arguments {
    Forms& forms;
    std::span<const Term> terms;

    Form game(std::size_t index = 0) const { return terms[index].game(); }

    void require(bool holds, std::string_view expected, std::size_t index = 0) const {
        if (!holds) {
            throw Fault{fmt::format("expected {}, found {}.", expected,
                                    quote(Notation(forms).write(game(index))))};
        }
    }

    Dyadic number(std::size_t index) const {
        require(forms.is_number(game(index)), "a number", index);
        return forms.number_of(game(index));
    }

    Integer whole(std::size_t index, int least) const {
        require(forms.is_integer(game(index)) && number(index) >= least,
                fmt::format("a whole number of at least {}", least), index);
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
                "a game of the form {0|H}");
        return game();
    }
};

Term cool(const Arguments& call) {
    call.require(call.number(1) > -1, "a temperature above -1", 1);
    return Term::of(cooled(call.forms, call.game(), call.number(1)));
}

Term norton(const Arguments& call) {
    call.require(outcome_class(call.forms, call.game(1)) == "L", "a positive game as the unit", 1);
    return Term::of(norton_product(call.forms, call.game(), call.game(1)));
}

Term ordinal(const Arguments& call) {
    return Term::of(ordinal_sum(call.forms, call.options(Player::left), call.options(Player::right),
                                call.game(1)));
}

Term weight(const Arguments& call) {
    const std::optional<Form> found = atomic_weight(call.forms, call.game());
    if (!found) {
        throw Fault{fmt::format(
            "{} has no atomic weight: {}.", quote(Notation(call.forms).write(call.game())),
            is_infinitesimal(call.forms, call.game()) ? "it is near no multiple of up"
                                                      : "it is not infinitesimal")};
    }
    return Term::of(*found);
}

Term expansion(const Arguments& call) {
    const std::optional<Uptimal> uptimal = uptimals(call.forms)(call.game());
    call.require(uptimal.has_value(), "an uptimal");
    return Term::of_text(to_string(*uptimal));
}

Term from_expansion(const Arguments& call) {
    const std::optional<Uptimal> uptimal = parse_uptimal(call.terms[0].text);
    if (!uptimal) {
        throw Fault{R"(expected an expansion in quotes, such as "*.101" or "0.11-".)"};
    }
    return Term::of(form_of(call.forms, *uptimal));
}

Term walls(const Arguments& call) {
    const Thermograph thermograph = call.thermograph();
    std::string text;
    for (std::size_t side = 0; side < 2; ++side) {
        text += side == 0 ? "L:" : " R:";
        for (const Corner& corner : thermograph.walls[side]) {
            text += fmt::format(" ({}, {})", corner.value, corner.temperature);
        }
    }
    return Term::of_text(text);
}

Term inverse(const Arguments& call) {
    if (call.heap(0) == 0) {
        throw Fault{"0 has no inverse."};
    }
    return call.of_heap(nim_inverse(call.heap(0), call.forms.budget()));
}

template <Player... Sides>
Term gains(const Arguments& call) {
    return Term::of(incentives(call.forms, call.game(), std::array{Sides...}));
}

struct Function {
    std::string_view name;
    std::size_t arguments;
    Term (*run)(const Arguments&);
    std::string_view short_name{};
};

// clang-format off
constexpr std::array functions = std::to_array<Function>({
    {"CanonicalForm", 1, [](const Arguments& c) { return Term::of(c.game()); }},
    {"OutcomeClass", 1, [](const Arguments& c) { return Term::of_text(outcome_class(c.forms, c.game())); }, "class"},
    {"LeftOptions", 1, [](const Arguments& c) { return Term::of(c.options(Player::left)); }},
    {"RightOptions", 1, [](const Arguments& c) { return Term::of(c.options(Player::right)); }},
    {"Birthday", 1, [](const Arguments& c) { return Term::of(c.forms.simple(birthday(c.forms, c.game()))); }},
    {"LeftStop", 1, [](const Arguments& c) { return Term::of(c.forms.stop(c.game(), Player::left)); }},
    {"RightStop", 1, [](const Arguments& c) { return Term::of(c.forms.stop(c.game(), Player::right)); }},
    {"Mean", 1, [](const Arguments& c) { return Term::of(c.forms.simple(c.thermograph().mean)); }},
    {"Temperature", 1, [](const Arguments& c) { return Term::of(c.forms.simple(c.thermograph().temperature)); }},
    {"Thermograph", 1, walls},
    {"Cool", 2, cool},
    {"Freeze", 1, [](const Arguments& c) {
        return Term::of(c.forms.is_number(c.game()) ? c.game() : cooled(c.forms, c.game(), c.thermograph().temperature)); }},
    {"Heat", 2, [](const Arguments& c) { return Term::of(heated(c.forms, c.game(), c.game(1))); }},
    {"Overheat", 3, [](const Arguments& c) { return Term::of(overheated(c.forms, c.game(), c.game(1), c.game(2))); }},
    {"NortonProduct", 2, norton, "norton"},
    {"OrdinalSum", 2, ordinal},
    {"ReducedCanonicalForm", 1, [](const Arguments& c) { return Term::of(reduced_form(c.forms, c.game())); }, "reduced"},
    {"Incentives", 1, gains<Player::left, Player::right>},
    {"LeftIncentives", 1, gains<Player::left>},
    {"RightIncentives", 1, gains<Player::right>},
    {"AtomicWeight", 1, weight},
    {"UptimalExpansion", 1, expansion},
    {"Uptimal", 1, from_expansion},
    {"Tiny", 1, [](const Arguments& c) { return Term::of(tiny(c.forms, c.game())); }},
    {"Miny", 1, [](const Arguments& c) { return Term::of(c.forms.negative(tiny(c.forms, c.game()))); }},
    {"Pow", 2, [](const Arguments& c) { return Term::of(power_of(c.forms, c.base_of_powers(), c.whole(1, 1))); }},
    {"PowTo", 2, [](const Arguments& c) { return Term::of(sum_of_powers(c.forms, c.base_of_powers(), c.whole(1, 0))); }},
    {"NimSum", 2, [](const Arguments& c) { return c.of_heap(c.heap(0) ^ c.heap(1)); }},
    {"NimProduct", 2, [](const Arguments& c) { return c.of_heap(nim_product(c.heap(0), c.heap(1), c.forms.budget())); }},
    {"NimInverse", 1, inverse},
    {"IsNumber", 1, [](const Arguments& c) { return Term::of(c.forms.is_number(c.game())); }},
    {"IsInteger", 1, [](const Arguments& c) { return Term::of(c.forms.is_integer(c.game())); }},
    {"IsNimber", 1, [](const Arguments& c) { return Term::of(c.forms.is_nimber(c.game())); }},
    {"IsInfinitesimal", 1, [](const Arguments& c) { return Term::of(is_infinitesimal(c.forms, c.game())); }},
    {"IsAllSmall", 1, [](const Arguments& c) { return Term::of(is_all_small(c.forms, c.game())); }},
    {"Latex", 1, [](const Arguments& c) { return Term::of_text(Notation(c.forms, Notation::Style::latex).write(c.game())); }},
});
// clang-format on

const Function* find_function(std::string_view name) {
    const std::string plain = plain_name(name);
    const auto* const found = std::ranges::find_if(functions, [&](const Function& function) {
        return plain == plain_name(function.name) ||
               (!plain.empty() && plain == function.short_name);
    });
    return found != functions.end() ? found : nullptr;
}

Term product(const Arguments& call) {
    Forms& forms = call.forms;
    for (std::size_t count = 0; count < 2; ++count) {
        if (forms.is_integer(call.game(count))) {
            return Term::of(multiple(forms, call.number(count).numerator(), call.game(1 - count)));
        }
    }
    if (!forms.is_number(call.game(0)) || !forms.is_number(call.game(1))) {
        throw Fault{
            "* multiplies two numbers, or a game by an integer. There are also NortonProduct and "
            "NimProduct."};
    }
    return Term::of(forms.simple(call.number(0) * call.number(1)));
}

Term divided(const Arguments& call) {
    if (call.number(1) == 0) {
        throw Fault{"division by 0."};
    }
    const std::optional<Dyadic> result = quotient(call.number(0), call.number(1));
    if (!result) {
        throw Fault{"the result is no short game, since its denominator is no power of two."};
    }
    return Term::of(call.forms.simple(*result));
}

Term raised(const Arguments& call) {
    const Dyadic base = call.number(0);
    const bool is_inverse = call.forms.is_integer(call.game(1)) && call.number(1) < 0;
    const Integer count = is_inverse ? -call.number(1).numerator() : call.whole(1, 0);
    if (count * (base.numerator().bit_length() + base.exponent() + 1) > 3 * most_bits) {
        throw Fault{"the power is too large: it may have about a million bits."};
    }
    const auto exponent = static_cast<std::uint64_t>(count.small());
    const Term result = Term::of(
        call.forms.simple({power(base.numerator(), exponent), base.exponent() * exponent}));
    return is_inverse ? apply(call.forms, "/", Term::of(call.forms.simple(1)), result) : result;
}

}  // namespace

std::string plain_name(std::string_view name) {
    std::string plain = folded(name);
    std::erase(plain, '-');
    return plain;
}

std::vector<std::string> function_names() {
    return mapped(functions, [](const Function& function) { return std::string(function.name); });
}

bool is_function(std::string_view name) { return find_function(name) != nullptr; }

Term call(Forms& forms, std::string_view name, std::span<const Term> arguments) {
    const Function* const function = find_function(name);
    if (function == nullptr) {
        throw Fault{fmt::format("there is no function {}.{}", quote(name),
                                did_you_mean(name, function_names()))};
    }
    if (arguments.size() != function->arguments) {
        throw Fault{fmt::format("{} takes {}, counting any before its point, and was given {}.",
                                function->name, counted(function->arguments, "argument"),
                                arguments.size())};
    }
    return function->run({.forms = forms, .terms = arguments});
}

Term apply(Forms& forms, std::string_view op, const Term& a, const Term& b) {
    const std::array terms{a, b};
    const Arguments call{.forms = forms, .terms = terms};
    switch (op[0]) {
        case '*': return product(call);
        case '/': return divided(call);
        case ':': return ordinal(call);
        case '^': return raised(call);
        default: break;
    }
    // The comparisons that hold if a is confused with b, greater, less and equal.
    constexpr std::array<std::string_view, 4> hold{" != <> <| |> ", " != >= > |> ", " != <= < <| ",
                                                   " == <= >= "};
    const std::string_view true_ones = hold[(forms.at_most(a.game(), b.game()) ? 2 : 0) +
                                            (forms.at_most(b.game(), a.game()) ? 1 : 0)];
    return Term::of(true_ones.find(fmt::format(" {} ", op)) != std::string_view::npos);
}

}  // namespace bouton::calculator
