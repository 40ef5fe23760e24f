// A file, a pipe or a terminal, read as bytes.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>

#include "bouton/base/pinned.hpp"

namespace bouton {

/// Throws std::system_error.
class InputFile : public Pinned {
public:
    /// Standard input.
    InputFile() = default;
    explicit InputFile(const std::string& path);
    ~InputFile();

    /// What is there now: 0 at the end, and empty if a signal came first.
    std::optional<std::size_t> read(std::span<char> buffer) const;
    /// The C library's descriptor, which the caller then closes.
    int release() { return std::exchange(descriptor_, 0); }

private:
    int descriptor_ = 0;
};

}  // namespace bouton
