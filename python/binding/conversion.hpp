// Between Python's objects and the door's text and literals. All of it needs the GIL.
#pragma once

#include <nanobind/nanobind.h>

#include <string>
#include <string_view>

#include "bouton/text/literal.hpp"
#include "front/tree.hpp"

namespace bouton::python {

namespace nb = nanobind;

/// Bytes that are not UTF-8, as in some file names, pass both ways unharmed.
nb::str to_python(std::string_view text);
std::string text_of(nb::handle text);

nb::object to_python(const Literal& literal);
/// A list becomes a tuple, and an object a dict.
nb::object object_of(const front::Tree& tree);
/// Throws InputError unless it is plain data.
Literal literal_of(nb::handle object);

/// An int of any size if the text is one, and otherwise the text.
nb::object integer_or_text(std::string_view text);

template <class Range, class Convert>
nb::list list_of(const Range& items, Convert convert) {
    nb::list list;
    for (const auto& item : items) {
        list.append(convert(item));
    }
    return list;
}

template <class Range>
nb::list texts_of(const Range& texts) {
    return list_of(texts, [](const std::string& text) { return to_python(text); });
}

}  // namespace bouton::python
