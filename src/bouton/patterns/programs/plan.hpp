// A formula, made ready to be the body of a function in either language.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "bouton/patterns/programs/input.hpp"
#include "bouton/patterns/programs/term.hpp"

namespace bouton::programs {

struct Plan {
    std::string formula;  ///< As it was given.
    bool is_truth = false;
    bool is_beyond_ascii = false;
    /// The inputs that it uses and that are no constants: their indices, and their variables.
    std::vector<std::size_t> inputs;
    std::vector<Term> parameters;
    std::vector<Term> bindings;  ///< Each may use the earlier ones.
    Term result;
};

/// Throws Unwritable, or InputError for a fault of syntax.
Plan read_formula(const std::string& formula, bool is_truth, std::span<const Input> inputs);

/// Takes out of each loop the work that does not depend on it, and replaces scans of a whole list
/// by look-ups in an index. Wherever the formula has a value, it keeps it. With `keeps_faults` it
/// also gains none, for the price of longer code.
Plan hoisted(const Plan& plan, bool keeps_faults = false);

/// Whether it may have no value, or take far longer than a sort of the input.
bool may_fault(const Term& term);

/// A sentence on a part of a hoisted plan that may take too long at a contest's limits, or "".
std::string caution_about(const Plan& plan);

/// Whether a variable of a Python program must not have this name.
bool is_taken_in_python(const std::string& name);

}  // namespace bouton::programs
