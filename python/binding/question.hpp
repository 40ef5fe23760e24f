// A game with its position or its domains, and the verbs that Python can put to it.
#pragma once

#include "binding/conversion.hpp"

namespace bouton::python {

/// Question, and the classes that its methods take.
void bind_question(nb::module_& module);

}  // namespace bouton::python
