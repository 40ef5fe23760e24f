#include "bouton/rules/machine/call_stack.hpp"

#include <fmt/core.h>
#include <pthread.h>

#include <exception>

#include "bouton/base/error.hpp"
#include "bouton/rules/machine/value.hpp"

namespace bouton::rules {

namespace {

constexpr std::size_t stack_size = 8 << 20;
constexpr std::size_t reserve = 2 << 20;  // for what does not check, such as comparing deep values

}  // namespace

void CallStack::on_fresh_stack(const std::function<void()>& work) {
    if (depth_ > deepest) {
        fault(fmt::format("calls are nested more than {} deep. Does this recursion have an end?",
                          deepest));
    }
    std::exception_ptr failure;
    std::function<void()> start = [&] {
        floor_ =
            reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - (stack_size - reserve);
        try {
            work();
        } catch (...) {
            failure = std::current_exception();
        }
    };
    budget_.charge(stack_size);
    const std::uintptr_t floor = floor_;
    ++fresh_stacks_;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size);
    pthread_t thread{};
    const auto enter = [](void* function) -> void* {
        (*static_cast<std::function<void()>*>(function))();
        return nullptr;
    };
    const bool started = pthread_create(&thread, &attributes, enter, &start) == 0;
    if (started) {
        pthread_join(thread, nullptr);
    }
    pthread_attr_destroy(&attributes);
    --fresh_stacks_;
    floor_ = floor;
    budget_.release(stack_size);
    if (!started) {
        throw LimitError(
            fmt::format("calls are nested {} deep, and the system has no memory for more. Does "
                        "this recursion have an end?",
                        depth_));
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

}  // namespace bouton::rules
