#include "bouton/values/short/uptimal.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bouton/values/short/operators.hpp"

namespace bouton {

namespace {

/// The n for which a form is ^[n], or 0.
std::size_t length_of_run(Forms& forms, Form form) {
    const Form star = forms.simple(0, 0, 1);
    std::size_t length = 0;
    for (; form != Form::zero; form = forms.options(form, Player::left)[0], ++length) {
        if (forms.is_simple(form)
                ? form != forms.simple(0, 1)
                : forms.options(form, Player::left).size() != 1 ||
                      !std::ranges::equal(forms.options(form, Player::right), std::array{star})) {
            return 0;
        }
    }
    return length;
}

// If the last digit is the nth and is positive, Right has one option, which is less by ^[n] + *
// (McKay, 2011). The difference is worked out, so that what is recognised is certain.
std::optional<Uptimal> recognise(Forms& forms, FormMap<std::optional<Uptimal>>& known, Form form) {
    if (forms.is_simple(form)) {
        const Simple parts = forms.parts_of(form);
        return Uptimal{.number = parts.number,
                       .digits = std::vector(parts.ups != 0 ? 1 : 0, parts.ups),
                       .nimber = parts.nimber};
    }
    for (const Player side : both_players) {
        const std::span<const Form> options = forms.options(form, side);
        if (forms.stop(form, side) != forms.stop(form, opponent(side)) ||
            !std::ranges::all_of(options, [&](Form option) { return known(option).has_value(); })) {
            return std::nullopt;
        }
    }
    for (const Player side : both_players) {
        const Form option = forms.options(form, side)[0];
        if (forms.options(form, side).size() != 1) {
            continue;
        }
        const Form gain =
            side == Player::left ? forms.difference(option, form) : forms.difference(form, option);
        if (const std::size_t length =
                length_of_run(forms, forms.sum(gain, forms.simple(0, 0, 1)))) {
            Uptimal result = known(option).value_or(Uptimal());
            result.nimber ^= 1;
            result.digits.resize(std::max(result.digits.size(), length));
            for (std::size_t i = 0; i < length; ++i) {
                result.digits[i] += side == Player::left ? -1 : 1;
            }
            while (!result.digits.empty() && result.digits.back() == 0) {
                result.digits.pop_back();
            }
            return result;
        }
    }
    return std::nullopt;
}

}  // namespace

Form sum_of_powers(Forms& forms, Form base, const Integer& count) {
    forms.budget().require_memory(count * 64, "the power");
    Form run = Form::zero;
    for (Integer done; done < count; done += 1) {
        forms.budget().tick();
        run = forms.make({&run, 1}, forms.options(base, Player::right));
    }
    return run;
}

Form power_of(Forms& forms, Form base, const Integer& count) {
    const Form reply = forms.difference(forms.options(base, Player::right)[0],
                                        sum_of_powers(forms, base, count - 1));
    return forms.make(std::array{Form::zero}, {&reply, 1});
}

FormMap<std::optional<Uptimal>> uptimals(Forms& forms) {
    return {forms, [&forms](auto& known, Form form) { return recognise(forms, known, form); }};
}

std::string to_string(const Uptimal& uptimal) {
    std::string text = uptimal.number == 0 && uptimal.nimber != 0 ? "" : uptimal.number.to_string();
    text += uptimal.nimber == 0 ? "" : "*";
    text += uptimal.nimber < 2 ? "" : std::to_string(uptimal.nimber);
    text += uptimal.digits.empty() ? "" : ".";
    for (const std::int64_t digit : uptimal.digits) {
        text += std::abs(digit) > 9 ? fmt::format("[{}]", std::abs(digit))
                                    : std::to_string(std::abs(digit));
        text += digit < 0 ? "-" : "";
    }
    return text;
}

std::optional<Uptimal> parse_uptimal(std::string_view text) {
    bool is_sound = !text.empty();
    const auto take = [&](char letter) {
        const bool is_there = text.starts_with(letter);
        text.remove_prefix(is_there ? 1 : 0);
        return is_there;
    };
    const auto number = [&](std::size_t most_digits, const std::optional<Integer>& absent) {
        const std::string_view digits =
            text.substr(0, std::min(most_digits, text.find_first_not_of("0123456789")));
        text.remove_prefix(digits.size());
        is_sound = is_sound && (absent || !digits.empty());
        return Integer::parse(digits).value_or(absent.value_or(1));
    };
    const int sign = take('-') ? -1 : 1;
    const Integer numerator = number(text.size(), 0) * sign;
    const Integer denominator = take('/') ? number(text.size(), std::nullopt) : 1;
    Uptimal uptimal{.number = {numerator, std::max<std::uint64_t>(denominator.bit_length(), 1) - 1},
                    .nimber = take('*') ? number(18, 1).small() : 0};
    for (const bool has_point = take('.'); has_point && is_sound && !text.empty();) {
        const bool is_long = take('[');
        const std::int64_t digit = number(is_long ? 18 : 1, std::nullopt).small();
        is_sound = is_sound && (!is_long || take(']'));
        uptimal.digits.push_back(take('-') ? -digit : digit);
    }
    return is_sound && text.empty() && denominator.bit_count() == 1 ? std::optional(uptimal)
                                                                    : std::nullopt;
}

Form form_of(Forms& forms, const Uptimal& uptimal) {
    Form sum = forms.simple(uptimal.number, 0, uptimal.nimber);
    for (std::size_t i = 0; i < uptimal.digits.size(); ++i) {
        sum = forms.sum(
            sum, multiple(forms, uptimal.digits[i], power_of(forms, forms.simple(0, 1), i + 1)));
    }
    return sum;
}

}  // namespace bouton
