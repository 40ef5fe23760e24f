#include "bouton/text/csv.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

constexpr std::size_t digits_in_a_spreadsheet = 15;

bool is_all_digits(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_digit<char>);
}

/// 0, 12 or -12, and not 012 or -0.
bool is_plain_integer(std::string_view cell) {
    const std::string_view digits = cell.substr(cell.starts_with('-') ? 1 : 0);
    return cell == "0" || (is_all_digits(digits) && digits[0] != '0');
}

/// Such as the code 0.77, which a spreadsheet shows as it is. It would cut 0.70 short.
bool is_plain_decimal(std::string_view cell) {
    return cell.size() <= digits_in_a_spreadsheet && cell.find('.') == 1 && is_digit(cell[0]) &&
           is_all_digits(cell.substr(2)) && !cell.ends_with('0');
}

/// 3 4 5 or (3, 4). But 1 000 is one number in many countries, and (3) a debt.
bool is_plain_list(std::string_view cell) {
    if (cell.starts_with('(')) {
        return cell.find(", ") != std::string::npos || cell.ends_with(",)");
    }
    const std::size_t gap = cell.rfind(' ');
    return cell.find_first_not_of("0123456789 ") == std::string::npos && gap != std::string::npos &&
           gap + 1 < cell.size() && gap + 4 != cell.size();
}

/// Whether a word may be part of a date, a time or a number with an exponent.
bool may_go_with_digits(std::string_view word) {
    constexpr std::array<std::string_view, 12> months{
        "january", "february", "march",     "april",   "may",      "june",
        "july",    "august",   "september", "october", "november", "december"};
    constexpr std::array<std::string_view, 8> others{"", "e", "a", "p", "am", "pm", "t", "z"};
    return std::ranges::count(others, word) > 0 ||
           (word.size() >= 3 && std::ranges::any_of(months, [&](std::string_view month) {
                return month.starts_with(word);
            }));
}

bool may_be_converted(std::string_view cell) {
    if (std::ranges::none_of(cell, is_digit<char>)) {
        return false;
    }
    std::string word;
    for (const char c : folded(cell)) {
        if (c >= 'a' && c <= 'z') {
            word += c;
        } else if (!may_go_with_digits(std::exchange(word, {})) ||
                   std::string_view("*^|{}[]#").find(c) != std::string::npos) {
            return false;
        }
    }
    return may_go_with_digits(word) && !is_plain_decimal(cell) && !is_plain_list(cell);
}

void append_csv_cell(std::string& text, std::string_view cell) {
    if (is_plain_integer(cell)) {
        const bool is_long = cell.size() > digits_in_a_spreadsheet + (cell[0] == '-' ? 1 : 0);
        text.append(is_long ? "\"" : "").append(cell).append(is_long ? "\t\"" : "");
        return;
    }
    // Some spreadsheets part the cells at semicolons and tabs too.
    const bool is_quoted = cell.find_first_of(",;\"\t\r\n") != std::string::npos;
    text += is_quoted ? "\"" : "";
    text += cell.find_first_of("=+-@' \t\r\n") == 0 || may_be_converted(cell) ? "'" : "";
    for (const char c : cell) {
        text.append(c == '"' ? 2 : 1, c);
    }
    text += is_quoted ? "\"" : "";
}

}  // namespace

void append_csv_row(std::string& text, std::span<const std::string> cells) {
    for (const std::string& cell : cells) {
        append_csv_cell(text, cell);
        text += ',';
    }
    text.back() = '\n';
}

}  // namespace bouton
