#include "binding/watch.hpp"

#include "binding/results.hpp"

namespace bouton::python {

Host host_of(nb::object function) {
    const std::shared_ptr<PyObject> held(function.release().ptr(), [](PyObject* object) {
        const nb::gil_scoped_acquire acquired;
        Py_DECREF(object);
    });
    return [held](const Literal& arguments) {
        const nb::gil_scoped_acquire acquired;
        try {
            return literal_of(nb::handle(held.get())(*to_python(arguments)));
        } catch (nb::python_error& error) {
            if (!error.matches(PyExc_Exception)) {
                throw;
            }
            throw Raised(error);
        }
    };
}

Watch::Watch(const Allowance& allowance)
    : limits_(allowance.limits), progress_(allowance.progress) {
    limits_.cancel = &cancel_;
    limits_.on_warning = [this](const std::string& text) {
        in_python([&] { nb::module_::import_("warnings").attr("warn")(to_python(text)); });
    };
    limits_.on_progress = [this](const Progress& progress) {
        in_python([&] { report(progress); });
    };
}

std::function<void(std::string_view)> Watch::on_message() {
    return [this](std::string_view text) {
        in_python([&] { nb::print(to_python(text), nb::str("")); });
    };
}

void Watch::in_python(const std::function<void()>& work) {
    const nb::gil_scoped_acquire acquired;
    try {
        if (!raised_) {
            work();
        }
    } catch (const nb::python_error&) {
        raised_ = std::current_exception();
        cancel_ = true;
    }
}

void Watch::report(const Progress& progress) {
    if (PyErr_CheckSignals() != 0) {
        throw nb::python_error();
    }
    if (!reporter_.is_valid()) {
        reporter_ = nb::module_::import_("bouton._progress").attr("Reporter")(progress_);
    }
    reporter_.attr("report")(progress.elapsed.count(), progress.positions, progress.memory,
                             progress.percent ? nb::cast(*progress.percent) : nb::none(),
                             to_python(progress.note), to_python(progress.standing));
}

void Watch::finish(const std::exception_ptr& thrown) {
    if (reporter_.is_valid()) {
        reporter_.attr("close")();
    }
    if (raised_ && thrown) {
        try {
            std::rethrow_exception(raised_);
        } catch (const nb::python_error& error) {
            if (error.matches(PyExc_KeyboardInterrupt)) {
                attach_known(error.value(), thrown);
            }
        }
    }
    if (raised_ || thrown) {
        std::rethrow_exception(raised_ ? raised_ : thrown);
    }
}

}  // namespace bouton::python
