// Linear equations, solved exactly as they come, one at a time.
#pragma once

#include "bouton/patterns/guess/grammar/column.hpp"
#include "bouton/patterns/guess/grammar/phrase.hpp"

namespace bouton::guessing {

/// Whole numbers are taken modulo this prime.
constexpr std::int64_t linear_prime = 2'147'483'647;

constexpr std::int64_t residue_of(std::int64_t number) {
    return (number % linear_prime + linear_prime) % linear_prime;
}
std::int64_t inverse_of(std::int64_t residue);

/// Invariant: the equations are in reduced row echelon form, so earlier unknowns are preferred to
/// later ones in a solution.
class LinearSystem {
public:
    /// With `is_xor`, a factor counts by its parity, and the unknowns are xor-ed.
    explicit LinearSystem(bool is_xor = false) : is_xor_(is_xor) {}

    /// Factors that are left out at the end are 0. Returns false if it contradicts the others.
    bool add(std::vector<std::int64_t> factors, std::int64_t result);

    std::size_t rank() const { return equations_.size(); }
    /// Whether every solution gives the unknown the same value.
    bool determines(std::size_t unknown) const;
    /// In the solution where every free unknown is 0, times `scale`, as the residue nearest to 0.
    std::int64_t value(std::size_t unknown, std::int64_t scale = 1) const;

private:
    struct Equation {
        std::size_t leader = 0;
        std::vector<std::int64_t> factors;
        std::int64_t result = 0;
    };

    /// Takes the leader of `other` out of `equation`.
    void eliminate(Equation& equation, const Equation& other) const;

    bool is_xor_;
    std::vector<Equation> equations_;
};

/// The sum of the columns times their factors, with the constant, is `divisor` times the answer.
struct Combination {
    std::int64_t constant = 0;
    std::vector<std::int64_t> factors;
    std::int64_t divisor = 1;
};

/// The solution in small whole numbers of a system whose first unknown is the constant, and which
/// has `columns` more.
std::optional<Combination> small_solution(const LinearSystem& system, std::size_t columns);

/// A combination with small factors that gives the answers on these rows.
std::optional<Combination> combination_of(std::span<const Cells> columns, Cells answers,
                                          std::span<const std::size_t> rows);

/// The phrases times their factors, and the constant. What is added comes first.
Phrase sum_phrase(std::span<const Phrase> phrases, std::span<const std::int64_t> factors,
                  std::int64_t constant);
/// The same, divided by the divisor.
Phrase combination_phrase(std::span<const Phrase> phrases, const Combination& combination);

}  // namespace bouton::guessing
