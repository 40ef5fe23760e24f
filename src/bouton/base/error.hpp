// The exceptions that Bouton throws. Each message is a complete sentence or two for the user.
#pragma once

#include <stdexcept>

namespace bouton {

/// The base of every exception that Bouton throws on purpose.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The request is malformed, or asks a question that has no answer in this game.
class InputError : public Error {
public:
    using Error::Error;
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
