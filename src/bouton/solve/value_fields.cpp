#include "bouton/solve/value_fields.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/values/calculator/functions.hpp"
#include "bouton/values/short/notation.hpp"

namespace bouton {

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
