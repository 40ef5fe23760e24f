// Every small expression over some atoms, in order of cost, with its values on a fixed set of rows.
//
// Invariant: no two terms have the same values, and the one that is kept is a cheapest. A term that
// overflows on any row, or is missing on many, is dropped.
#pragma once

#include <map>
#include <unordered_map>

#include "bouton/patterns/guess/data.hpp"
#include "bouton/patterns/guess/grammar/atom.hpp"
#include "bouton/patterns/guess/grammar/crew.hpp"
#include "bouton/patterns/guess/grammar/operations.hpp"

namespace bouton::guessing {

class Bank {
public:
    using Index = std::uint32_t;

    struct Reach {
        int cost = 0;
        std::size_t terms = 0;  ///< It stops combining terms after making this many.
        std::size_t twins = 0;  ///< And pairing twins after this many.
        bool compares = false;  ///< Comparisons, `and` and `or` are terms too.
    };

    struct Term {
        Operation operation = Operation::atom;
        int cost = 0;
        /// The index of the left operand, or for an atom, its index among the atoms.
        Index left = 0;
        Index right = 0;
        std::uint8_t uses = uses_nothing;
        bool is_constant = false;
        bool is_fixed = false;
        bool is_truth = false;
        bool is_flag = false;  ///< Its values are 0 and 1, so it can serve as a condition.
        bool has_gaps = false;
        bool is_quantified = false;  ///< That it is not 0 can be said with any().
        bool is_bitwise = false;
        Kin kin;
    };

    /// The atoms have `width` values each. It adds the small constants to them, and those among the
    /// clues. With no crew it works on the caller's thread alone, and charges no budget.
    Bank(std::vector<Atom> atoms, std::size_t width, const Clues& clues, const Reach& reach,
         Crew* crew = nullptr);

    Index size() const { return static_cast<Index>(terms_.size()); }
    /// How many terms cost at most this.
    Index up_to(int cost) const;
    const Term& term(Index index) const { return terms_[index]; }
    Cells values(Index index) const { return columns_[index]; }
    Phrase phrase(Index index) const;
    /// That a term is not 0, or that it is, as a person would say it.
    Phrase nonzero_phrase(Index index, bool is_negated) const;
    /// The phrase of an operation on two terms, whether or not the bank has the result.
    Phrase phrase(Operation operation, Index a, Index b) const;
    /// The same for a comparison, but "a > b" in place of "a - b > 0".
    Phrase comparison_phrase(Operation operation, Index a, Index b) const;
    /// Whether a comparison of these two would only tell the largest rows from the rest: one is a
    /// constant that the rules do not name, and the other never gets far past it. That fits the
    /// rows, but says nothing of larger ones.
    bool marks_the_end(Index a, Index b) const;
    /// What such a term costs beyond its parts and its operation: what is short but puzzling costs
    /// extra, so that `max(t) == 1` beats `1 // max(t)`. Empty if it is not worth making.
    std::optional<int> surcharge(Operation operation, Index left, Index right) const;

private:
    struct Candidate {
        Term term;
        Column values;  // empty if it is of no use
        std::uint64_t hash = 0;
    };

    void add_constants(std::size_t width, const Clues& clues);
    void add_atom(Index index);
    void note_kin(Index index, const Kin& kin, int cost);
    void pair_twins(int cost);
    void combine(Operation operation, int cost);
    void propose(Operation operation, int cost, Index left, Index right);
    void evaluate(Candidate& candidate) const;
    void settle();
    bool is_full() const { return combined_ >= reach_.terms || tried_ >= 8 * reach_.terms; }

    Reach reach_;
    Crew* crew_;
    std::optional<Charge> memory_;
    std::vector<Atom> atoms_;    // without their values
    std::vector<Number> named_;  // the constants among the clues
    std::vector<Term> terms_;
    std::vector<Column> columns_;
    HashIndex by_hash_;
    std::vector<Candidate> waiting_;
    std::unordered_map<std::uint64_t, std::vector<Index>> families_;
    std::map<int, std::vector<std::pair<Index, Index>>> twins_;  // by the cost of the dearer
    std::size_t combined_ = 0;
    std::size_t paired_ = 0;
    std::size_t tried_ = 0;
};

}  // namespace bouton::guessing
