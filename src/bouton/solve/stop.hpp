// Holds a limit or an interruption back, so that what is known can go out with it.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "bouton/api/unfinished.hpp"
#include "bouton/base/error.hpp"

namespace bouton {

template <class Cause, class Result>
class CutShort final : public Cause, public Unfinished<Result> {
public:
    CutShort(const Cause& cause, Result known)
        : Cause(cause), Unfinished<Result>(std::move(known)) {}
};

struct Stop {
    std::string message;
    bool is_interruption = false;

    [[noreturn]] void raise() const {
        if (is_interruption) {
            throw Interrupted();
        }
        throw LimitError(message);
    }

    template <class Result>
    [[noreturn]] void raise(Result known) const {
        if (is_interruption) {
            throw CutShort(Interrupted(), std::move(known));
        }
        throw CutShort(LimitError(message), std::move(known));
    }
};

/// Returns what stopped the work, if anything did.
template <class Work>
std::optional<Stop> until_stopped(Work work) {
    try {
        work();
    } catch (const LimitError& error) {
        return Stop{.message = error.what()};
    } catch (const Interrupted& error) {
        return Stop{.message = error.what(), .is_interruption = true};
    }
    return std::nullopt;
}

}  // namespace bouton
