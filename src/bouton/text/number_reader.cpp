#include "bouton/text/number_reader.hpp"

#include <algorithm>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/text/literal.hpp"

namespace bouton {

namespace {

constexpr int deepest_arithmetic = 100;
constexpr std::int64_t most_bits_in_a_power = 1 << 20;
constexpr std::u32string_view superscripts = U"⁰¹²³⁴⁵⁶⁷⁸⁹";

/// Removes a character from a text that has one, and gives its twin in ASCII if there is one.
char32_t take_plain(std::string_view& text) {
    const Utf8Char next = first_utf8(text);
    text.remove_prefix(next.size);
    if (next.code == U'·' || next.code == U'⋅') {
        return '*';
    }
    return as_ascii(next.code);
}

/// Removes the digits that start the text, though they be full-width, and gives them in ASCII.
std::string take_digits(std::string_view& text) {
    std::string digits;
    while (!text.empty() && is_digit(as_ascii(first_utf8(text).code))) {
        digits += static_cast<char>(take_plain(text));
    }
    return digits;
}

/// Digits with at most one point among them.
std::optional<Decimal> plain_decimal(std::string_view text) {
    std::string digits(text);
    const std::size_t point = std::min(digits.find('.'), digits.size());
    digits.erase(point, 1);
    if (digits.empty() || !std::ranges::all_of(digits, is_digit<char>)) {
        return std::nullopt;
    }
    return Decimal{Integer::parse(digits).value_or(0), digits.size() - point};
}

template <class Number>
std::optional<Number> all_of_text(std::string_view text, Number (NumberReader::*read)()) {
    try {
        NumberReader reader(text, "");
        Number number = (reader.*read)();
        reader.skip_blanks();
        return reader.at_end() ? std::optional(std::move(number)) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace

std::optional<Integer> parse_number(std::string_view text) {
    const std::optional<Integer> plain = Integer::parse(text);
    return plain ? plain : all_of_text(text, &NumberReader::number);
}

std::optional<Decimal> parse_decimal(std::string_view text) {
    const std::optional<Decimal> plain = plain_decimal(text);
    return plain ? plain : all_of_text(text, &NumberReader::decimal);
}

void NumberReader::fail(std::string_view cause) const {
    const std::string found = rest_.empty() ? tr("the end") : quote(rest_);
    if (rest_.size() == text_.size()) {
        throw input_error("{}: {}, found {}.", place_, cause,
                          rest_.empty() ? tr("nothing") : found);
    }
    throw input_error("{}: {}, found {} of {}.", place_, cause,
                      rest_.empty() ? found : tr("{} at the end", found), quote(text_));
}

void NumberReader::refuse(std::string_view cause) {
    rest_ = start_;
    fail(cause);
}

void NumberReader::refuse_as_too_long() {
    refuse(tr("expected a power of at most {} bits", most_bits_in_a_power));
}

bool NumberReader::skip_blanks() {
    const std::size_t before = rest_.size();
    while (!rest_.empty() && (rest_[0] <= ' ' || rest_[0] > '~')) {
        const Utf8Char next = first_utf8(rest_);
        if (!is_blank(next.code) && !is_invisible(next.code) && next.code != '\n' &&
            next.code != '\r') {
            break;
        }
        rest_.remove_prefix(next.size);
    }
    return rest_.size() != before;
}

bool NumberReader::accept(std::string_view wanted) {
    const std::string_view before = rest_;
    skip_blanks();
    for (const char letter : wanted) {
        if (rest_.empty() || take_plain(rest_) != static_cast<char32_t>(letter)) {
            rest_ = before;
            return false;
        }
    }
    return true;
}

std::string_view NumberReader::next_word() const {
    const auto end = std::ranges::find_if_not(rest_, [](char c) {
        return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
               c == '.' || c == '/';
    });
    return {rest_.begin(), end};
}

bool NumberReader::sees_number() {
    skip_blanks();
    bool has_begun = false;
    int open = 0;
    for (std::string_view ahead = rest_; !ahead.empty() && (!has_begun || open > 0);) {
        const char32_t code = take_plain(ahead);
        open += static_cast<int>(code == '(') - static_cast<int>(code == ')');
        if (is_digit(code) || code == '.' || code == '+' || code == '-') {
            has_begun = true;
        } else if (code == ',' || (!has_begun && code != '(' && !is_blank(code))) {
            return false;
        }
    }
    return has_begun;
}

Decimal NumberReader::decimal() {
    skip_blanks();
    start_ = rest_;
    has_power_ = needs_power_ = false;
    Decimal value = shift(0);
    if (needs_power_ && !has_power_) {
        refuse(value.places > 0 ? tr("expected a whole number")
                                : tr("expected a number, or arithmetic on a power such as 10^9+7"));
    }
    return value;
}

Integer NumberReader::number() { return whole(decimal()); }

// shift: sum | product '<<' product
Decimal NumberReader::shift(int depth) {
    bool has_sign = false;
    Decimal value = sum(depth, has_sign);
    if (!accept("<<")) {
        return value;
    }
    const Integer bits = whole(sum(depth, has_sign));
    if (has_sign) {
        refuse(tr("expected brackets where << meets + or -, as in (1<<20)-1"));
    }
    return {bounded(whole(value) * raised(2, bits))};
}

// sum: ('+' | '-')? product (('+' | '-') product)*
Decimal NumberReader::sum(int depth, bool& has_sign) {
    const bool is_negative = accept("-");
    has_sign = is_negative || accept("+") || has_sign;
    Decimal value = product(depth);
    value.digits = is_negative ? -value.digits : value.digits;
    while (const int sign = next_sign()) {
        has_sign = needs_power_ = true;
        const Integer term = whole(product(depth));
        value = {whole(value) + sign * term};
    }
    return value;
}

/// A sign with a blank before it and none after it starts the next number, as in `3 -4`.
int NumberReader::next_sign() {
    const std::string_view before = rest_;
    const bool is_apart = skip_blanks();
    const int sign = accept("+") ? 1 : -static_cast<int>(accept("-"));
    if (sign == 0 || (!skip_blanks() && is_apart)) {
        rest_ = before;
        return 0;
    }
    return sign;
}

// product: tower ('*' tower)*
Decimal NumberReader::product(int depth) {
    Decimal value = tower(depth);
    while (accept("*")) {
        needs_power_ = true;
        const Decimal factor = tower(depth);
        value = {bounded(value.digits * factor.digits), value.places + factor.places};
    }
    return value;
}

// tower: operand ('**' tower | '^' operand | '^{' shift '}' | superscript*)
// A second '^' is left over, since 3^5^6 is more likely an xor.
Decimal NumberReader::tower(int depth) {
    Decimal base = operand(depth);
    std::string raised_digits;
    while (!rest_.empty() && superscripts.find(first_utf8(rest_).code) != std::string::npos) {
        raised_digits += std::to_string(superscripts.find(take_plain(rest_)));
    }
    Decimal exponent;
    if (!raised_digits.empty()) {
        exponent = {Integer::parse(raised_digits).value_or(0)};
    } else if (accept("**")) {
        exponent = tower(depth + 1);
    } else if (accept("^{")) {
        exponent = shift(depth + 1);
        if (!accept("}")) {
            fail(tr("expected '}'"));
        }
    } else if (accept("^")) {
        exponent = operand(depth + 1);
    } else {
        return base;
    }
    return {raised(whole(base), whole(exponent))};
}

// operand: numeral | '(' shift ')'
Decimal NumberReader::operand(int depth) {
    if (depth > deepest_arithmetic) {
        fail(tr("expected brackets and powers at most {} deep", deepest_arithmetic));
    }
    if (!accept("(")) {
        return numeral();
    }
    Decimal value = shift(depth + 1);
    if (!accept(")")) {
        skip_blanks();
        fail(tr("expected ',' or ')'"));
    }
    return value;
}

// numeral: integer ('LL' | 'ULL')? | digits ('.' digits)? ('e' ('+' | '-')? digits)?
Decimal NumberReader::numeral() {
    skip_blanks();
    std::string_view word = next_word();
    std::string_view after = rest_;
    const std::string wide_digits = word.empty() ? take_digits(after) : "";
    word = word.empty() ? wide_digits : word;
    if (word.size() > 1 && word[0] == '0' && is_digit(word[1])) {
        fail(tr("expected a whole number with no leading zero and no thousands separator"));
    }
    if (!wide_digits.empty()) {
        rest_ = after;
        return {Integer::parse(word).value_or(0)};
    }
    for (const std::string_view suffix : {"", "LL", "ll", "ULL", "ull"}) {
        if (const std::optional<Integer> integer =
                word.ends_with(suffix)
                    ? parse_python_integer(word.substr(0, word.size() - suffix.size()))
                    : std::nullopt) {
            needs_power_ = needs_power_ || !suffix.empty();
            rest_.remove_prefix(word.size());
            return {*integer};
        }
    }
    word = word.substr(0, word.find_first_of("eE"));
    std::optional<Decimal> value = plain_decimal(word);
    if (!value || word.starts_with('.') || word.ends_with('.')) {
        fail(tr("expected a whole number"));
    }
    rest_.remove_prefix(word.size());
    needs_power_ = true;
    if (!rest_.starts_with('e') && !rest_.starts_with('E')) {
        return *value;
    }
    rest_.remove_prefix(1);
    const bool is_negative = rest_.starts_with('-');
    rest_.remove_prefix(is_negative || rest_.starts_with('+') ? 1 : 0);
    const std::optional<Integer> exponent = Integer::parse(next_word());
    if (!exponent) {
        refuse(tr("expected a whole number"));
    }
    rest_.remove_prefix(next_word().size());
    const Integer scale = raised(10, *exponent);
    return is_negative ? Decimal{value->digits,
                                 value->places + static_cast<std::uint64_t>(exponent->small())}
                       : Decimal{value->digits * scale, value->places};
}

Integer NumberReader::whole(const Decimal& value) {
    if (value.places == 0 || value.digits == 0) {
        return value.digits;
    }
    if (value.places < value.digits.bit_length()) {
        if (const auto [quotient, rest] = divmod(value.digits, power(10, value.places));
            rest == 0) {
            return quotient;
        }
    }
    refuse(tr("expected a whole number"));
}

Integer NumberReader::raised(const Integer& base, const Integer& exponent) {
    if (exponent < 0) {
        refuse(tr("expected a whole number"));
    }
    // The estimate is low, so that only a power which is too long is refused.
    if (exponent * (std::max<std::uint64_t>(base.bit_length(), 2) - 1) > most_bits_in_a_power) {
        refuse_as_too_long();
    }
    has_power_ = true;
    return bounded(power(base, static_cast<std::uint64_t>(exponent.small())));
}

Integer NumberReader::bounded(Integer value) {
    if (value.bit_length() > most_bits_in_a_power) {
        refuse_as_too_long();
    }
    return value;
}

}  // namespace bouton
