#include "bouton/solve/value_fields.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/values/calculator/functions.hpp"
#include "bouton/values/short/notation.hpp"

namespace bouton {

Field value_field(std::string_view name, Forms& forms, const calculator::Term& term) {
    using Kind = calculator::Term::Kind;
    Field field{.name = folded(name)};
    const bool is_value = field.name == "value";
    const auto computed = is_value ? calculator::Term() : calculator::call(forms, name, {&term, 1});
    const calculator::Term& result = is_value ? term : computed;
    field.value = printable(result.text);
    field.is_integer = field.name == "birthday";
    if (result.kind == Kind::game || result.kind == Kind::set) {
        field.value = result.kind == Kind::game ? Notation(forms).write(result.form)
                                                : Notation(forms).write(result.set);
    }
    return field;
}

}  // namespace bouton
