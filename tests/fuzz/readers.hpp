// Each reader of users' text as a function of some bytes, for the fuzzer and for its findings.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "bouton/base/limits.hpp"

namespace bouton::test {

/// Throws a bouton::Error if it refuses the bytes. Any other exception is a fault.
using Reader = void (*)(std::string_view bytes, const Limits& limits);

Limits small_limits(std::chrono::milliseconds time);

/// By the names of their folders in corpus/.
const std::map<std::string, Reader>& readers();

}  // namespace bouton::test
