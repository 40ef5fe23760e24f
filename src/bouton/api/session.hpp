// Solves one position after another, and keeps the game open with all that it has learnt.
#pragma once

#include <memory>

#include "bouton/api/solve.hpp"

namespace bouton {

/// Use it from one thread at a time.
class Session {
public:
    Session();
    ~Session();

    /// As bouton::solve(), with the request's limits. What earlier requests left in memory never
    /// makes this one fail.
    Answer solve(const SolveRequest& request);

private:
    struct Opened;

    std::unique_ptr<Opened> opened_;
};

/// Reads rules without running them. Throws InputError for what the language lacks.
void check_syntax(const std::string& name, std::string_view text);

/// The boards of a position, with nothing solved. Throws InputError.
std::vector<Diagram> diagrams_of(const SolveRequest& request);

}  // namespace bouton
