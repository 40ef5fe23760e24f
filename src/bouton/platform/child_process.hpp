// A program that Bouton starts. No shell is involved, and what it starts in turn ends with it.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "bouton/base/pinned.hpp"

namespace bouton {

class ChildProcess : public Pinned {
public:
    /// The descriptors become its standard input, output and error. If there is a `scratch` folder,
    /// its temporary files go there.
    ChildProcess(std::vector<std::string> command, const std::array<int, 3>& streams,
                 const std::filesystem::path& scratch = {});
    /// Kills it, and all that it started.
    ~ChildProcess();

    /// Why it could not be started, if so.
    std::error_code failure() const { return failure_; }

    /// Once the program has ended: 0 for success, or else a code of the system's. It does not wait.
    std::optional<int> status();

private:
    std::intptr_t id_ = 0;
    [[maybe_unused]] void* job_ = nullptr;  // on Windows
    std::error_code failure_;
    std::optional<int> status_;
};

/// A new file for a child to write to. It is closed when the child has it.
class LogFile : public Pinned {
public:
    explicit LogFile(const std::filesystem::path& path);
    ~LogFile();

    int descriptor() const { return descriptor_; }

private:
    int descriptor_;
};

}  // namespace bouton
