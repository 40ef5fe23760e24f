#include "bouton/patterns/guess/grammar/crew.hpp"

#include <algorithm>
#include <exception>

namespace bouton::guessing {

void Crew::for_each(std::size_t count, const std::function<void(std::size_t)>& task) {
    std::exception_ptr failure;
    std::atomic<bool> has_failed = false;
    pool_.run(count, [&](std::size_t index, std::size_t worker) {
        try {
            if (worker == 0 && !has_failed) {
                budget_.poll();
            }
            if (!has_failed) {
                task(index);
            }
        } catch (...) {
            if (!has_failed.exchange(true)) {
                failure = std::current_exception();
            }
        }
    });
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void Crew::for_each_short(std::size_t count, const std::function<void(std::size_t)>& task) {
    constexpr std::size_t share = 256;
    for_each((count + share - 1) / share, [&](std::size_t part) {
        for (std::size_t i = part * share; i < std::min(count, (part + 1) * share); ++i) {
            task(i);
        }
    });
}

}  // namespace bouton::guessing
