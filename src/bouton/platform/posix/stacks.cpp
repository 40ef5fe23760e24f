#include <sys/mman.h>
#include <ucontext.h>

#include "bouton/platform/deep_stack.hpp"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define __sanitizer_start_switch_fiber(...)
#define __sanitizer_finish_switch_fiber(...)
#endif

// macOS calls these functions deprecated, and has nothing in their place.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace bouton {

namespace {

/// makecontext() cannot pass a pointer.
thread_local const std::function<void()>* next_call = nullptr;

void enter_stack() {
    [[maybe_unused]] const void* outer = nullptr;
    [[maybe_unused]] std::size_t outer_size = 0;
    __sanitizer_finish_switch_fiber(nullptr, &outer, &outer_size);
    (*next_call)();
    __sanitizer_start_switch_fiber(nullptr, outer, outer_size);
}

}  // namespace

bool switch_stack(std::size_t size, const std::function<void()>& work) {
    int flags = MAP_PRIVATE | MAP_ANON;
#ifdef MAP_STACK
    flags |= MAP_STACK;
#endif
    void* const stack = mmap(nullptr, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (stack == MAP_FAILED) {
        return false;
    }
    next_call = &work;
    ucontext_t back{};
    ucontext_t fresh{};
    getcontext(&fresh);
    fresh.uc_stack = {.ss_sp = stack, .ss_size = size};
    fresh.uc_link = &back;
    makecontext(&fresh, enter_stack, 0);
    [[maybe_unused]] void* frames = nullptr;
    __sanitizer_start_switch_fiber(&frames, stack, size);
    // Not swapcontext(), about which AddressSanitizer warns.
    volatile bool is_back = false;
    getcontext(&back);
    if (!is_back) {
        is_back = true;
        setcontext(&fresh);
    }
    __sanitizer_finish_switch_fiber(frames, nullptr, nullptr);
    munmap(stack, size);
    return true;
}

}  // namespace bouton
