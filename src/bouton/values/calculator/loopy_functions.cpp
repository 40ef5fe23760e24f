// The functions of the calculator for loopy games. They take short games too, and throw Fault.
#include "bouton/values/calculator/arguments.hpp"

#include "bouton/base/wording.hpp"

namespace bouton::calculator {

namespace {

loopy::Value value_at(const Arguments& call, std::size_t index = 0) {
    return call.stores.loopy_of(call.terms[index]);
}

loopy::Value stopper_at(const Arguments& call, std::size_t index = 0) {
    if (!call.stores.loopy.is_stopper(value_at(call, index))) {
        throw Fault{tr("expected a stopper, found {}. Take its Onside or Offside.",
                       quote(call.stores.write(call.terms[index])))};
    }
    return value_at(call, index);
}

loopy::Value onside_of(const Arguments& call, loopy::Value value) {
    if (!call.stores.loopy.vertices().is_stopper(value.onside)) {
        throw Fault{tr("no stopper was found that equals this side of the game.")};
    }
    return call.stores.loopy.of_stopper(value.onside);
}

/// The side of a value in which this player wins the draws.
Term side_of(const Arguments& call, loopy::Value value, Player favoured) {
    return call.stores.term_of(favoured == Player::left ? onside_of(call, value)
                                                        : -onside_of(call, -value));
}

loopy::Value sum_of(const Arguments& call) {
    return call.stores.loopy.sum(value_at(call, 0), value_at(call, 1));
}

Term loopy_class(const Arguments& call) {
    // By what Left gets when she starts, and then Right: a loss, a draw or a win.
    constexpr std::array<std::array<std::string_view, 3>, 3> names{
        {{"P", "PCheck", "R"}, {"PHat", "D", "NCheck"}, {"L", "NHat", "N"}}};
    const auto rank = [&](Player mover) {
        return static_cast<std::size_t>(rank_of(call.stores.loopy.outcome(value_at(call), mover)));
    };
    return Term::of_text(names[rank(Player::left)][rank(Player::right)]);
}

template <Player Side>
Term stopper_options(const Arguments& call) {
    Term set = Term::of(std::vector<Form>());
    for (const loopy::Vertex option :
         call.stores.loopy.vertices().options(stopper_at(call).onside, Side)) {
        call.stores.add_member(set, call.stores.term_of(call.stores.loopy.of_stopper(option)));
    }
    return set;
}

loopy::Value loopy_tiny(const Arguments& call) {
    loopy::Sketch sketch(2);
    sketch[0][0] = sketch[1][0] = {loopy::Option()};
    sketch[0][1].push_back({.place = 1});
    sketch[1][1].push_back({.value = -value_at(call)});
    return call.stores.loopy.of(sketch)[0];
}

Term is_idempotent(const Arguments& call) {
    loopy::Values& values = call.stores.loopy;
    const loopy::Value once = value_at(call);
    const loopy::Value twice = values.sum(once, once);
    return Term::of(values.at_most(once, twice) && values.at_most(twice, once));
}

/// The H of the base {0 | H}, once the count is known to be `on`.
Form reply_for_on(const Arguments& call) {
    const Form base = call.base_of_powers();
    if (const std::string count = call.stores.write(call.terms[1]); count != "on") {
        throw Fault{tr("expected a whole number or on, found {}.", quote(count))};
    }
    return call.forms.options(base, Player::right)[0];
}

// clang-format off
constexpr std::array for_loopy_games = std::to_array<Function>({
    {"CanonicalForm", 1, [](const Arguments& c) { return c.stores.term_of(value_at(c)); }},
    {"OutcomeClass", 1, loopy_class, "class"},
    {"LeftOptions", 1, stopper_options<Player::left>},
    {"RightOptions", 1, stopper_options<Player::right>},
    {"Tiny", 1, [](const Arguments& c) { return c.stores.term_of(loopy_tiny(c)); }},
    {"Miny", 1, [](const Arguments& c) { return c.stores.term_of(-loopy_tiny(c)); }},
    {"Pow", 2, [](const Arguments& c) { return c.stores.term_of(c.stores.loopy.last_power(reply_for_on(c))); }},
    {"PowTo", 2, [](const Arguments& c) { return c.stores.term_of(c.stores.loopy.sum_of_powers(reply_for_on(c))); }},
    {"Onside", 1, [](const Arguments& c) { return side_of(c, value_at(c), Player::left); }},
    {"Offside", 1, [](const Arguments& c) { return side_of(c, value_at(c), Player::right); }},
    {"Upsum", 2, [](const Arguments& c) { return side_of(c, sum_of(c), Player::left); }},
    {"Downsum", 2, [](const Arguments& c) { return side_of(c, sum_of(c), Player::right); }},
    {"Degree", 1, [](const Arguments& c) { return side_of(c, c.stores.loopy.sum(stopper_at(c), -value_at(c)), Player::left); }},
    {"IsIdempotent", 1, is_idempotent},
    {"IsStopper", 1, [](const Arguments& c) { return Term::of(c.stores.loopy.is_stopper(value_at(c))); }},
    {"IsLoopfree", 1, [](const Arguments& c) { return Term::of(c.stores.term_of(value_at(c)).kind == Term::Kind::game); }},
});
// clang-format on

}  // namespace

std::span<const Function> loopy_functions() { return for_loopy_games; }

}  // namespace bouton::calculator
