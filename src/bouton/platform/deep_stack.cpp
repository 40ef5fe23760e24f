#include "bouton/platform/deep_stack.hpp"

#include <pthread.h>

#include <condition_variable>
#include <exception>
#include <mutex>

#include "bouton/base/error.hpp"

namespace bouton {

namespace {

/// Brings the reports of progress back to the thread that waits.
class Relay {
public:
    explicit Relay(Budget& budget) : slot_(budget.on_progress()), outer_(slot_) {
        if (outer_) {
            slot_ = [this](const Progress& progress) { post(progress); };
        }
    }
    Relay(const Relay&) = delete;
    Relay& operator=(const Relay&) = delete;
    ~Relay() { slot_ = std::move(outer_); }

    /// Nothing means that the work is over.
    void post(const std::optional<Progress>& progress) {
        const std::scoped_lock lock(mutex_);
        mail_ = progress;
        is_over_ = !progress;
        posted_.notify_one();
    }

    void serve() {
        while (true) {
            std::unique_lock lock(mutex_);
            posted_.wait(lock, [&] { return mail_ || is_over_; });
            const std::optional<Progress> progress = std::exchange(mail_, {});
            lock.unlock();
            if (!progress) {
                return;
            }
            outer_(*progress);
        }
    }

private:
    std::function<void(const Progress&)>& slot_;
    std::function<void(const Progress&)> outer_;
    std::mutex mutex_;
    std::condition_variable posted_;
    std::optional<Progress> mail_;
    bool is_over_ = false;
};

}  // namespace

void DeepStack::on_new_stack(const std::function<void()>& work) {
    const Base fresh(base_, 0);
    budget_.charge(segment);
    std::exception_ptr thrown;
    Relay relay(budget_);
    auto task = [&] {
        try {
            work();
        } catch (...) {
            thrown = std::current_exception();
        }
        relay.post(std::nullopt);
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
        relay.serve();
        pthread_join(thread, nullptr);
    }
    budget_.release(segment);
    if (!started) {
        throw LimitError(
            "the game or its text is nested more deeply than the system has memory or threads for. "
            "See ulimit -v and ulimit -u.");
    }
    if (thrown) {
        std::rethrow_exception(thrown);
    }
}

}  // namespace bouton
