// Shows a reader how an xor comes about.
#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/games/numbers.hpp"
#include "bouton/text/columns.hpp"

namespace bouton {

namespace {

constexpr std::size_t most_rows = 16;
constexpr std::uint64_t most_columns = 64;
constexpr std::uint64_t most_headed_columns = 12;
constexpr std::size_t most_powers = 12;

struct Term {
    std::string label;
    Integer number;
};

/// The bits from `low` up to but not including `high`.
struct Window {
    std::uint64_t low;
    std::uint64_t high;
};

std::string first_joined(const std::vector<std::string>& words, std::string_view between) {
    std::string text = joined(std::span(words).first(std::min(words.size(), most_powers)), between);
    if (words.size() > most_powers) {
        text += tr("{}... ({} more)", between, words.size() - most_powers);
    }
    return text;
}

std::string as_powers(const Integer& number) {
    std::vector<std::string> powers;
    for (std::uint64_t bit = 0; bit < number.bit_length(); ++bit) {
        if (number.bit(bit)) {
            powers.push_back(power_of_two(bit));
        }
    }
    return powers.empty() ? "0" : first_joined(powers, " + ");
}

std::vector<std::string> binary_columns(const std::vector<Term>& terms, Window window) {
    const bool headed = window.high <= most_headed_columns;
    std::vector<Row> rows;
    if (headed) {
        rows.push_back({"", ""});
        for (std::uint64_t bit = window.high; bit-- > window.low;) {
            rows.back().push_back(power_of_two(bit));
        }
    }
    for (const Term& term : terms) {
        Row row{term.label, term.number.to_string()};
        for (std::uint64_t bit = window.high; bit-- > window.low;) {
            if (headed || row.size() == 2) {
                row.emplace_back();
            }
            row.back() += term.number.bit(bit) ? '1' : '0';
        }
        rows.push_back(std::move(row));
    }
    std::vector<std::string> lines = in_columns(rows, "l" + std::string(rows[0].size() - 1, 'r'));
    lines.insert(lines.end() - 1, "  " + std::string(lines.back().size() - 2, '-'));
    return lines;
}

std::string cancelled_pairs(const std::vector<Term>& terms, std::uint64_t bits) {
    std::vector<std::string> pairs;
    for (std::uint64_t bit = 0; bit < bits; ++bit) {
        const auto count =
            std::ranges::count_if(terms, [&](const Term& term) { return term.number.bit(bit); });
        if (count >= 2) {
            pairs.push_back(tr("{} of {}", counted(count / 2, "pair"), power_of_two(bit)));
        }
    }
    return pairs.empty() ? tr("No power occurs twice, so nothing cancels:")
                         : tr("Cancel {}. What is left is the xor:",
                              first_joined(pairs, tr_as("list", ", ")));
}

}  // namespace

std::vector<std::string> show_nim_sum(const std::vector<Integer>& numbers) {
    std::vector<Term> terms;
    Integer sum;
    std::uint64_t bits = 1;
    for (const Integer& number : numbers) {
        sum ^= number;
        bits = std::max(bits, number.bit_length());
        if (terms.size() < most_rows) {
            terms.push_back({.label = tr("heap {}", terms.size() + 1), .number = number});
        } else {
            terms.back().label = tr("xor of heaps {} to {}", most_rows, numbers.size());
            terms.back().number ^= number;
        }
    }

    std::vector<std::string> lines{
        tr("In binary, the xor has a 1 under each column with an odd number of 1s:")};
    const std::uint64_t top =
        bits <= most_columns || sum == 0 ? bits : std::max(sum.bit_length(), most_columns);
    const Window window{.low = top - std::min(top, most_columns), .high = top};
    if (bits > most_columns) {
        lines.push_back(
            tr("(only the columns from 2^{} down to 2^{} are shown)", window.high - 1, window.low));
    }
    std::vector<Term> with_sum = terms;
    with_sum.push_back({.label = "xor", .number = sum});
    lines.emplace_back();
    std::ranges::move(binary_columns(with_sum, window), std::back_inserter(lines));

    lines.insert(lines.end(), {"", tr("The same, as sums of powers of two:"), ""});
    std::vector<Row> rows;
    std::vector<std::string> operands;
    for (const Term& term : terms) {
        rows.push_back({term.number.to_string(), "= " + as_powers(term.number)});
        operands.push_back(term.number.to_string());
    }
    std::ranges::move(in_columns(rows, "rl"), std::back_inserter(lines));
    const std::string total = sum.bit_count() > 1 ? " = " + sum.to_string() : "";
    lines.insert(lines.end(), {"", cancelled_pairs(terms, bits), "",
                               fmt::format("  {} = {}{}",
                                           operands.empty() ? "0" : first_joined(operands, " xor "),
                                           as_powers(sum), total)});
    return lines;
}

std::string power_of_two(std::uint64_t exponent) {
    return exponent <= 20 ? std::to_string(1U << exponent) : fmt::format("2^{}", exponent);
}

}  // namespace bouton
