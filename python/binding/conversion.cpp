#include "binding/conversion.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bouton/base/error.hpp"
#include "bouton/base/wording.hpp"

namespace bouton::python {

namespace {

using Kind = Literal::Kind;

constexpr int deepest = 200;

nb::object owned(PyObject* object) {
    if (object == nullptr) {
        throw nb::python_error();
    }
    return nb::steal(object);
}

// Long integers pass in base 16, since Python refuses more than 4300 decimal digits.
nb::object int_of(const Integer& number) {
    return owned(number.is_small() ? PyLong_FromLongLong(number.small())
                                   : PyLong_FromString(number.to_string(16).c_str(), nullptr, 16));
}

Integer integer_of(nb::handle number) {
    int overflow = 0;
    const long long small = PyLong_AsLongLongAndOverflow(number.ptr(), &overflow);
    if (PyErr_Occurred() != nullptr) {
        throw nb::python_error();
    }
    if (overflow == 0) {
        return small;
    }
    std::string digits = text_of(owned(PyNumber_ToBase(number.ptr(), 16)));
    return Integer::parse(digits.erase(digits.find("0x"), 2), 16).value_or(0);
}

Literal literal_at(nb::handle object, int depth);

Literal container(Kind kind, nb::handle items, int depth) {
    Literal literal{.kind = kind};
    for (const nb::handle item : items) {
        literal.items.push_back(literal_at(item, depth + 1));
        if (kind == Kind::dict) {
            literal.items.push_back(literal_at(items[item], depth + 1));
        }
    }
    if (kind == Kind::set || kind == Kind::frozenset) {  // Python's order changes from run to run
        std::ranges::sort(literal.items, {}, [](const Literal& item) { return to_string(item); });
    }
    return literal;
}

Literal literal_at(nb::handle object, int depth) {
    PyObject* const raw = object.ptr();
    if (depth > deepest) {
        throw InputError(tr("a value is nested more than {} deep.", deepest));
    }
    if (PyLong_Check(raw)) {
        return {.kind = PyBool_Check(raw) ? Kind::boolean : Kind::integer,
                .number = integer_of(object)};
    }
    if (PyUnicode_Check(raw)) {
        return {.kind = Kind::text, .text = text_of(object)};
    }
    if (PyTuple_Check(raw) || PyList_Check(raw) || PyRange_Check(raw)) {
        return container(PyList_Check(raw) ? Kind::list : Kind::tuple, object, depth);
    }
    if (PyAnySet_Check(raw)) {
        return container(PyFrozenSet_Check(raw) ? Kind::frozenset : Kind::set, object, depth);
    }
    if (PyDict_Check(raw)) {
        return container(Kind::dict, object, depth);
    }
    if (object.is_none()) {
        return {};
    }
    if (nb::isinstance(object, nb::module_::import_("bouton._moves").attr("Split"))) {
        return container(Kind::split, object.attr("parts"), depth);
    }
    if (nb::hasattr(object, "tolist")) {  // NumPy's arrays and scalars
        return literal_at(object.attr("tolist")(), depth + 1);
    }
    throw InputError(
        tr("expected whole numbers, strings, or tuples, lists, sets or dicts of them, found {}.",
           printable(abridged(text_of(nb::repr(object))))));
}

}  // namespace

nb::str to_python(std::string_view text) {
    const char* const bytes = text.data();
    return nb::borrow<nb::str>(
        owned(PyUnicode_DecodeUTF8(bytes, std::ssize(text), "surrogateescape")));
}

std::string text_of(nb::handle text) {
    const auto bytes = nb::borrow<nb::bytes>(
        owned(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape")));
    return {bytes.c_str(), bytes.size()};
}

nb::object to_python(const Literal& literal) {
    switch (literal.kind) {
        case Kind::none: return nb::none();
        case Kind::boolean: return nb::bool_(literal.number != 0);
        case Kind::integer: return int_of(literal.number);
        case Kind::text: return to_python(literal.text);
        default: break;
    }
    nb::list items = list_of(literal.items, [](const Literal& item) { return to_python(item); });
    switch (literal.kind) {
        case Kind::list: return items;
        case Kind::set: return owned(PySet_New(items.ptr()));
        case Kind::frozenset: return owned(PyFrozenSet_New(items.ptr()));
        case Kind::dict: {
            nb::dict entries;
            for (std::size_t i = 0; i < items.size(); i += 2) {
                entries[items[i]] = items[i + 1];
            }
            return entries;
        }
        default: return nb::tuple(items);
    }
}

nb::object object_of(const front::Tree& tree) {
    struct Convert {
        nb::object operator()(std::monostate /*null*/) const { return nb::none(); }
        nb::object operator()(bool truth) const { return nb::bool_(truth); }
        nb::object operator()(const Integer& number) const { return int_of(number); }
        nb::object operator()(const std::string& text) const { return to_python(text); }
        nb::object operator()(const front::Tree::List& items) const {
            return nb::tuple(python::list_of(items, object_of));
        }
        nb::object operator()(const front::Tree::Object& members) const {
            nb::dict entries;
            for (const auto& [name, value] : members) {
                entries[to_python(name)] = object_of(value);
            }
            return entries;
        }
    };
    return std::visit(Convert(), tree.value);
}

Literal literal_of(nb::handle object) { return literal_at(object, 0); }

nb::object integer_or_text(std::string_view text) {
    const std::optional<Integer> number = Integer::parse(text);
    return number ? int_of(*number) : to_python(text);
}

}  // namespace bouton::python
