#include "bouton/values/short/notation.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace bouton {

namespace {

constexpr std::size_t most_bars = 4;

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
                        abs(number.numerator()).to_string(),
                        (Integer(1) << number.exponent()).to_string()));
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

}  // namespace bouton
