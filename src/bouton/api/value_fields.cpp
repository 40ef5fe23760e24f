#include "bouton/api/value_fields.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bouton/core/error.hpp"
#include "bouton/core/wording.hpp"
#include "bouton/values/functions.hpp"
#include "bouton/values/notation.hpp"

namespace bouton {

// Each but the first is a function of the calculator.
void require_value_field(std::string_view name) {
    const std::vector<std::string> names{
        "value",       "class",         "left-stop",         "right-stop",   "mean",
        "temperature", "atomic-weight", "birthday",          "left-options", "right-options",
        "incentives",  "reduced",       "uptimal-expansion", "thermograph",  "latex"};
    if (std::ranges::count(names, folded(name)) == 0) {
        throw InputError(fmt::format("value has no field {}.{} Its fields are {}.", quote(name),
                                     did_you_mean(name, names), listed(names)));
    }
}

Field value_field(std::string_view name, Forms& forms, const calculator::Term& term) {
    using Kind = calculator::Term::Kind;
    const calculator::Term result =
        folded(name) == "value" ? term : calculator::call(forms, name, {&term, 1});
    Field field{.name = folded(name),
                .value = printable(result.text),
                .is_integer = folded(name) == "birthday"};
    if (result.kind == Kind::game || result.kind == Kind::set) {
        field.value = result.kind == Kind::game ? Notation(forms).write(result.form)
                                                : Notation(forms).write(result.set);
    }
    return field;
}

}  // namespace bouton
