// Code that is loaded while the program runs.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "bouton/base/pinned.hpp"

namespace bouton {

class SharedLibrary : public Pinned {
public:
#ifdef _WIN32
    static constexpr std::string_view extension = ".dll";
#else
    static constexpr std::string_view extension = ".so";
#endif

    /// What a C compiler has to be told to make one that needs no other.
    static std::span<const char* const> compiler_flags();
    /// What Zig has to be told as well.
    static std::span<const char* const> zig_flags();

    /// A bare name is looked for among the system's libraries.
    explicit SharedLibrary(const std::filesystem::path& file);
    ~SharedLibrary();

    bool is_loaded() const { return handle_ != nullptr; }
    /// Null if there is none.
    void* symbol(const char* name) const;

private:
    void* handle_ = nullptr;
    [[maybe_unused]] int copy_ = -1;  // a file in memory that holds it, if the disk would not serve
};

}  // namespace bouton
