// What a fitter is given: solved values, and nothing about the game that they came from.
#pragma once

#include <string>
#include <vector>

#include "bouton/patterns/formula.hpp"

namespace bouton::guessing {

struct Observation {
    std::vector<Literal> values;  ///< Of each variable.
    Integer answer;
};

struct Data {
    std::vector<std::string> names;
    std::size_t parameters = 0;  ///< How many of the variables, from the first, are parameters.
    bool is_truth = false;       ///< The answers are 0 and 1, and the formula is to be a condition.
    /// Never empty. Every number in them is small enough for 32 bits.
    std::vector<const Observation*> rows;

    /// The variables that are numbers, tuples of numbers, strings, and lists of rows such as edges.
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

/// Whether the formula gives the row's answer. False if it faults.
bool agrees(const Formula& formula, const Data& data, const Observation& row);

/// Whether the row's numbers are small enough for Data::rows.
bool is_small(const Observation& row);

}  // namespace bouton::guessing
