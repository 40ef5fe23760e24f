// Turns C into a loaded library, from the cache or with the system's compiler, which runs beside
// the search as a process of its own. No shell is involved.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bouton/platform/child_process.hpp"
#include "bouton/rules/native/abi.hpp"
#include "bouton/rules/native/library_cache.hpp"

namespace bouton::rules {

class Compilation {
public:
    enum class Effort : std::uint8_t { quick, thorough };

    Compilation(const std::string& c, Effort effort);
    Compilation(const Compilation&) = delete;
    Compilation& operator=(const Compilation&) = delete;
    /// Stops the compiler if it is still running, and unloads the library.
    ~Compilation();

    const std::string& source() const { return source_; }
    /// It does not wait.
    bool is_over();
    /// Why there is no library, once it is over. Empty if there is one.
    const std::string& failure() const { return failure_; }
    bool was_cached() const { return was_cached_; }
    /// Those that the library lacks are null.
    std::array<Entry, entry_names.size()> entries() const;

private:
    void start(std::vector<std::string> command, const std::string& c);
    void load(const std::filesystem::path& file);
    void clean_up();

    std::string source_;
    LibraryCache cache_;
    std::string key_;
    std::filesystem::path workshop_;
    std::optional<ChildProcess> compiler_;
    void* library_ = nullptr;
    int copy_ = -1;  // a file in memory that holds the library, if the disk would not serve
    std::string failure_;
    bool was_cached_ = false;
};

}  // namespace bouton::rules
