// A generated program, made ready to run in a private folder that goes with it.
#pragma once

#include <string>
#include <vector>

#include "bouton/api/solution.hpp"
#include "bouton/base/budget.hpp"
#include "bouton/platform/folders.hpp"

namespace bouton::programs {

class Runnable : public Pinned {
public:
    /// Throws LimitError if the system or the compiler fails.
    Runnable(const std::string& program, ProgramLanguage language, Budget& budget);

    /// Empty if there is no compiler, or no Python.
    const std::vector<std::string>& command() const { return command_; }
    /// Then: a sentence on what was looked for.
    const std::string& lack() const { return lack_; }

private:
    TemporaryFolder folder_;
    std::vector<std::string> command_;
    std::string lack_;
};

}  // namespace bouton::programs
