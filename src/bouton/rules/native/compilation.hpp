// Turns the translator's C into code that runs. On a computer that is the work of the system's
// compiler (system_compiler.cpp), and in a browser that of our own (webassembly/).
#pragma once

#include <memory>
#include <string>
#include <utility>

#include "bouton/base/pinned.hpp"
#include "bouton/rules/native/abi.hpp"

namespace bouton::rules {

class Compilation : public Pinned {
public:
    enum class Effort : std::uint8_t { quick, thorough };

    /// It may go on beside the search.
    static std::unique_ptr<Compilation> start(const std::string& c, Effort effort);
    /// Stops the compiler if it is still running, and unloads the code.
    virtual ~Compilation() = default;

    const std::string& source() const { return source_; }
    /// It does not wait.
    virtual bool is_over() = 0;
    /// Why there is no code, once it is over. Empty if there is some.
    const std::string& failure() const { return failure_; }
    bool was_cached() const { return was_cached_; }
    /// Those that the code lacks are null.
    const std::array<Entry, entry_names.size()>& entries() const { return entries_; }

protected:
    explicit Compilation(std::string c) : source_(std::move(c)) {}

    std::string source_;
    std::string failure_;
    bool was_cached_ = false;
    std::array<Entry, entry_names.size()> entries_{};
};

}  // namespace bouton::rules
