#include "front/quantities.hpp"

#include <algorithm>
#include <map>

#include "bouton/base/wording.hpp"
#include "bouton/text/number_reader.hpp"

namespace bouton::front {

namespace {

using Units = std::map<std::string, std::int64_t>;

/// A positive decimal times its unit, rounded up, and no more than 2^52.
std::uint64_t parse_amount(std::string_view option, std::string_view text, const Units& units,
                           std::string_view expected) {
    const std::size_t end = text.find_last_of("0123456789.)}") + 1;
    const std::optional<Decimal> number = parse_decimal(text.substr(0, end));
    std::string suffix = folded(text.substr(end));
    std::erase(suffix, ' ');
    const auto unit = units.find(suffix);
    if (!number || number->digits <= 0 || unit == units.end()) {
        throw input_error("{}: expected {}, found {}.", option, expected, quote(text));
    }
    const Integer scaled = number->digits * unit->second;
    const Integer amount = -(-scaled / power(10, std::min(number->places, scaled.bit_length())));
    return static_cast<std::uint64_t>(std::min(amount, Integer(1) << 52).small());
}

}  // namespace

std::uint64_t parse_count(std::string_view option, std::string_view text, std::uint64_t least,
                          std::uint64_t most) {
    const std::optional<Integer> count = parse_number(text);
    if (!count || *count < least || *count > most) {
        throw input_error("{}: expected a whole number from {} to {}, found {}.", option, least,
                          most, quote(text));
    }
    return static_cast<std::uint64_t>(count->small());
}

std::size_t parse_choice(std::string_view option, std::string_view text,
                         const std::vector<std::string>& choices, std::size_t shown) {
    const auto found = std::ranges::find(choices, folded(text));
    if (found == choices.end()) {
        throw input_error("{}: expected {}, found {}.", option,
                          listed(std::span(choices).first(shown), "or"), quote(text));
    }
    return static_cast<std::size_t>(found - choices.begin());
}

std::chrono::milliseconds parse_duration(std::string_view option, std::string_view text) {
    const Units units{{"ms", 1},     {"", 1000},      {"s", 1000},
                      {"m", 60'000}, {"min", 60'000}, {"h", 3'600'000}};
    return std::chrono::milliseconds(
        parse_amount(option, text, units, tr("a positive number of seconds, such as 2 or 0.5")));
}

std::uint64_t parse_size(std::string_view option, std::string_view text) {
    Units units{{"", 1}, {"b", 1}};
    std::int64_t scale = 1;
    for (const std::string prefix : {"k", "m", "g", "t"}) {
        scale *= 1024;
        units.insert({{prefix, scale}, {prefix + "b", scale}, {prefix + "ib", scale}});
    }
    return parse_amount(option, text, units, tr("a positive size, such as 512M or 4G"));
}

}  // namespace bouton::front
