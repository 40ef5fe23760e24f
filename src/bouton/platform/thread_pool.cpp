#include "bouton/platform/thread_pool.hpp"

#include <chrono>
#include <system_error>

#include "bouton/base/language.hpp"
#include "bouton/platform/deep_stack.hpp"

namespace bouton {

namespace {

using namespace std::chrono_literals;

/// Spins until `ready`, or for about a millisecond. It yields, in case the cores are too few.
template <class Ready>
bool spin_until(Ready ready) {
    const auto deadline = std::chrono::steady_clock::now() + 1ms;
    do {
        for (int i = 0; i < 2000; ++i) {
            if (ready()) {
                return true;
            }
        }
        std::this_thread::yield();
    } while (std::chrono::steady_clock::now() < deadline);
    return false;
}

}  // namespace

ThreadPool::ThreadPool(unsigned threads) {
    try {
        while (helpers_.size() + 1 < threads) {
            helpers_.emplace_back([this, worker = size(), own = voice()] {
                const Speaking speaking(own);
                with_full_stack([&] { help(worker); });
            });
        }
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do
    }
}

ThreadPool::~ThreadPool() {
    untaken_ = dismissed;
    untaken_.notify_all();
    for (std::thread& helper : helpers_) {
        helper.join();
    }
}

void ThreadPool::start(std::size_t count, const Task& task) {
    task_ = &task;
    count_ = count;
    done_ = 0;
    untaken_ = static_cast<std::int32_t>(count);
    untaken_.notify_all();
}

void ThreadPool::run(std::size_t count, const Task& task) {
    start(count, task);
    while (take_a_task(0)) {
    }
    while (!spin_until([&] { return done_ == count; })) {
    }
}

bool ThreadPool::take_a_task(std::size_t worker) {
    std::int32_t untaken = untaken_;
    while (untaken > 0 && !untaken_.compare_exchange_weak(untaken, untaken - 1)) {
    }
    if (untaken <= 0) {
        return false;
    }
    (*task_)(count_ - static_cast<std::size_t>(untaken), worker);
    ++done_;
    return true;
}

void ThreadPool::help(std::size_t worker) {
    while (untaken_ != dismissed) {
        if (!take_a_task(worker) && !spin_until([&] { return untaken_ != 0; })) {
            untaken_.wait(0);
        }
    }
}

}  // namespace bouton
