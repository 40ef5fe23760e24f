// The finishers that solve for what they need, and so reach two terms or conditions of any cost.
#include <random>

#include "bouton/base/mapped.hpp"
#include "bouton/patterns/guess/fitters/linear_system.hpp"
#include "bouton/patterns/guess/fitters/puzzle.hpp"
#include "bouton/patterns/guess/fitters/sum.hpp"

namespace bouton::guessing {

namespace {

using Index = Bank::Index;

constexpr std::size_t fewest_for_a_relation = 12;
constexpr std::size_t most_columns = 100;
constexpr std::size_t most_tries = 2000;

/// Three random linear functions of a column's values on some rows, each 0 for a constant column.
class Fingerprinter {
public:
    using Print = std::array<std::int64_t, 3>;

    explicit Fingerprinter(std::span<const std::size_t> rows) : rows_(rows) {
        std::mt19937 random(1);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            Print& weights = weights_.emplace_back();
            std::ranges::generate(weights,
                                  [&] { return static_cast<std::int64_t>(random() >> 9); });
        }
    }

    /// Empty if a value is missing.
    std::optional<Print> operator()(Cells cells) const {
        Print print{};
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            if (cells[rows_[i]] == missing) {
                return std::nullopt;
            }
            const std::int64_t rise = cells[rows_[i]] - cells[rows_[0]];
            for (std::size_t k = 0; k < print.size(); ++k) {
                print[k] += weights_[i][k] * rise;
            }
        }
        std::ranges::transform(print, print.begin(), residue_of);
        return print;
    }

private:
    std::span<const std::size_t> rows_;
    std::vector<Print> weights_;
};

/// Calls `try_pair(a, b)` for terms that are multiples of each other on the rows, but for a
/// constant and any multiple of `beside`. Each term is paired with the cheapest of its kind, and
/// one that is only a constant or such a multiple with itself.
template <class TryPair>
void for_related_terms(const Puzzle& puzzle, const Part& part, std::span<const std::size_t> rows,
                       std::optional<Cells> beside, const Cheapest& found, TryPair try_pair) {
    constexpr std::int64_t unknown = -1;
    constexpr std::int64_t nothing = -2;
    const Fingerprinter fingerprint(rows);
    const Fingerprinter::Print other =
        beside ? fingerprint(*beside).value() : Fingerprinter::Print{0, 0, 1};
    const Bank& bank = puzzle.bank;
    std::vector<std::int64_t> ratios(std::min<std::size_t>(bank.up_to(part.limit - 1), part.effort),
                                     unknown);
    puzzle.crew.for_each_short(ratios.size(), [&](std::size_t i) {
        const Bank::Term& term = bank.term(static_cast<Index>(i));
        if (const auto print = fingerprint(bank.values(static_cast<Index>(i)));
            print && !term.is_truth && !term.is_constant && !(puzzle.is_truth && term.is_flag)) {
            const auto rest = [&](std::size_t k) {
                return residue_of((*print)[k] * other[2] - (*print)[2] * other[k]);
            };
            ratios[i] = rest(0) == 0 && rest(1) == 0 ? nothing
                                                     : rest(0) * inverse_of(rest(1)) % linear_prime;
        }
    });
    HashIndex firsts;
    std::size_t tries = 0;
    for (Index b = 0; b < ratios.size() && bank.term(b).cost < found.limit && tries < most_tries;
         ++b) {
        const auto key = static_cast<std::uint64_t>(ratios[b]);
        if (ratios[b] == nothing) {
            tries += try_pair(b, b) ? 1U : 0U;
        } else if (ratios[b] != unknown && !firsts.insert(key, b)) {
            const Index a = firsts.find(key).value();
            tries +=
                bank.term(a).cost + bank.term(b).cost < found.limit && try_pair(a, b) ? 1U : 0U;
        }
    }
}

/// Whether the points (a, b) of these rows lie on one line.
bool are_in_line(Cells a, Cells b, std::span<const std::size_t> rows, std::size_t first) {
    const auto second =
        std::ranges::find_if(rows, [&](std::size_t row) { return a[row] != a[first]; });
    return second != rows.end() && std::ranges::all_of(rows, [&](std::size_t row) {
               return std::int64_t{a[row] - a[first]} * (b[*second] - b[first]) ==
                      std::int64_t{b[row] - b[first]} * (a[*second] - a[first]);
           });
}

void find_equation(const Puzzle& puzzle, const Part& part, bool truth, Cheapest& found) {
    const RowSet side = truth ? part.rows & puzzle.true_rows : part.rows - puzzle.true_rows;
    const std::vector<std::size_t> rows = side.listed();
    const std::vector<std::size_t> others = (part.rows - side).listed();
    if (rows.size() < fewest_for_a_relation) {
        return;
    }
    const Bank& bank = puzzle.bank;
    for_related_terms(puzzle, part, rows, std::nullopt, found, [&](Index a, Index b) {
        const Cells left = bank.values(a);
        const Cells right = bank.values(b);
        const auto second =
            std::ranges::find_if(rows, [&](std::size_t row) { return left[row] != left[rows[0]]; });
        if (a == b || second == rows.end() || std::ranges::any_of(others, [&](std::size_t row) {
                return left[row] == missing || right[row] == missing ||
                       are_in_line(left, right, std::array{*second, row}, rows[0]);
            })) {
            return false;
        }
        if (const std::optional<Combination> line = combination_of(std::array{left}, right, rows)) {
            Sum other(bank, line->constant);
            other.add(a, line->factors[0]);
            found.consider(compared(
                sum_phrase(std::array{bank.phrase(b)}, std::array{line->divisor}, 0),
                truth ? "==" : "!=",
                other.phrase(
                    1,
                    sum_phrase(std::array{bank.phrase(a)}, line->factors, line->constant).cost)));
        }
        return true;
    });
}

