#include "bouton/core/deep_stack.hpp"

#include <pthread.h>

#include <exception>

#include "bouton/core/error.hpp"

namespace bouton {

void DeepStack::on_new_stack(const std::function<void()>& work) {
    const Base fresh(base_, 0);
    budget_.charge(segment);
    std::exception_ptr thrown;
    auto task = [&] {
        try {
            work();
        } catch (...) {
            thrown = std::current_exception();
        }
    };
    // Not std::thread, which cannot say how large its stack is.
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 4 * segment);
    pthread_t thread{};
    const auto start = [](void* argument) -> void* {
        (*static_cast<decltype(task)*>(argument))();
        return nullptr;
    };
    const bool started = pthread_create(&thread, &attributes, start, &task) == 0;
    pthread_attr_destroy(&attributes);
    if (started) {
        pthread_join(thread, nullptr);
    }
    budget_.release(segment);
    if (!started) {
        throw LimitError("the game is too deep: the system gives no more stack.");
    }
    if (thrown) {
        std::rethrow_exception(thrown);
    }
}

}  // namespace bouton
