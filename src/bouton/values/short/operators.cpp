#include "bouton/values/short/operators.hpp"

#include <algorithm>

#include "bouton/values/short/thermograph.hpp"

namespace bouton {

namespace {

using Map = FormMap<Form>;

/// {map(L) + gain | map(R) - gain} over the options, and over the gains.
Form with_gains(Forms& forms, Map& map, Form form, std::span<const Form> gains) {
    Sides sides(forms.budget());
    for (const Player side : both_players) {
        for (const Form option : forms.options(form, side)) {
            for (const Form gain : gains) {
                sides[side].push_back(
                    forms.sum(map(option), side == Player::left ? gain : forms.negative(gain)));
            }
        }
    }
    return sides.make(forms);
}

Form scaled(Forms& forms, Form form, Form unit, std::span<const Form> gains) {
    return Map(forms, [&](Map& map, Form one) {
        return forms.is_integer(one)
                   ? multiple(forms, Integer(forms.number_of(one).numerator()), unit)
                   : with_gains(forms, map, one, gains);
    })(form);
}

/// The largest of `own` of each simple form that a game can reach, plus `step` for each move on the
/// way.
template <class Own>
Integer deepest(Forms& forms, Form form, int step, Own own) {
    return FormMap<Integer>(forms, [&](FormMap<Integer>& map, Form one) {
        Integer most = forms.is_simple(one) ? own(forms.parts_of(one)) : 0;
        for (const Player side : both_players) {
            for (const Form option :
                 forms.is_simple(one) ? std::span<const Form>() : forms.options(one, side)) {
                most = std::max(most, map(option) + step);
            }
        }
        return most;
    })(form);
}

/// A nimber that is larger than any in the game.
Integer far_star(Forms& forms, Form form) {
    return deepest(forms, form, 0, [](const Simple& parts) { return Integer(parts.nimber | 1); }) +
           1;
}

/// The atomic weight calculus. It is right for any game that has an atomic weight.
Form weight_by_calculus(Forms& forms, Form whole) {
    const Form far = forms.simple(0, 0, far_star(forms, whole));
    const std::array loss{forms.simple(-2)};
    return Map(forms, [&](Map& map, Form form) {
        if (forms.is_simple(form)) {
            return forms.simple(Integer(forms.parts_of(form).ups));
        }
        if (const Form plain = with_gains(forms, map, form, loss); !forms.is_integer(plain)) {
            return plain;
        }
        for (const Player ahead : both_players) {
            if (!forms.prefers(ahead, form, far)) {
                continue;
            }
            // The integer that is best for that player, of those that no option of the other
            // reaches.
            const int sign = ahead == Player::left ? 1 : -1;
            std::optional<Integer> best;
            for (const Form option : forms.options(form, opponent(ahead))) {
                const Form limit =
                    forms.sum(ahead == Player::left ? map(option) : forms.negative(map(option)),
                              forms.simple(2));
                const Integer edge = forms.number_of(forms.stop(limit, Player::left)).floor();
                const Integer allowed = edge - (forms.at_most(limit, forms.simple(edge)) ? 1 : 0);
                best = std::min(best.value_or(allowed), allowed);
            }
            return forms.simple(best.value_or(0) * sign);
        }
        return Form::zero;
    })(whole);
}

}  // namespace

Form copy_of(Forms& from, Form form, Forms& to) {
    return Map(from, [&](Map& map, Form one) {
        if (from.is_simple(one)) {
            const Simple parts = from.parts_of(one);
            return to.simple(parts.number, parts.ups, parts.nimber);
        }
        Sides sides(to.budget());
        for (const Player side : both_players) {
            std::ranges::transform(from.options(one, side), std::back_inserter(sides[side]),
                                   std::ref(map));
        }
        return sides.make(to);
    })(form);
}

std::string_view outcome_class(Forms& forms, Form form) {
    const bool right_wins = forms.outcome(form, Player::right) == Outcome::win;
    if (forms.outcome(form, Player::left) == Outcome::win) {
        return right_wins ? "N" : "L";
    }
    return right_wins ? "R" : "P";
}

Integer birthday(Forms& forms, Form form) {
    return deepest(forms, form, 1, [](const Simple& parts) {
        const Dyadic size = parts.number.sign() < 0 ? -parts.number : parts.number;
        const std::int64_t ups = std::abs(parts.ups);
        return size.floor() + (size.is_integer() ? 0 : size.exponent() + 1) + ups +
               (ups > 0 && parts.nimber < 2 ? 1 : parts.nimber ^ ups % 2);
    });
}

bool is_all_small(Forms& forms, Form form) {
    return deepest(forms, form, 0,
                   [](const Simple& parts) { return Integer(parts.number == 0 ? 0 : 1); }) == 0;
}

bool is_infinitesimal(const Forms& forms, Form form) {
    return forms.stop(form, Player::left) == Form::zero &&
           forms.stop(form, Player::right) == Form::zero;
}

Form multiple(Forms& forms, const Integer& count, Form form) {
    if (forms.is_simple(form)) {
        const Simple parts = forms.parts_of(form);
        return forms.simple(parts.number * count, count * parts.ups,
                            count.bit(0) ? parts.nimber : 0);
    }
    Form total = Form::zero;
    for (std::uint64_t bit = count.bit_length(); bit-- > 0;) {
        forms.budget().tick();
        total = forms.sum(forms.sum(total, total), count.bit(bit) ? form : Form::zero);
    }
    return count < 0 ? forms.negative(total) : total;
}

Form tiny(Forms& forms, Form form) {
    const std::array zero{Form::zero};
    return forms.make(zero, std::array{forms.make(zero, std::array{forms.negative(form)})});
}

Form cooled(Forms& forms, Form form, const Dyadic& temperature) {
    FormMap<Thermograph> thermograph = thermographs(forms);
    const std::array tax{forms.simple(-temperature)};
    return temperature == 0 ? form : Map(forms, [&](Map& map, Form one) {
        return temperature > thermograph(one).temperature ? forms.simple(thermograph(one).mean)
                                                          : with_gains(forms, map, one, tax);
    })(form);
}

Form heated(Forms& forms, Form form, Form by) {
    return Map(forms, [&](Map& map, Form one) {
        return forms.is_number(one) ? one : with_gains(forms, map, one, {&by, 1});
    })(form);
}

Form overheated(Forms& forms, Form form, Form from, Form to) {
    return scaled(forms, form, from, {&to, 1});
}

Form norton_product(Forms& forms, Form form, Form unit) {
    std::vector<Form> gains = incentives(forms, unit, both_players);
    for (Form& gain : gains) {
        gain = forms.sum(gain, unit);
    }
    return scaled(forms, form, unit, gains);
}

Form ordinal_sum(Forms& forms, std::span<const Form> left, std::span<const Form> right,
                 Form branch) {
    // 1 : x is (x + p) / 2^(p - 1), for the least p >= 1 that leaves x + p above 1.
    if (left.size() + right.size() == 1 && (left.empty() ? right : left)[0] == Form::zero &&
        forms.is_number(branch)) {
        const int sign = left.empty() ? -1 : 1;
        const Dyadic number = forms.number_of(branch) * sign;
        const Integer halvings = std::max<Integer>((-number).floor() + 1, 0);
        if (halvings < 1 << 20) {
            return forms.simple((number + (halvings + 1)) *
                                Dyadic(sign, static_cast<std::uint64_t>(halvings.small())));
        }
    }
    return Map(forms, [&](Map& map, Form one) {
        Sides sides(forms.budget());
        sides[Player::left].assign(left.begin(), left.end());
        sides[Player::right].assign(right.begin(), right.end());
        for (const Player side : both_players) {
            std::ranges::transform(forms.options(one, side), std::back_inserter(sides[side]),
                                   std::ref(map));
        }
        return sides.make(forms);
    })(branch);
}

// Calistrate's construction: heat by *, and then turn each x* into x.
Form reduced_form(Forms& forms, Form form) {
    const std::array star{forms.simple(0, 0, 1)};
    const auto is_tepid = [&](Form one) {
        return forms.stop(one, Player::left) == forms.stop(one, Player::right);
    };
    const Form warm = Map(forms, [&](Map& map, Form one) {
        return is_tepid(one) ? forms.stop(one, Player::left) : with_gains(forms, map, one, star);
    })(form);
    return Map(forms, [&](Map& map, Form one) {
        return is_tepid(one) ? forms.stop(one, Player::left)
                             : with_gains(forms, map, one, std::array{Form::zero});
    })(warm);
}

std::vector<Form> incentives(Forms& forms, Form form, std::span<const Player> sides) {
    std::vector<Form> best;
    for (const Player side : sides) {
        for (const Form option : forms.options(form, side)) {
            const Form gain = side == Player::left ? forms.difference(option, form)
                                                   : forms.difference(form, option);
            if (std::ranges::none_of(best,
                                     [&](Form other) { return forms.at_most(gain, other); })) {
                std::erase_if(best, [&](Form other) { return forms.at_most(other, gain); });
                best.push_back(gain);
            }
        }
    }
    return best;
}

// A game has the atomic weight w when it differs from w ups by less than up plus a far star.
std::optional<Form> atomic_weight(Forms& forms, Form form) {
    if (!is_infinitesimal(forms, form)) {
        return std::nullopt;
    }
    const Form weight = weight_by_calculus(forms, form);
    if (is_all_small(forms, form)) {
        return weight;
    }
    const Form error = forms.difference(form, norton_product(forms, weight, forms.simple(0, 1)));
    const Form margin = forms.simple(0, 1, far_star(forms, error));
    return forms.at_most(error, margin) && forms.at_most(forms.negative(margin), error)
               ? std::optional(weight)
               : std::nullopt;
}

}  // namespace bouton
