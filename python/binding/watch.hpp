// Runs a request without the GIL, and passes its progress, its messages and Ctrl-C across.
#pragma once

#include <exception>
#include <optional>

#include "binding/conversion.hpp"
#include "bouton/base/limits.hpp"
#include "bouton/game/rule_code.hpp"

namespace bouton::python {

/// A budget as Python gives it.
struct Allowance {
    Limits limits;
    nb::object progress;
};

/// An exception from a user's function, on its way back to Python. It is an InputError, since a
/// guess ignores those when it tries positions beyond the domain.
class Raised : public InputError {
public:
    explicit Raised(nb::python_error& error)
        : InputError(error.what()), original(std::make_exception_ptr(std::move(error))) {}

    std::exception_ptr original;
};

/// A Python function for rules to call. The result may be called and destroyed without the GIL.
Host host_of(nb::object function);

class Watch {
public:
    explicit Watch(const Allowance& allowance);

    const Limits& limits() const { return limits_; }
    std::function<void(std::string_view)> on_message();

    template <class Work>
    auto run(Work work) {
        std::optional<decltype(work())> result;
        std::exception_ptr thrown;
        {
            const nb::gil_scoped_release released;
            try {
                result.emplace(work());
            } catch (const std::exception&) {
                thrown = std::current_exception();
            }
        }
        finish(thrown);
        return std::move(*result);
    }

private:
    /// Runs `work` with the GIL. An exception from it cancels the request, and finish() raises it.
    void in_python(const std::function<void()>& work);
    void report(const Progress& progress);
    void finish(const std::exception_ptr& thrown);

    Limits limits_;
    nb::handle progress_;
    nb::object reporter_;
    std::atomic<bool> cancel_ = false;
    std::exception_ptr raised_;
};

}  // namespace bouton::python
