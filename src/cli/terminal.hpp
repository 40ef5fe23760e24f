// The process's standard streams and signals: output, errors, progress and Ctrl-C.
#pragma once

#include <stdexcept>
#include <string_view>

#include "bouton/bouton.hpp"

namespace bouton::cli {

/// Standard output could not be written.
class OutputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

class Terminal {
public:
    Terminal();

    /// Makes Ctrl-C cancel the request, and long work show progress if standard error is a
    /// terminal. A request that `winds_up` is given time to save its work, unless Ctrl-C comes
    /// twice.
    void watch(Limits& limits, bool winds_up);

    /// Throws OutputError.
    void print(std::string_view text);
    /// These go to standard error.
    void report(std::string_view kind, std::string_view message);
    void hint(std::string_view lines);
    /// Escapes the control characters in it, but for line ends and tabs.
    void note(std::string_view text);

    /// Whether standard output is a terminal that wants colour.
    static bool colour();

private:
    void show(const Progress& progress);
    void warn(const Progress& progress);
    void clear_progress();

    bool progress_shown_ = false;
    bool has_warned_ = false;
};

/// Throws Interrupted if Ctrl-C has been pressed.
void check_interrupt();

/// After Ctrl-C, lets the program run on until a second one.
void take_time_to_print();

/// Whether Ctrl-C has been pressed. It is then forgotten, so that the program can go on.
bool take_interrupt();

}  // namespace bouton::cli
