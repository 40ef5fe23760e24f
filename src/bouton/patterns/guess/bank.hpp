// Every small expression over some atoms, in order of cost, with its values on a fixed set of rows.
//
// Invariant: no two terms have the same values, and the one that is kept is a cheapest. A term that
// faults or grows past 30 bits on any row is dropped.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "bouton/patterns/guess/data.hpp"
#include "bouton/patterns/guess/phrase.hpp"
#include "bouton/search/tables/position_table.hpp"

namespace bouton::guessing {

constexpr std::size_t bank_rows = 256;
using Column = std::array<std::int32_t, bank_rows>;

enum class Operation : std::uint8_t {
    add,
    subtract,
    modulo,
    divide,
    multiply,
    least,
    greatest,
    distance,
    bit_xor,
    bit_and,
    bit_or,
    shift,
    gcd,
    popcount,
    valuation,
    bit_length,
    odd_part,
    low_bit,
    power_of_two,
    root,
    golden,
    least_fibonacci,
    fibonacci_count,
    atom,
};

/// Empty where Python would fault, or where the operation is not used. A unary one ignores `b`.
std::optional<std::int64_t> apply(Operation operation, std::int64_t a, std::int64_t b);
int cost_of(Operation operation);
Phrase phrase_of(Operation operation, const Phrase& a, const Phrase& b);

struct Atom {
    Phrase phrase;
    Column values;
    /// If the atom is a condition, the text of its opposite.
    std::string negation;
    bool is_parameter = false;
};

class Bank {
public:
    using Index = std::uint32_t;

    struct Term {
        Operation operation;
        int cost;
        /// The index of the left operand, or for an atom, its index among the atoms.
        Index left;
        Index right;
        bool is_constant;
        bool is_fixed;  ///< It is made of constants and parameters.
        /// Linear in the values, so that the hash of a sum of terms is the sum of their hashes.
        std::uint64_t hash;
    };

    /// It adds the small constants to the atoms, and stops combining terms when it has `most`.
    Bank(std::vector<Atom> atoms, std::size_t most, int highest_cost, Budget& budget);

    Index size() const { return static_cast<Index>(terms_.size()); }
    /// How many terms cost at most this.
    Index up_to(int cost) const;
    const Term& term(Index index) const { return terms_[index]; }
    const Column& values(Index index) const { return columns_[index]; }
    Phrase phrase(Index index) const;
    /// The phrase of an operation on two terms, whether or not the bank has the result.
    Phrase phrase(Operation operation, Index a, Index b) const;
    /// Null unless the term is an atom.
    const Atom* atom(Index index) const {
        return terms_[index].operation == Operation::atom ? &atoms_[terms_[index].left] : nullptr;
    }
    /// The value of a term on another row, given the values of the atoms there.
    std::optional<std::int64_t> evaluate(Index index, std::span<const std::int64_t> atoms) const;

    static std::uint64_t hash_of(const Column& values);
    std::optional<Index> find(std::uint64_t hash) const;

private:
    void offer(Operation operation, int cost, Index left, Index right, const Column& values);
    int oddity(Operation operation, Index a, Index b) const;
    void combine(Operation operation, int cost, int odd, std::size_t most);

    Budget& budget_;
    std::vector<Atom> atoms_;
    std::vector<Term> terms_;
    std::pmr::deque<Column> columns_;
    PositionTable by_hash_;
};

/// The leaves of the grammar: the numbers themselves, and features of tuples and strings.
/// Requires bank_rows rows. `depth` is the highest cost of a function that is applied to each
/// entry.
std::vector<Atom> atoms_of(const Data& data, int depth, FormulaRunner& runner, Budget& budget);

}  // namespace bouton::guessing
