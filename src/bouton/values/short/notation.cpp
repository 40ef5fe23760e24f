#include "bouton/values/short/notation.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/values/short/operators.hpp"

namespace bouton {

namespace {

/// Whether its digits are some ups, one power or one run.
bool has_short_name(const Uptimal& uptimal) {
    const std::vector<std::int64_t>& digits = uptimal.digits;
    return digits.size() < 2 ||
           (std::abs(digits.back()) == 1 && (digits[0] == 0 || digits[0] == digits.back()) &&
            std::count(digits.begin(), digits.end() - 1, digits[0]) == std::ssize(digits) - 1);
}

int rank_of(const std::optional<Uptimal>& uptimal) {
    if (!uptimal) {
        return 3;
    }
    if (uptimal->digits.empty() && uptimal->nimber == 0) {
        return 0;
    }
    return uptimal->digits.empty() && uptimal->number == 0 ? 1 : 2;
}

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

Notation::Notation(Forms& forms, Style style)
    : forms_(forms),
      style_(style),
      uptimals_(uptimals(forms)),
      thermographs_(thermographs(forms)),
      shapes_(forms, [this](auto& /*known*/, Form form) { return shape_of(form); }),
      options_(forms,
               [this](auto& /*known*/, Form form) {
                   return std::array{in_order(forms_.options(form, Player::left)),
                                     in_order(forms_.options(form, Player::right))};
               }),
      text_(&forms.budget()) {}

std::string Notation::write(Form form) {
    text_.clear();
    put(form, Place::apart);
    return std::string(text_);
}

std::string Notation::write(std::span<const Form> set) {
    text_.clear();
    put(pick("{", "\\{"));
    for (const Form form : in_order(set)) {
        put(text_.size() > pick("{", "\\{").size() ? "," : "");
        put(form, Place::apart);
    }
    put(pick("}", "\\}"));
    return std::string(text_);
}

std::vector<Form> Notation::in_order(std::span<const Form> forms) {
    std::vector<Form> list(forms.begin(), forms.end());
    std::ranges::sort(list, [&](Form a, Form b) { return compare(a, b) < 0; });
    list.erase(std::ranges::unique(list).begin(), list.end());
    return list;
}

int Notation::compare(Form a, Form b) {
    const std::optional<Uptimal>& x = uptimals_(a);
    const std::optional<Uptimal>& y = uptimals_(b);
    if (a == b || rank_of(x) != rank_of(y)) {
        return rank_of(x) - rank_of(y);
    }
    if (x && y) {
        return std::tie(x->number, x->digits, x->nimber) < std::tie(y->number, y->digits, y->nimber)
                   ? -1
                   : 1;
    }
    const std::size_t side = options_(a)[0] == options_(b)[0] ? 1 : 0;
    const auto [own, other] = std::ranges::mismatch(options_(a)[side], options_(b)[side]);
    if (own == options_(a)[side].end() || other == options_(b)[side].end()) {
        return own == options_(a)[side].end() ? -1 : 1;
    }
    return forms_.stack().call(
        [this, next = std::pair(*own, *other)] { return compare(next.first, next.second); });
}

/// The G for which a form is x + Tiny(G), or with Right ahead, x + Miny(G).
std::optional<Form> Notation::tiny_argument(Form form, Player ahead) {
    const Form number = forms_.stop(form, ahead);
    for (int level = 0; level < 2; ++level) {
        if (forms_.is_simple(form) || forms_.options(form, opponent(ahead)).size() != 1 ||
            !std::ranges::equal(forms_.options(form, ahead), std::array{number})) {
            return std::nullopt;
        }
        form = forms_.options(form, opponent(ahead))[0];
    }
    // As in CGSuite, G has to have a positive mean.
    if (const Dyadic& mean = thermographs_(form).mean; mean == forms_.number_of(number)) {
        return std::nullopt;
    }
    return ahead == Player::left ? forms_.difference(number, form)
                                 : forms_.difference(form, number);
}

Notation::Shape Notation::shape_of(Form form) {
    if (const std::optional<Uptimal>& uptimal = uptimals_(form);
        uptimal && has_short_name(*uptimal)) {
        return {.kind = Shape::Kind::uptimal};
    }
    if (forms_.negative(form) == form) {
        return {.kind = Shape::Kind::symmetric};
    }
    Shape shape{.bars = 1};
    for (const Player side : both_players) {
        if (const std::optional<Form> argument = tiny_argument(form, side)) {
            return {.kind = side == Player::left ? Shape::Kind::tiny : Shape::Kind::miny,
                    .argument = *argument};
        }
        if (const std::span<const Form> options = forms_.options(form, side); options.size() == 1) {
            shape.bars = std::max(shape.bars, shapes_(options[0]).bars % most_bars + 1);
        }
    }
    return shape;
}

void Notation::put(std::string_view piece) {
    forms_.budget().tick(std::ssize(piece) / 8);
    text_ += piece;
}

void Notation::put_list(std::span<const Form> forms) {
    for (const Form& form : forms) {
        put(&form == forms.data() ? "" : ",");
        put(form, forms.size() == 1 ? Place::alone_on_side : Place::apart);
    }
}

void Notation::put_number(const Dyadic& number) {
    if (style_ == Style::text || number.is_integer()) {
        put(number.to_string());
    } else {
        put(fmt::format("{}\\frac{{{}}}{{{}}}", number.sign() < 0 ? "-" : "",
                        abs(number.numerator()), Integer(1) << number.exponent()));
    }
}

void Notation::put_uptimal(const Uptimal& uptimal, Place place) {
    const std::vector<std::int64_t>& digits = uptimal.digits;
    const int parts =
        (uptimal.number == 0 ? 0 : 1) + (digits.empty() ? 0 : 1) + (uptimal.nimber == 0 ? 0 : 1);
    const bool wrapped = place == Place::after_plus_minus && parts > 1;
    put(wrapped ? "(" : "");
    if (uptimal.number != 0 || parts == 0) {
        put_number(uptimal.number);
    }
    if (!digits.empty()) {
        const bool is_up = digits.back() > 0;
        const std::int64_t count = std::abs(digits.back());
        put(count == 2 ? pick(is_up ? "^^" : "vv", is_up ? "{\\Uparrow}" : "{\\Downarrow}")
                       : pick(is_up ? "^" : "v", is_up ? "{\\uparrow}" : "{\\downarrow}"));
        put(count > 2 ? std::to_string(count) : "");
        if (digits.size() > 1) {
            put(fmt::format(
                fmt::runtime(digits[0] == 0 ? pick("<{}>", "^{{{}}}") : pick("[{}]", "^{{[{}]}}")),
                digits.size()));
        }
    }
    put(uptimal.nimber > 0 ? pick("*", "{\\ast}") : "");
    put(uptimal.nimber > 1 ? std::to_string(uptimal.nimber) : "");
    put(wrapped ? ")" : "");
}

bool Notation::put(Form form, Place place) {
    return forms_.stack().call([&] {
        const Shape shape = shapes_(form);
        if (shape.kind == Shape::Kind::uptimal) {
            put_uptimal(uptimals_(form).value_or(Uptimal()), place);
        } else if (shape.kind == Shape::Kind::symmetric) {
            const std::vector<Form>& left = options_(form)[0];
            put(pick("+-", "\\pm "));
            if (left.size() == 1) {
                return put(left[0], Place::after_plus_minus);
            }
            put(pick("{", "("));
            put_list(left);
            put(pick("}", ")"));
        } else if (shape.kind == Shape::Kind::braces) {
            const bool has_braces = place != Place::alone_on_side || shape.bars == most_bars;
            put(has_braces ? pick("{", "\\{") : "");
            put_list(options_(form)[0]);
            put(fmt::format(fmt::runtime(pick("{}", "\\mathrel{{{}}}")),
                            std::string(shape.bars, '|')));
            put_list(options_(form)[1]);
            put(has_braces ? pick("}", "\\}") : "");
        } else {
            put(place == Place::after_plus_minus ? "(" : "");
            if (const Form number = forms_.stop(form, Player::left); number != Form::zero) {
                put_number(forms_.number_of(number));
            }
            put(shape.kind == Shape::Kind::tiny ? pick("Tiny(", "\\mathbf{+}_{")
                                                : pick("Miny(", "\\mathbf{-}_{"));
            put(shape.argument, Place::apart);
            put(pick(")", "}"));
            put(place == Place::after_plus_minus ? ")" : "");
        }
        return true;
    });
}

Form sum_of_powers(Forms& forms, Form base, const Integer& count) {
    forms.budget().require_memory(count * 64, tr("the power"));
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
