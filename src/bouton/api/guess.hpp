// A formula for a table. Later versions may add members to the structs, at their ends.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bouton/api/domain_request.hpp"
#include "bouton/game/target.hpp"

namespace bouton {

struct GuessRequest {
    DomainRequest domain{};
    /// By default the score in a scoring game, and otherwise the win.
    std::optional<Target> target{};
};

struct Guess {
    std::string game;
    Target target = Target::win;
    /// A Python expression over the fields and parameters that vary. Empty if none was found.
    std::string formula;
    std::string cpp;                     ///< The same, as a C++17 function with all that it needs.
    std::string status;                  ///< "checked on 1500 positions up to n = 500".
    std::uint64_t positions = 0;         ///< That it was checked on.
    std::uint64_t positions_beyond = 0;  ///< Those of them outside the domain.
    std::optional<std::uint64_t> seed;   ///< If the domain was sampled.
    std::vector<std::string> hints;      ///< What may help, if there is no formula.
    /// Empty unless the status starts with "proved". Then it completes "Proved by ...".
    std::string method;
    std::string proved_for;  ///< "every n >= 0". Empty if the method is.
    /// What the formula is limited to, such as an alphabet or a fixed parameter. Each is a
    /// sentence.
    std::vector<std::string> limits;
    /// The words that were chosen for the domain, as one would type them. Empty if it was given.
    std::string domain;
    std::string summary;  ///< The status, in the language of the request.
};

/// Throws InputError, LimitError or Interrupted.
Guess guess(const GuessRequest& request);

}  // namespace bouton
