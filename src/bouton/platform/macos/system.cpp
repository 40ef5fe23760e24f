// Where macOS differs from Linux, beyond a line or two in posix/.
#include <mach-o/dyld.h>
#include <sys/mman.h>
#include <sys/sysctl.h>

#include <algorithm>
#include <array>
#include <climits>

#include "bouton/platform/mapping.hpp"
#include "bouton/platform/process.hpp"

namespace bouton {

unsigned usable_cores() { return std::max(1U, std::thread::hardware_concurrency()); }

/// The system keeps few pages free, and gives as a percentage what it could make free.
std::uint64_t usable_memory() {
    const auto number = [](const char* name, std::uint64_t otherwise) {
        std::uint64_t value = 0;  // a shorter number fills its low bytes
        std::size_t size = sizeof value;
        return sysctlbyname(name, &value, &size, nullptr, 0) == 0 ? value : otherwise;
    };
    return number("hw.memsize", 4ULL << 30) / 100 * number("kern.memorystatus_level", 50);
}

std::byte* map_pages(std::size_t size, Pages::Access /*access*/) {
    void* const memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    return memory == MAP_FAILED ? nullptr : static_cast<std::byte*>(memory);
}

void unmap_pages(std::byte* pages, std::size_t size) { munmap(pages, size); }

std::byte* remap_pages(std::byte* /*pages*/, std::size_t /*size*/, std::size_t /*new_size*/) {
    return nullptr;
}

void share_heap_between_threads() {}

std::filesystem::path own_program() {
    std::array<char, PATH_MAX> path{};
    std::uint32_t size = path.size();
    std::error_code ignored;
    return _NSGetExecutablePath(path.data(), &size) == 0
               ? std::filesystem::canonical(path.data(), ignored)
               : "";
}

}  // namespace bouton
