// Solves one position after another, and keeps the game open with all that it has learnt.
#pragma once

#include <memory>

#include "bouton/api/solve.hpp"

namespace bouton {

/// Use it from one thread at a time.
class CachingSolver {
public:
    CachingSolver();
    ~CachingSolver();

    /// As bouton::solve(), with the request's limits. What earlier requests left in memory never
    /// makes this one fail.
    Answer solve(const SolveRequest& request);

private:
    struct Opened;

    std::unique_ptr<Opened> opened_;
};

}  // namespace bouton
