// The operators of combinatorial game theory, as in Siegel's Combinatorial Game Theory, chapter II.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "bouton/values/short/forms.hpp"

namespace bouton {

/// The same value in another store.
Form copy_of(Forms& from, Form form, Forms& to);

/// "N", "P", "L" or "R".
std::string_view outcome_class(Forms& forms, Form form);
Integer birthday(Forms& forms, Form form);
bool is_all_small(Forms& forms, Form form);
bool is_infinitesimal(const Forms& forms, Form form);

Form multiple(Forms& forms, const Integer& count, Form form);
/// {0 || 0 | -form}.
Form tiny(Forms& forms, Form form);

/// Requires a temperature above -1.
Form cooled(Forms& forms, Form form, const Dyadic& temperature);
Form heated(Forms& forms, Form form, Form by);
/// An integer n becomes n copies of `from`, and the options of any other game gain `to`.
Form overheated(Forms& forms, Form form, Form from, Form to);
/// Requires a positive unit.
Form norton_product(Forms& forms, Form form, Form unit);

/// It depends on the form of the base, so that is given by its options.
Form ordinal_sum(Forms& forms, std::span<const Form> left, std::span<const Form> right,
                 Form branch);

/// The simplest game that differs from it by an infinitesimal.
Form reduced_form(Forms& forms, Form form);

/// The largest gains that a move makes, for any of the sides.
std::vector<Form> incentives(Forms& forms, Form form, std::span<const Player> sides);

/// Empty if the game has none.
std::optional<Form> atomic_weight(Forms& forms, Form form);

}  // namespace bouton
