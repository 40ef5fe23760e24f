// The exceptions that Bouton throws. Each message is a complete sentence or two for the user.
#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace bouton {

/// The base of every exception that Bouton throws on purpose.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The parts of a message that points into a text, such as a rule file or a formula.
struct Diagnostic {
    std::string source;    ///< The name of the text.
    std::size_t line = 0;  ///< From 1, like the column. 0 if no one line is at fault.
    std::size_t column = 0;
    std::string code;  ///< That line, as the message shows it.
    std::string cause;
    std::string occasion;  ///< Completes "This happened ...", or is empty.
};

/// The request is malformed, or asks a question that has no answer in this game.
class InputError : public Error {
public:
    using Error::Error;
    InputError(const std::string& message, std::optional<Diagnostic> parts)
        : Error(message), diagnostic(std::move(parts)) {}

    std::optional<Diagnostic> diagnostic;
};

/// The answer is unknown, because a limit was reached or is certain to be.
class LimitError : public Error {
public:
    using Error::Error;
};

/// The caller set `Limits::cancel`.
class Interrupted : public Error {
public:
    Interrupted() : Error("interrupted") {}
};

}  // namespace bouton
