// Cores, pages of memory and stacks.
#include <algorithm>

#include "bouton/platform/deep_stack.hpp"
#include "bouton/platform/mapping.hpp"
#include "bouton/platform/process.hpp"
#include "bouton/platform/windows/system.hpp"

namespace bouton {

unsigned usable_cores() { return std::max(1U, std::thread::hardware_concurrency()); }

std::uint64_t usable_memory() {
    MEMORYSTATUSEX status{.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return std::min(status.ullAvailPhys, status.ullAvailPageFile);
}

std::byte* map_pages(std::size_t size, Pages::Access /*access*/) {
    return static_cast<std::byte*>(
        VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE));
}

void unmap_pages(std::byte* pages, std::size_t /*size*/) { VirtualFree(pages, 0, MEM_RELEASE); }

std::byte* remap_pages(std::byte* /*pages*/, std::size_t /*size*/, std::size_t /*new_size*/) {
    return nullptr;
}

void share_heap_between_threads() {}

bool switch_stack(std::size_t size, const std::function<void()>& work) {
    struct Call {
        const std::function<void()>& work;
        void* back;
    };
    const bool was_thread = IsThreadAFiber() == 0;
    // GCC takes GetCurrentFiber() for a read outside an array.
#pragma GCC diagnostic ignored "-Warray-bounds"
    Call call{work, was_thread ? ConvertThreadToFiber(nullptr) : GetCurrentFiber()};
    const auto enter = [](void* given) {
        const Call& own = *static_cast<Call*>(given);
        own.work();
        SwitchToFiber(own.back);
    };
    void* const fiber = call.back != nullptr ? CreateFiberEx(0, size, 0, enter, &call) : nullptr;
    if (fiber != nullptr) {
        SwitchToFiber(fiber);
        DeleteFiber(fiber);
    }
    if (was_thread) {
        ConvertFiberToThread();
    }
    return fiber != nullptr;
}

}  // namespace bouton
