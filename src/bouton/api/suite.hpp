// Runs .test files, the language of the MCGS solver. docs/boards.md describes it. Later versions
// may add members to the structs, at their ends.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "bouton/base/limits.hpp"

namespace bouton {

struct SuiteCase {
    /// A case with no expected result is `answered`, or `skipped` if it reached a limit.
    enum class Status : std::uint8_t { passed, failed, answered, skipped };

    std::string file;
    std::size_t line = 0;
    std::string question;  ///< Such as "B" or "winning moves N".
    std::string expected;  ///< Empty if the file gives none.
    std::string found;     ///< Empty if a limit was reached.
    std::string limit;     ///< Its message, if so.
    Status status = Status::passed;
};

struct SuiteRequest {
    std::vector<std::string> paths{};  ///< Files, and folders to search for .test files.
    Limits limits{};                   ///< The time is for each case.
    std::function<void(const SuiteCase&)> on_case{};
};

struct SuiteAnswer {
    std::size_t passed = 0;
    std::size_t failed = 0;
    std::size_t answered = 0;
    std::size_t skipped = 0;
    /// One for each file that is malformed or cannot be read. None of its cases is run.
    std::vector<std::string> errors;
    std::vector<std::string> warnings;
    std::string limit;  ///< If the work stopped before the last case: why.
};

/// Throws Interrupted, or LimitError for a file that does not fit in memory.
SuiteAnswer run_suite(const SuiteRequest& request);

}  // namespace bouton
