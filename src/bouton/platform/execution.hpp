// Runs another program on one input, and collects what it prints.
#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <string>
#include <system_error>

#include "bouton/base/budget.hpp"

namespace bouton {

struct Execution {
    enum class Ending : std::uint8_t { finished, crashed, timed_out, flooded };

    static constexpr std::size_t most_output = 16 << 20;
    static constexpr std::size_t most_errors = 1000;

    Ending ending = Ending::finished;
    std::string how;  ///< Of a crash: "exit status 1", or the signal.
    std::string output;
    std::string errors;  ///< The end of what it wrote to standard error.
};

/// Runs it without a shell and within a time limit. It leaves none of the program's processes
/// behind. Throws InputError if it cannot be started.
Execution execute(std::span<const std::string> command, std::string_view input,
                  std::chrono::milliseconds limit, Budget& budget);

/// For the systems' own parts. The first throws InputError if there is a `failure`, and the second
/// LimitError, with errno as the cause.
void require_started(const std::string& program, std::error_code failure);
[[noreturn]] void refuse_for_system();

}  // namespace bouton
