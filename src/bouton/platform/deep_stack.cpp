#include "bouton/platform/deep_stack.hpp"

#include <sys/mman.h>
#include <ucontext.h>

#include <exception>

#include "bouton/base/error.hpp"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define __sanitizer_start_switch_fiber(...)
#define __sanitizer_finish_switch_fiber(...)
#endif

namespace bouton {

namespace {

constexpr std::size_t usable_stack = 2 << 20;
/// For what does not check its depth, such as comparing nested values. It is rarely touched, and
/// so is not charged.
constexpr std::size_t spare_stack = 2 << 20;

/// makecontext() cannot pass a pointer.
thread_local const std::function<void()>* next_call = nullptr;

}  // namespace

void DeepStack::on_fresh_stack(const std::function<void()>& work) {
    Charge memory(budget_);
    memory.add(usable_stack);
    constexpr std::size_t size = usable_stack + spare_stack;
    void* const stack =
        mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (stack == MAP_FAILED) {
        throw LimitError(
            "the game or its text is nested more deeply than the system has memory for. See "
            "ulimit -v.");
    }
    std::exception_ptr thrown;
    const std::function<void()> guarded = [&] {
        [[maybe_unused]] const void* outer = nullptr;
        [[maybe_unused]] std::size_t outer_size = 0;
        __sanitizer_finish_switch_fiber(nullptr, &outer, &outer_size);
        try {
            work();
        } catch (...) {
            thrown = std::current_exception();
        }
        __sanitizer_start_switch_fiber(nullptr, outer, outer_size);
    };
    next_call = &guarded;
    ucontext_t back{};
    ucontext_t fresh{};
    getcontext(&fresh);
    fresh.uc_stack = {.ss_sp = stack, .ss_size = size};
    fresh.uc_link = &back;
    makecontext(&fresh, [] { (*next_call)(); }, 0);
    const std::uintptr_t floor =
        std::exchange(floor_, reinterpret_cast<std::uintptr_t>(stack) + spare_stack);
    ++fresh_stacks_;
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
    --fresh_stacks_;
    floor_ = floor;
    munmap(stack, size);
    if (thrown) {
        std::rethrow_exception(thrown);
    }
}

}  // namespace bouton
