// What `table`, `guess` and `check` share: a game, and a domain in place of each of its fields and
// of any of its parameters. Later versions may add members to the struct, at its end.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bouton/api/solve.hpp"

namespace bouton {

/// The members that SolveRequest has too mean the same here.
struct DomainRequest {
    std::string game{};
    std::vector<std::string> position{};  ///< Each a literal, or a domain such as "0..60".
    std::vector<Parameter> parameters{};
    std::string where{};  ///< A Python expression that a case has to pass.
    Player first = Player::left;
    bool misere = false;
    bool at = false;
    Method method = Method::automatic;
    Native native = Native::automatic;
    /// A domain with more cases than this is sampled. Each verb has its own default.
    std::optional<std::uint64_t> samples{};
    std::uint64_t seed = 1;
    std::function<void(std::string_view)> on_message{};
    Limits limits{};
    std::shared_ptr<const RuleCode> code{};
};

}  // namespace bouton
