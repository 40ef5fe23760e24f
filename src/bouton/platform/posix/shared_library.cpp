#include "bouton/platform/shared_library.hpp"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <fstream>

namespace bouton {

std::span<const char* const> SharedLibrary::compiler_flags() {
#ifdef __APPLE__
    static constexpr std::array flags{"-fPIC", "-shared"};  // each has to link the system's library
#else
    static constexpr std::array flags{"-fPIC", "-shared", "-nostdlib"};
#endif
    return flags;
}

std::span<const char* const> SharedLibrary::zig_flags() { return {}; }

SharedLibrary::SharedLibrary(const std::filesystem::path& file)
    : handle_(dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) {
#ifdef __linux__
    // A disk that is mounted noexec lets a library be read but not run, so it is run from memory.
    // The copy stays open, since the loader knows a library by its name, and a number is used
    // again.
    if (handle_ == nullptr && file.is_absolute()) {
        copy_ = memfd_create("bouton-library", MFD_CLOEXEC);
        const std::string name = "/proc/self/fd/" + std::to_string(copy_);
        if (copy_ >= 0 && std::ofstream(name, std::ios::binary)
                              << std::ifstream(file, std::ios::binary).rdbuf() << std::flush) {
            handle_ = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
        }
    }
#endif
}

SharedLibrary::~SharedLibrary() {
    if (handle_ != nullptr) {
        dlclose(handle_);
    }
    if (copy_ >= 0) {
        close(copy_);
    }
}

void* SharedLibrary::symbol(const char* name) const {
    return handle_ != nullptr ? dlsym(handle_, name) : nullptr;
}

}  // namespace bouton
