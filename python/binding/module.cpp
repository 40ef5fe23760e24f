// bouton._core: the door, for the package's own use.
#include <fmt/args.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

#include "binding/files.hpp"
#include "binding/question.hpp"
#include "binding/results.hpp"
#include "binding/watch.hpp"
#include "bouton/api/catalog.hpp"
#include "bouton/api/outline.hpp"
#include "bouton/api/value.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/platform/process.hpp"
#include "bouton/solve/open_game.hpp"
#include "front/answer_trees.hpp"

namespace bouton::python {

namespace {

/// Raises the class of that name in bouton._errors, made from the message and `more`.
void set_error(const char* type, const Error& thrown, const nb::tuple& more = nb::tuple()) {
    const nb::object errors = nb::module_::import_("bouton._errors");
    const nb::object error = errors.attr(type)(to_python(thrown.what()), *more);
    if (const auto* const input = dynamic_cast<const InputError*>(&thrown);
        input != nullptr && input->diagnostic) {
        const Diagnostic& parts = *input->diagnostic;
        error.attr("_diagnostic") =
            errors.attr("Diagnostic")(to_python(parts.source), to_python(parts.code),
                                      to_python(parts.cause), to_python(parts.occasion));
    }
    attach_known(error, std::current_exception());
    PyErr_SetObject(error.type().ptr(), error.ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Raised& raised) {
        try {
            std::rethrow_exception(raised.original);
        } catch (nb::python_error& error) {
            error.restore();
        }
    } catch (const RuleFault& fault) {
        nb::dict settings;
        for (const auto& [name, value] : fault.settings) {
            settings[to_python(name)] = to_python(value);
        }
        set_error(
            "RuleError", fault,
            nb::make_tuple(settings, fault.position ? nb::make_tuple(to_python(*fault.position))
                                                    : nb::tuple()));
    } catch (const InputError& error) {
        set_error("InputError", error);
    } catch (const LimitError& error) {
        set_error("LimitError", error);
    } catch (const Interrupted&) {
        PyErr_SetNone(PyExc_KeyboardInterrupt);
    }
}

/// The last result: its kind, its text, its picture, and how it was read.
nb::tuple evaluate(const nb::str& text, const Allowance& allowance, int plot) {
    Watch watch(allowance);
    const ValueRequest request{.text = text_of(text),
                               .source = tr("the expression"),
                               .plot = static_cast<ValueRequest::Plot>(plot)};
    const ValueAnswer last = watch.run([&] {
        ValueAnswer kept;
        ValueCalculator(watch.limits()).run(request, [&](const ValueAnswer& one) { kept = one; });
        return kept;
    });
    if (last.fields.empty()) {
        throw InputError(tr("the expression has no result."));
    }
    std::string readings;
    for (const std::string& reading : last.readings) {
        readings += (readings.empty() ? "" : " ") + reading;
    }
    return nb::make_tuple(std::array{"game", "truth", "text", "set", "game",
                                     "game"}[static_cast<std::size_t>(last.kind)],
                          to_python(last.fields[0].value), to_python(last.svg),
                          to_python(readings));
}

void bind(nb::module_& module) {
    nb::set_leak_warnings(false);
    nb::register_exception_translator(translate);
    bind_results(module);
    bind_question(module);
    bind_files(module);
    module.def(
        "set_language",
        [](const std::optional<std::string>& name) {
            const auto language = name ? language_named(*name) : language_of_user();
            if (!language) {
                throw input_error("language: expected en or zh, found {}.",
                                  quote(name.value_or("")));
            }
            set_usual_language(*language);
        },
        nb::arg().none());
    module.def("translated", [](const nb::str& english, const nb::list& arguments) {
        fmt::dynamic_format_arg_store<fmt::format_context> texts;
        for (const nb::handle argument : arguments) {
            texts.push_back(text_of(nb::str(argument)));
        }
        return to_python(filled(translated(text_of(english)), texts));
    });
    module.def("version", [] { return to_python(version()); });
    module.def("games", [] { return object_of(front::tree_of(games())); });
    module.def("is_rule_file", [](const nb::str& game) { return is_rule_file(text_of(game)); });
    module.def("evaluate", evaluate);
    module.def("check_syntax", [](const nb::str& name, const nb::str& text) {
        check_syntax(text_of(name), text_of(text));
    });
    module.def(
        "write", [](nb::handle object) { return to_python(to_string(literal_of(object))); },
        nb::arg().none());
    module.def("read", [](const nb::str& text) {
        return to_python(parse_literal(text_of(text), tr("a value")));
    });
}

}  // namespace

}  // namespace bouton::python

NB_MODULE(_core, module) { bouton::python::bind(module); }
