// A formula or a program, held against the exact answers. Later versions may add members to the
// structs, at their ends.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bouton/api/domain_request.hpp"
#include "bouton/game/target.hpp"

namespace bouton {

struct FormulaCheck {
    DomainRequest domain{};
    Target target = Target::win;
    std::string formula{};  ///< A Python expression over the fields and parameters.
};

struct ProgramCheck {
    DomainRequest domain{};
    std::vector<std::string> command{};  ///< The program and its arguments. No shell reads them.
    /// The text of a layout, or the name of a judge format. By default, LAYOUT in the rule file.
    std::string layout{};
    std::chrono::milliseconds time_limit{2000};  ///< For each run.
};

struct Counterexample {
    std::string kind;      ///< "wrong-answer", "crash" or "time-out".
    std::string position;  ///< "n = 4, M = 3".
    std::string claimed;   ///< What the formula gives, or the program printed.
    std::string exact;
    std::string input;   ///< The program's.
    std::string detail;  ///< How it crashed, or why the exact answer is what it is.
    std::optional<MoveList> line;
};

struct CheckResult {
    std::uint64_t positions = 0;
    std::string status;  ///< "checked on 1500 positions up to n = 500", or "refuted".
    std::optional<std::uint64_t> seed;  ///< If the domain was sampled.
    std::optional<Counterexample> counterexample;
    std::string limit;    ///< If the work stopped early: why.
    std::string summary;  ///< The status, in the language of the request.
};

/// These throw InputError, as for an empty domain; LimitError; or Interrupted.
CheckResult check(const FormulaCheck& request);
CheckResult check(const ProgramCheck& request);

}  // namespace bouton
