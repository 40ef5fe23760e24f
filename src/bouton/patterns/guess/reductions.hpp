// Ways to simplify a position that, on all the evidence, leave its answer as it is.
#pragma once

#include "bouton/patterns/guess/data.hpp"
#include "bouton/patterns/guess/grammar/phrase.hpp"

namespace bouton::guessing {

/// Whether rows that `simplify` makes the same always have the same answer, and are many.
bool survives(const Evidence& evidence, const std::function<void(std::vector<Literal>&)>& simplify);

/// The entries of a tuple. A string is first made the tuple of its code points.
std::vector<Literal>& items_of(Literal& value);

/// Whether the variable is a list or a string whose order does not matter.
bool is_unordered(const Evidence& evidence, std::size_t variable);

/// How many rows are left when graphs that differ only in their numbering count as one, if the
/// answer allows that. Thousands of numbered trees may have only a few dozen shapes.
std::size_t count_of_shapes(const Evidence& evidence);

/// A number, or each entry of a list, matters only modulo this.
struct Remainder {
    Phrase modulus;
    /// With the variable reduced, and no row twice.
    Evidence evidence;
};

/// The modulus is a small constant or a small expression in the other numbers.
std::optional<Remainder> remainder_of(const Evidence& evidence, std::size_t variable);

}  // namespace bouton::guessing