std::optional<Phrase> combination_for(const Puzzle& puzzle, std::span<const Index> terms,
                                      std::span<const std::size_t> rows) {
    const Bank& bank = puzzle.bank;
    const std::optional<Combination> found = combination_of(
        mapped(terms, [&](Index term) { return bank.values(term); }), puzzle.answers, rows);
    if (!found) {
        return std::nullopt;
    }
    Sum sum(bank, found->constant);
    for (std::size_t i = 0; i < terms.size(); ++i) {
        sum.add(terms[i], found->factors[i]);
    }
    const Phrase whole =
        combination_phrase(mapped(terms, [&](Index term) { return bank.phrase(term); }), *found);
    return sum.phrase(found->divisor, whole.cost);
}

}  // namespace

std::optional<Phrase> finish_by_parity(const Puzzle& puzzle, const Part& part) {
    const Conditions& conditions = puzzle.conditions;
    const RowSet yes = puzzle.true_rows & part.rows;
    const auto key_of = [&](const RowSet& rows) {
        return (rows & part.rows).hash() + (part.rows - rows).hash();
    };
    Cheapest found{part.limit};
    HashIndex firsts;
    const auto end = std::min<std::size_t>(conditions.size(), 6 * part.effort);
    for (std::uint32_t b = 0; b < end && conditions.cost(b) + 2 <= found.limit; ++b) {
        if (!conditions.defined(b).covers(part.rows) ||
            !firsts.insert(key_of(conditions.truths(b)), b)) {
            continue;
        }
        const std::optional<std::uint32_t> a = firsts.find(key_of(conditions.truths(b) ^ yes));
        if (!a) {
            continue;
        }
        const bool differ = ((conditions.truths(*a) ^ conditions.truths(b)) & part.rows) == yes;
        Phrase phrase =
            compared(conditions.phrase({*a}), differ ? "!=" : "==", conditions.phrase({b}));
        phrase.cost += 1;
        const std::optional<Index> first = conditions.odd_term(*a);
        if (const std::optional<Index> second = conditions.odd_term(b); first && second) {
            const std::array terms{puzzle.bank.phrase(*first), puzzle.bank.phrase(*second)};
            const Phrase sum = sum_phrase(terms, std::array<std::int64_t, 2>{1, 1}, 0);
            phrase = compared(infix(sum, "%", {"2"}, Binding::product), "==", {differ ? "1" : "0"})
                         .costing(sum.cost + 2);
        }
        found.consider(phrase);
    }
    return found.best;
}

std::optional<Phrase> finish_by_relation(const Puzzle& puzzle, const Part& part) {
    Cheapest found{part.limit};
    const std::vector<std::size_t> rows = part.rows.listed();
    if (puzzle.is_truth) {
        find_equation(puzzle, part, false, found);
        find_equation(puzzle, part, true, found);
    } else if (rows.size() >= fewest_for_a_relation) {
        for_related_terms(puzzle, part, rows, puzzle.answers, found, [&](Index a, Index b) {
            if (a != b &&
                are_in_line(puzzle.bank.values(a), puzzle.bank.values(b), rows, rows[0])) {
                return false;
            }
            found.consider(combination_for(
                puzzle, std::span<const Index>(std::array{b, a}).first(a == b ? 1 : 2), rows));
            return true;
        });
    }
    return found.best;
}

std::optional<Phrase> finish_by_combination(const Puzzle& puzzle, const Part& part) {
    const Bank& bank = puzzle.bank;
    const std::vector<std::size_t> rows = part.rows.listed();
    Cheapest found{part.limit};
    // First of the atoms alone, and then of their products and the like too.
    for (const bool takes_all : {false, true}) {
        std::vector<Index> terms;
        for (Index i = 0; i < bank.size() && terms.size() < std::min(most_columns, rows.size() / 2);
             ++i) {
            const Bank::Term& term = bank.term(i);
            const bool is_linear =
                term.operation == Operation::add || term.operation == Operation::subtract ||
                (term.operation == Operation::multiply && bank.term(term.right).is_constant);
            if (!term.is_constant && (takes_all ? !is_linear : term.operation == Operation::atom) &&
                RowSet::with_values(bank.values(i)).covers(part.rows)) {
                terms.push_back(i);
            }
        }
        found.consider(combination_for(puzzle, terms, rows));
    }
    return found.best;
}

}  // namespace bouton::guessing
