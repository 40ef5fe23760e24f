// Runs Z3, which is a program of its own or, in a browser, a second WebAssembly module.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "bouton/base/budget.hpp"

namespace bouton {

/// What it prints for a script in SMT-LIB, or "" if it ran out of time. Empty if there is no Z3.
/// `work` is in its own units, which do not depend on the computer.
///
/// The program is BOUTON_Z3, or a z3 beside this program, or one on PATH.
std::optional<std::string> run_z3(const std::string& script, std::uint64_t work,
                                  std::chrono::seconds limit, Budget& budget);

}  // namespace bouton
