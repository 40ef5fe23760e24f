// The functions and operators of the calculator. All throw Fault.
#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/values/calculator/arguments.hpp"
#include "bouton/values/calculator/evaluator.hpp"
#include "bouton/values/short/compounds.hpp"
#include "bouton/values/short/nimber.hpp"
#include "bouton/values/short/operators.hpp"

namespace bouton::calculator {

namespace {

constexpr std::uint64_t most_bits = 1 << 20;

Term cool(const Arguments& call) {
    call.require(call.number(1) > -1, tr("a temperature above -1"), 1);
    return Term::of(cooled(call.forms, call.game(), call.number(1)));
}

Term norton(const Arguments& call) {
    call.require(outcome_class(call.forms, call.game(1)) == "L", tr("a positive game as the unit"),
                 1);
    return Term::of(norton_product(call.forms, call.game(), call.game(1)));
}

Term ordinal(const Arguments& call) {
    return Term::of(ordinal_sum(call.forms, call.options(Player::left), call.options(Player::right),
                                call.game(1)));
}

Term weight(const Arguments& call) {
    const std::optional<Form> found = atomic_weight(call.forms, call.game());
    if (!found) {
        throw Fault{
            tr("{} has no atomic weight: {}.", quote(Notation(call.forms).write(call.game())),
               is_infinitesimal(call.forms, call.game()) ? tr("it is near no multiple of up")
                                                         : tr("it is not infinitesimal"))};
    }
    return Term::of(*found);
}

Term expansion(const Arguments& call) {
    const std::optional<Uptimal> uptimal = uptimals(call.forms)(call.game());
    call.require(uptimal.has_value(), tr("an uptimal"));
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
        throw Fault{tr("0 has no inverse.")};
    }
    return call.of_heap(nim_inverse(call.heap(0), call.forms.budget()));
}

template <Parity Wanted, bool ToANumber>
Term has_parity(const Arguments& call) {
    return Term::of(parity_of(call.forms, call.game(), ToANumber) == Wanted);
}

Term nim_value(const Arguments& call) {
    call.require(call.forms.is_nimber(call.game()), tr("a nimber"));
    return Term::of(call.forms.simple(call.heap(0)));
}

template <Player... Sides>
Term gains(const Arguments& call) {
    return Term::of(incentives(call.forms, call.game(), std::array{Sides...}));
}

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
    {"ConjunctiveSum", 2, [](const Arguments& c) { return Term::of(conjunctive_sum(c.forms, c.game(), c.game(1))); }},
    {"SelectiveSum", 2, [](const Arguments& c) { return Term::of(selective_sum(c.forms, c.game(), c.game(1))); }},
    {"ConwayProduct", 2, [](const Arguments& c) { return Term::of(conway_product(c.forms, c.game(), c.game(1))); }},
    {"Companion", 1, [](const Arguments& c) { return Term::of(companion(c.forms, c.game())); }},
    {"NimValue", 1, nim_value},
    {"Followers", 1, [](const Arguments& c) { return Term::of(followers(c.forms, c.game())); }},
    {"FollowerCount", 1, [](const Arguments& c) { return Term::of(c.forms.simple(Integer(followers(c.forms, c.game()).size()))); }},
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
    {"IsZero", 1, [](const Arguments& c) { return Term::of(c.game() == Form::zero); }},
    {"IsNumberish", 1, [](const Arguments& c) { return Term::of(c.forms.stop(c.game(), Player::left) == c.forms.stop(c.game(), Player::right)); }},
    {"IsUptimal", 1, [](const Arguments& c) { return Term::of(uptimals(c.forms)(c.game()).has_value()); }},
    {"IsAtomic", 1, [](const Arguments& c) { return Term::of(atomic_weight(c.forms, c.game()).has_value()); }},
    {"IsEven", 1, has_parity<Parity::even, false>},
    {"IsOdd", 1, has_parity<Parity::odd, false>},
    {"IsEvenTempered", 1, has_parity<Parity::even, true>},
    {"IsOddTempered", 1, has_parity<Parity::odd, true>},
    {"Latex", 1, [](const Arguments& c) { return Term::of_text(Notation(c.forms, Notation::Style::latex).write(c.game())); }},
});
// clang-format on

const Function* find_in(std::span<const Function> table, std::string_view name) {
    const std::string plain = plain_name(name);
    const auto found = std::ranges::find_if(table, [&](const Function& function) {
        return plain == plain_name(function.name) ||
               (!plain.empty() && plain == function.short_name);
    });
    return found != table.end() ? &*found : nullptr;
}

/// Of those with this name, the one for the kind of these arguments if there is one.
const Function* find_function(std::string_view name, std::span<const Term> arguments = {}) {
    const auto has = [&](Term::Kind kind) {
        return std::ranges::count(arguments, kind, &Term::kind) > 0;
    };
    const std::span<const Function> plain = functions;
    const std::span own = has(Term::Kind::misere)
                              ? misere_functions()
                              : (has(Term::Kind::loopy) ? loopy_functions() : plain);
    for (const std::span table : {own, plain, loopy_functions(), misere_functions()}) {
        if (const Function* const function = find_in(table, name)) {
            return function;
        }
    }
    return nullptr;
}

/// So many copies of a loopy game, or of one in misere play.
Term copies(Stores& stores, const Integer& count, const Term& term) {
    if (count == 0) {
        return term.kind == Term::Kind::misere ? Term::of(misere::Game::zero)
                                               : Term::of(Form::zero);
    }
    const Term one = count < 0 ? stores.negative(term) : term;
    const Integer size = abs(count);
    Term total = one;
    for (std::uint64_t bit = size.bit_length() - 1; bit-- > 0;) {
        total = stores.sum(total, total);
        total = ((size >> bit) & 1) == 1 ? stores.sum(total, one) : total;
    }
    return total;
}

