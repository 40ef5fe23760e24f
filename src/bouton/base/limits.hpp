// What a request may spend, and how its caller watches and stops it.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace bouton {

struct Progress {
    std::chrono::milliseconds elapsed{};
    std::uint64_t positions = 0;      ///< Positions searched so far.
    std::uint64_t memory = 0;         ///< Bytes in use.
    std::optional<unsigned> percent;  ///< Known only where the whole work is known beforehand.
    std::string note{};               ///< A sentence on why the work may never finish, or "".
    std::string
        standing{};  ///< A sentence on the moves that are settled and the bounds so far, or "".
};

struct Limits {
    /// 0 means one for each core. An answer never depends on this.
    unsigned threads = 0;
    std::optional<std::chrono::milliseconds> max_time;
    /// In bytes. The default is three quarters of what the machine or the container has free.
    std::optional<std::uint64_t> max_memory;
    /// Set it from any thread, or from a signal handler, and the request throws `Interrupted`.
    const std::atomic<bool>* cancel = nullptr;
    /// Called on the caller's thread, about ten times a second once the work has proved long. It
    /// must not throw.
    std::function<void(const Progress&)> on_progress;
    /// Without it, a game or a position is never taken as the name of a file.
    bool read_files = true;
    /// Gets the warnings about a rule file. If it is not set, they go with what the file prints.
    std::function<void(const std::string&)> on_warning{};
};

}  // namespace bouton
