#include "bouton/rules/machine/reals.hpp"

#include <cmath>
#include <limits>

#include "bouton/base/wording.hpp"
#include "bouton/rules/machine/conversion.hpp"
#include "bouton/rules/machine/subscripts.hpp"
#include "bouton/rules/syntax/decimal.hpp"

namespace bouton::rules {

namespace {

constexpr double no_real = std::numeric_limits<double>::quiet_NaN();
constexpr int significant_bits = std::numeric_limits<double>::digits;

double within_range(double real) {
    if (std::isinf(real)) {
        fault(Exception::overflow,
              tr("this is too large for a float. Integers have no such limit."));
    }
    return real;
}

/// A finite float is first * 2^second.
std::pair<Integer, int> exact_parts(double real) {
    int exponent = 0;
    const double fraction = std::frexp(real, &exponent);
    return {static_cast<std::int64_t>(std::ldexp(fraction, significant_bits)),
            exponent - significant_bits};
}

/// The quotient rounded down, and the rest, which has the sign of `b`. Requires b != 0.
std::pair<double, double> floored_division(double a, double b) {
    double rest = std::fmod(a, b);
    double quotient = (a - rest) / b;
    if (rest == 0) {
        rest = std::copysign(0.0, b);
    } else if ((rest < 0) != (b < 0)) {
        rest += b;
        quotient -= 1;
    }
    const double whole = std::floor(quotient);
    return {quotient == 0 ? std::copysign(0.0, a / b) : whole + (quotient - whole > 0.5 ? 1 : 0),
            rest};
}

struct RealFunction {
    enum class Sort : std::uint8_t { plain, growing, logarithm };

