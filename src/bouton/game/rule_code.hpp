// Rules that a front end holds in memory, in place of a rule file.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "bouton/game/game.hpp"

namespace bouton {

using Host = std::function<Literal(const Literal& arguments)>;

struct RuleCode {
    std::string text;
    /// If it is set, the text may call it as _host(...). What it throws ends the request.
    Host host{};
};

/// The rules went wrong as they ran, and not as they were read.
class RuleFault : public InputError {
public:
    RuleFault(const std::string& message, Settings parameters, std::optional<Literal> where)
        : InputError(message), settings(std::move(parameters)), position(std::move(where)) {}

    Settings settings;
    std::optional<Literal> position;
};

}  // namespace bouton