Term sided(const Arguments& call) {
    Stores& stores = call.stores;
    const std::optional<loopy::Value> value =
        stores.loopy.sided(stores.loopy_of(call.terms[0]), stores.loopy_of(call.terms[1]));
    if (!value) {
        throw Fault{
            tr("there is no such game: in S & T, the onside S has to be at least the offside T.")};
    }
    return stores.term_of(*value);
}

bool is_at_most(Stores& stores, const Term& a, const Term& b) {
    return a.kind == Term::Kind::game && b.kind == Term::Kind::game
               ? stores.forms.at_most(a.form, b.form)
               : stores.loopy.at_most(stores.loopy_of(a), stores.loopy_of(b));
}

Term product(const Arguments& call) {
    Forms& forms = call.forms;
    for (std::size_t other = 0; other < 2; ++other) {
        if (const Term& term = call.terms[other];
            term.kind == Term::Kind::loopy || term.kind == Term::Kind::misere) {
            call.require(forms.is_integer(call.game(1 - other)), tr("an integer"), 1 - other);
            return copies(call.stores, call.number(1 - other).numerator(), term);
        }
    }
    for (std::size_t count = 0; count < 2; ++count) {
        if (forms.is_integer(call.game(count))) {
            return Term::of(multiple(forms, call.number(count).numerator(), call.game(1 - count)));
        }
    }
    if (!forms.is_number(call.game(0)) || !forms.is_number(call.game(1))) {
        throw Fault{tr(
            "* multiplies two numbers, or a game by an integer. There are also NortonProduct and "
            "NimProduct.")};
    }
    return Term::of(forms.simple(call.number(0) * call.number(1)));
}

Term divided(const Arguments& call) {
    if (call.number(1) == 0) {
        throw Fault{tr("division by 0.")};
    }
    const std::optional<Dyadic> result = quotient(call.number(0), call.number(1));
    if (!result) {
        throw Fault{tr("the result is no short game, since its denominator is no power of two.")};
    }
    return Term::of(call.forms.simple(*result));
}

Term raised(const Arguments& call) {
    const Dyadic base = call.number(0);
    const bool is_inverse = call.forms.is_integer(call.game(1)) && call.number(1) < 0;
    const Integer count = is_inverse ? -call.number(1).numerator() : call.whole(1, 0);
    if (count * (base.numerator().bit_length() + base.exponent() + 1) > 3 * most_bits) {
        throw Fault{tr("the power is too large: it may have about a million bits.")};
    }
    const auto exponent = static_cast<std::uint64_t>(count.small());
    const Term result = Term::of(
        call.forms.simple({power(base.numerator(), exponent), base.exponent() * exponent}));
    return is_inverse ? apply(call.stores, "/", Term::of(call.forms.simple(1)), result) : result;
}

}  // namespace

std::string plain_name(std::string_view name) {
    std::string plain = folded(name);
    std::erase(plain, '-');
    return plain;
}

std::vector<std::string> function_names() {
    std::vector<std::string> names;
    for (const std::span table :
         {std::span<const Function>(functions), loopy_functions(), misere_functions()}) {
        for (const Function& function : table) {
            if (std::ranges::count(names, function.name) == 0) {
                names.emplace_back(function.name);
            }
        }
    }
    return names;
}

bool is_function(std::string_view name) { return find_function(name) != nullptr; }

bool is_misere_function(std::string_view name) {
    return find_in(functions, name) == nullptr && find_in(misere_functions(), name) != nullptr;
}

Term call(Stores& stores, std::string_view name, std::span<const Term> arguments) {
    const Function* const function = find_function(name, arguments);
    if (function == nullptr) {
        throw Fault{
            tr("there is no function {}.{}", quote(name), did_you_mean(name, function_names()))};
    }
    if (arguments.size() != function->arguments) {
        throw Fault{tr("{} takes {}, counting any before its point, and was given {}.",
                       function->name, counted(function->arguments, "argument"), arguments.size())};
    }
    return function->run({.stores = stores, .terms = arguments});
}

Term apply(Stores& stores, std::string_view op, const Term& a, const Term& b) {
    const std::array terms{a, b};
    const Arguments call{.stores = stores, .terms = terms};
    switch (op[0]) {
        case '*': return product(call);
        case '/': return divided(call);
        case ':': return ordinal(call);
        case '^': return raised(call);
        case '&': return sided(call);
        default: break;
    }
    if (a.kind == Term::Kind::misere || b.kind == Term::Kind::misere) {
        if (op != "==" && op != "!=") {
            throw Fault{tr("games in misere play are compared by == and != alone.")};
        }
        return Term::of((a.misere_game() == b.misere_game()) == (op == "=="));
    }
    // The comparisons that hold if a is confused with b, greater, less and equal.
    constexpr std::array<std::string_view, 4> hold{" != <> <| |> ", " != >= > |> ", " != <= < <| ",
                                                   " == <= >= "};
    const std::array<std::string_view, 4> reasons{
        tr("The two are confused: they are not equal, and neither is greater."),
        tr("The first is greater."), tr("The first is less."), tr("The two are equal.")};
    const std::size_t order =
        (is_at_most(stores, a, b) ? 2 : 0) + (is_at_most(stores, b, a) ? 1 : 0);
    Term truth = Term::of(hold[order].find(fmt::format(" {} ", op)) != std::string_view::npos);
    truth.reason = reasons[order];
    return truth;
}

}  // namespace bouton::calculator