    std::string_view name;
    double (*apply)(double);
    Sort sort = Sort::plain;
};

// clang-format off
constexpr auto real_functions = std::to_array<RealFunction>({
    {"math.sqrt", [](double x) { return std::sqrt(x); }},
    {"math.cbrt", [](double x) { return std::cbrt(x); }},
    {"math.fabs", [](double x) { return std::fabs(x); }},
    {"math.exp", [](double x) { return std::exp(x); }, RealFunction::Sort::growing},
    {"math.exp2", [](double x) { return std::exp2(x); }, RealFunction::Sort::growing},
    {"_ln", [](double x) { return std::log(x); }, RealFunction::Sort::logarithm},
    {"math.log2", [](double x) { return std::log2(x); }, RealFunction::Sort::logarithm},
    {"math.log10", [](double x) { return std::log10(x); }, RealFunction::Sort::logarithm},
    {"math.log1p", [](double x) { return std::log1p(x); }},
    {"math.sin", [](double x) { return std::sin(x); }},
    {"math.cos", [](double x) { return std::cos(x); }},
    {"math.tan", [](double x) { return std::tan(x); }},
    {"math.asin", [](double x) { return std::asin(x); }},
    {"math.acos", [](double x) { return std::acos(x); }},
    {"math.atan", [](double x) { return std::atan(x); }},
});
// clang-format on

Value apply_real_function(const RealFunction& function, const Value& argument) {
    if (function.sort == RealFunction::Sort::logarithm && argument.is(Type::big)) {
        // An int past the largest float is taken as a fraction times a power of 2.
        if (const Integer number = integer_of(argument);
            nearest_real(number) > std::numeric_limits<double>::max()) {
            int carry = 0;
            const double fraction =
                std::frexp(nearest_real(number, Integer(1) << number.bit_length()), &carry);
            const double scale =
                function.apply(2) * (static_cast<double>(number.bit_length()) + carry);
            return Value::real(function.apply(fraction) + scale);
        }
    }
    const bool is_negative = argument.is(Type::big) && integer_of(argument) < 0;
    const double given =
        is_negative && function.sort == RealFunction::Sort::logarithm ? -1 : real_of(argument);
    const double result = function.apply(given);
    if (std::isfinite(given) && function.sort == RealFunction::Sort::growing) {
        within_range(result);
    }
    if (std::isnan(result) ? !std::isnan(given) : std::isinf(result) && std::isfinite(given)) {
        fault(Exception::value,
              tr("{} has no {}.", abridged(represent(argument)),
                 function.sort == RealFunction::Sort::logarithm ? tr("logarithm")
                                                                : function.name.substr(5)));
    }
    return Value::real(result);
}

Value to_real(Machine& machine, const Arguments& a) {
    if (a.size() == 0 || !a[0].is(Type::text)) {
        return Value::real(a.size() == 0 ? 0 : real_of(a[0]));
    }
    const std::string text =
        display(machine.call_method(machine.call_method(a[0], "strip", {}), "lower", {}));
    const std::string_view bare =
        std::string_view(text).substr(text.find_first_of("+-") == 0 ? 1 : 0);
    std::optional<double> real = bare == "nan" ? no_real : parse_real(bare);
    real = bare == "inf" || bare == "infinity" ? std::numeric_limits<double>::infinity() : real;
    if (!real) {
        fault(Exception::value, tr("{} is not a float.", quote(display(a[0]))));
    }
    return Value::real(text.starts_with('-') ? -*real : *real);
}

/// A float as a fraction in its lowest terms.
Value ratio_of(Machine& machine, const Arguments& a) {
    truncated(real_of(a[0]));
    auto [numerator, exponent] = exact_parts(real_of(a[0]));
    for (exponent = numerator == 0 ? 0 : exponent; exponent < 0 && !numerator.bit(0); ++exponent) {
        numerator = numerator / 2;
    }
    const auto shifted_by = [&](const Integer& number, int bits) {
        return make_integer(machine.heap(),
                            number << static_cast<std::uint64_t>(std::max(bits, 0)));
    };
    return make_sequence(machine.heap(), Type::tuple,
                         {shifted_by(numerator, exponent), shifted_by(1, -exponent)});
}

/// The float, a precision, and one of the letters e, f and g.
Value real_digits(Machine& machine, const Arguments& a) {
    const double real = real_of(a[0]);
    const std::int64_t precision = index_of(a[1]);
    if (precision < 0 || precision > 500) {
        fault(tr("a float can be written with at most 500 places."));
    }
    const std::string letter = display(a[2]);
    return make_text(machine.heap(),
                     letter == "f" ? fmt::format("{:.{}f}", real, precision)
                     : letter == "e"
                         ? fmt::format("{:.{}e}", real, precision)
                         : fmt::format("{:.{}g}", real, std::max<std::int64_t>(precision, 1)));
}

template <std::size_t... Index>
constexpr auto real_builtins_for(std::index_sequence<Index...>) {
    // clang-format off
    return std::to_array<Builtin>({
        {real_functions[Index].name, 1, 1, [](Machine&, const Arguments& a) { return apply_real_function(real_functions[Index], a[0]); }}...,
        {"float", 0, 1, to_real, "", Type::real},
        {"math.atan2", 2, 2, [](Machine&, const Arguments& a) { return Value::real(std::atan2(real_of(a[0]), real_of(a[1]))); }},
        {"_ratio", 1, 1, ratio_of},
        {"_real_digits", 3, 3, real_digits},
    });
    // clang-format on
}

constexpr auto all_real_builtins =
    real_builtins_for(std::make_index_sequence<real_functions.size()>());

}  // namespace

double real_of(const Value& value) {
    if (value.is(Type::real)) {
        return value.real();
    }
    if (!value.is_number()) {
        fault(Exception::type, tr("expected a number, found {}.", describe_type(value)));
    }
    return value.is_word() ? static_cast<double>(value.word())
                           : within_range(nearest_real(integer_of(value)));
}

Integer truncated(double real) {
    if (!std::isfinite(real)) {
        fault(std::isinf(real) ? Exception::overflow : Exception::value,
              tr("{} cannot be made an integer.", represent_real(real)));
    }
    if (std::abs(real) < 0x1p63) {
        return static_cast<std::int64_t>(real);
    }
    const auto [digits, exponent] = exact_parts(real);
    return digits << static_cast<std::uint64_t>(exponent);
}

std::partial_ordering order_of_numbers(const Value& a, const Value& b) {
    if (a.is(Type::real) == b.is(Type::real)) {
        return a.is(Type::real) ? a.real() <=> b.real() : integer_of(a) <=> integer_of(b);
    }
    if (b.is(Type::real)) {
        return 0 <=> order_of_numbers(b, a);
    }
    if (!std::isfinite(a.real())) {
        return a.real() <=> 0.0;
    }
    const std::strong_ordering order = truncated(a.real()) <=> integer_of(b);
    return std::is_eq(order) ? a.real() <=> std::trunc(a.real()) : order;
}

double real_result(Operator op, double a, double b) {
    switch (op) {
        case Operator::add: return a + b;
        case Operator::subtract: return a - b;
        case Operator::multiply: return a * b;
        case Operator::true_divide: return b == 0 ? no_real : a / b;
        case Operator::divide: return b == 0 ? no_real : floored_division(a, b).first;
        case Operator::modulo: return b == 0 ? no_real : floored_division(a, b).second;
        case Operator::power: {
            const double result = std::pow(a, b);
            return std::isinf(result) && std::isfinite(a) && std::isfinite(b) ? no_real : result;
        }
        default: return no_real;
    }
}

Value real_arithmetic(Operator op, const Value& a, const Value& b) {
    if (op > Operator::power) {
        fault(Exception::type,
              tr("'{}' cannot take a float. Write '//' for '/', or put int() around it.",
                 spelling(op)));
    }
    if (op == Operator::true_divide && a.is_number() && b.is_number()) {
        const auto is_exact = [](const Value& number) {
            return integer_of(number).bit_length() <= significant_bits;
        };
        if (integer_of(b) != 0 && (!is_exact(a) || !is_exact(b))) {
            return Value::real(within_range(nearest_real(integer_of(a), integer_of(b))));
        }
    }
    const double left = real_of(a);
    const double right = real_of(b);
    const double result = real_result(op, left, right);
    if (std::isnan(result) && op >= Operator::divide) {
        if ((op == Operator::power ? left : right) == 0 && (op != Operator::power || right < 0)) {
            fault(Exception::zero_division, tr("division by zero."));
        }
        if (op == Operator::power && std::isfinite(left) && std::isfinite(right)) {
            within_range(std::pow(left, right));
            fault(
                tr("this power of a negative number is complex, and rule files have no complex "
                   "numbers."));
        }
    }
    return Value::real(result);
}

std::string represent_real(double real) {
    const std::string text = std::isnan(real) ? "nan" : fmt::format("{}", real);
    return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

std::span<const Builtin> real_builtins() { return all_real_builtins; }

std::optional<std::size_t> real_function_number(const Builtin& builtin) {
    const auto found = std::ranges::find(real_functions, builtin.name, &RealFunction::name);
    return found != real_functions.end()
               ? std::optional(static_cast<std::size_t>(found - real_functions.begin()))
               : std::nullopt;
}

double real_function_result(std::size_t number, double argument) {
    return real_functions[number].apply(argument);
}

}  // namespace bouton::rules
