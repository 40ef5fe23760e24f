// The finisher for answers that go by the remainder of a term.
#include <fmt/format.h>

#include "bouton/patterns/guess/fitters/puzzle.hpp"

namespace bouton::guessing {

namespace {

constexpr Number longest_table = 16;
constexpr int least_in_a_cell = 3;
/// A table may be added to one of this many terms, if its key is one of as many.
constexpr Bank::Index most_bases = 150;

/// What is left of the answer after `base`, for each remainder of the key.
std::optional<std::vector<std::int64_t>> table_for(const Puzzle& puzzle,
                                                   std::span<const std::size_t> rows, Cells key,
                                                   Number modulus, Cells base) {
    std::array<std::int64_t, longest_table> cells{};
    std::array<int, longest_table> counts{};
    for (const std::size_t row : rows) {
        const auto cell = static_cast<std::size_t>((key[row] % modulus + modulus) % modulus);
        const std::int64_t value =
            std::int64_t{puzzle.answers[row]} - (base.empty() ? 0 : base[row]);
        if (key[row] == missing || (counts[cell]++ > 0 && cells[cell] != value)) {
            return std::nullopt;
        }
        cells[cell] = value;
    }
    if (*std::min_element(counts.begin(), counts.begin() + modulus) < least_in_a_cell) {
        return std::nullopt;
    }
    return std::vector(cells.begin(), cells.begin() + modulus);
}

Phrase test_of(const Phrase& remainder, const std::vector<std::int64_t>& cells) {
    std::vector<std::int64_t> listed;
    const bool inside = 2 * std::ranges::count(cells, 1) <= std::ssize(cells);
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        if ((cells[cell] != 0) == inside) {
            listed.push_back(static_cast<std::int64_t>(cell));
        }
    }
    const auto change = std::ranges::adjacent_find(cells, std::not_equal_to());
    if (listed.size() > 1 && std::find(change + 1, cells.end(), cells[0]) == cells.end()) {
        return compared(remainder,
                        cells[0] != 0 ? "<" : ">=", constant_phrase(change + 1 - cells.begin()));
    }
    return membership(remainder.text, listed, inside)
        .costing(remainder.cost + 1 + 2 * static_cast<int>(listed.size()));
}

}  // namespace

std::optional<Phrase> finish_by_table(const Puzzle& puzzle, const Part& part) {
    const Bank& bank = puzzle.bank;
    const std::vector<std::size_t> rows = part.rows.listed();
    Cheapest found{part.limit};
    for (Bank::Index key = 0; key < bank.up_to(found.limit - 4) && key < part.effort / 2; ++key) {
        const Bank::Index bases =
            puzzle.is_truth || key >= most_bases ? 0 : std::min(bank.size(), most_bases);
        for (Number modulus = 2; modulus <= longest_table && !bank.term(key).is_flag; ++modulus) {
            for (Bank::Index base = 0; base <= bases; ++base) {
                const bool is_alone = base == bases;
                const auto cells =
                    is_alone || (!bank.term(base).has_gaps && !bank.term(base).is_constant)
                        ? table_for(puzzle, rows, bank.values(key), modulus,
                                    is_alone ? Cells() : bank.values(base))
                        : std::nullopt;
                if (!cells) {
                    continue;
                }
                const Phrase remainder =
                    infix(bank.phrase(key), "%", constant_phrase(modulus), Binding::product);
                const Phrase table{
                    .text = fmt::format("{}[{}]", tuple_text(*cells), remainder.text),
                    .cost = remainder.cost + modulus + 2};
                if (puzzle.is_truth) {
                    found.consider(test_of(remainder, *cells));
                } else {
                    found.consider(is_alone ? table
                                            : infix(bank.phrase(base), "+", table, Binding::sum));
                }
            }
        }
    }
    return found.best;
}

}  // namespace bouton::guessing
