// The library's readers and writers of files, so that the package has none of its own.
#pragma once

#include "binding/conversion.hpp"

namespace bouton::python {

void bind_files(nb::module_& module);

}  // namespace bouton::python
