// Answering a contest problem's input exactly as its judge expects.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "bouton/api/method.hpp"
#include "bouton/core/limits.hpp"

namespace bouton {

struct JudgeRequest {
    std::string format{};
    /// Fills the front of a buffer with the next bytes of the input, and returns how many: 0 at the
    /// end.
    std::function<std::size_t(std::span<char>)> read{};
    /// Receives the answer to each test as soon as it is known, without a line end.
    std::function<void(std::string_view)> on_answer{};
    std::string source = "input";  ///< What errors call the input.
    Method method = Method::automatic;
    Limits limits{};
};

/// Throws InputError, LimitError or Interrupted, perhaps after some answers. After an InputError
/// those are suspect, since one missing number shifts all that follow it.
void judge(const JudgeRequest& request);

}  // namespace bouton
