// A formula, for every position of a domain that may have no end. Later versions may add members to
// the structs, at their ends.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bouton/api/check.hpp"

namespace bouton {

struct ProveRequest {
    /// Its ranges may have no upper end: "0..", "[0..]*3", "[0..]*1..".
    DomainRequest domain{};
    /// By default the score in a scoring game, and otherwise the win.
    std::optional<Target> target{};
    /// A Python expression over the fields and parameters. If it is empty, one is guessed.
    std::string formula{};
};

/// A paragraph of a proof. Formulas stand between backticks, as Python.
struct ProofStep {
    std::string title;  ///< "Play ends".
    std::string text;   ///< A line that starts with "- " is an item of a list.
};

/// A question that a solver settled, as a file that it or another can be run on again.
struct Obligation {
    std::string name;  ///< Letters, digits and '-', and then ".smt2" or ".mona".
    std::string text;
};

struct ProveResult {
    enum class Verdict : std::uint8_t { proved, refuted, unknown };

    std::string game;
    Target target = Target::win;
    std::string formula;  ///< Empty if none was given and none was found.
    bool is_guessed = false;
    Verdict verdict = Verdict::unknown;
    /// The claim as a sentence, with formulas between backticks. Empty if the formula is.
    std::string claim;

    // If it is proved:
    std::string method;  ///< Completes "Proved by ...".
    std::vector<ProofStep> steps;
    std::string latex;  ///< The claim and the steps, as a whole document.
    std::vector<Obligation> obligations;

    std::optional<Counterexample> counterexample;  ///< If it is refuted.

    // If it is unknown:
    std::string missing;  ///< The construct, the step or the limit, in one or more lines.
    std::string checked;  ///< "checked on 1500 positions up to n = 500", or "".
};

/// It runs the program z3. A limit of time or memory gives the verdict
/// `unknown`. Throws InputError or Interrupted.
ProveResult prove(const ProveRequest& request);

}  // namespace bouton
