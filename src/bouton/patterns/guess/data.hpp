// What a formula is fitted to: solved values, and the constants that the rules mention.
#pragma once

#include <string>
#include <vector>

#include "bouton/patterns/formula.hpp"

namespace bouton::guessing {

struct Observation {
    std::vector<Literal> values;  ///< Of each variable.
    Integer answer;
};

/// The numbers and strings in the rules' code and fixed parameters. A formula is likely to name
/// them, and a pattern to end at one.
struct Clues {
    std::vector<Integer> numbers;  ///< Rising.
    std::vector<std::u32string> words;
};

struct Data {
    std::vector<std::string> names;
    std::size_t parameters = 0;  ///< How many of the variables, from the first, are parameters.
    bool is_truth = false;       ///< The answers are 0 and 1, and the formula is to be a condition.
    Clues clues;
    /// The variables that are lists whose order was seen not to matter.
    std::vector<std::size_t> unordered;
    /// Never empty. They are small: see is_small().
    std::vector<const Observation*> rows;

    /// The variables that are numbers, tuples of numbers, and strings. Then the *tables*: tuples of
    /// tuples of numbers, such as grids and lists of edges, or tuples of strings.
    std::vector<std::size_t> numbers() const;
    std::vector<std::size_t> tuples() const;
    std::vector<std::size_t> strings() const;
    std::vector<std::size_t> tables() const;

    std::int64_t number(const Observation* row, std::size_t variable) const {
        return row->values[variable].number.small();
    }
    Formula::Lookup lookup(const Observation& row) const;
    /// A name for a loop variable that hides none of the others.
    std::string unused(std::string name) const;
};

struct Evidence {
    /// The names and the kind of answer. Its rows are left empty.
    Data form;
    /// The first `asked` are in the domain, in order of size, and the rest lie beyond it.
    std::vector<Observation> observations;
    std::size_t asked = 0;
};

/// The formula's answer, which is 0 or 1 for a truth. Empty if it faults.
std::optional<Integer> answer_of(const Formula& formula, const Data& data, const Observation& row);

inline bool agrees(const Formula& formula, const Data& data, const Observation& row) {
    return answer_of(formula, data, row) ==
           (data.is_truth ? std::min(abs(row.answer), Integer(1)) : row.answer);
}

/// The most bits that any number of the row has, the answer included.
std::uint64_t bits_in(const Observation& row);

/// Whether the row's numbers and lists are short enough for Data::rows.
bool is_small(const Observation& row);

}  // namespace bouton::guessing
