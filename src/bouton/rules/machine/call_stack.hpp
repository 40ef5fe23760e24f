// Lets the machine recurse as deeply as a memoised helper does, on a thread with any usual stack.
//
// When the stack in use runs low, the call goes on in a new thread with a fresh one, and the old
// thread waits for it. So only one ever runs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "bouton/base/budget.hpp"

namespace bouton::rules {

class CallStack {
public:
    static constexpr std::size_t deepest = 200'000;

    explicit CallStack(Budget& budget) : budget_(budget) {}

    /// Faults past the deepest call.
    template <class Work>
    auto nested(Work work) {
        const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
        floor_ = depth_ == 0 ? here - first_room : floor_;
        const Level level(*this);
        if (here > floor_) [[likely]] {
            return work();
        }
        decltype(work()) result{};
        on_fresh_stack([&] { result = work(); });
        return result;
    }

    /// Whether no call has had to move to another thread.
    bool is_shallow() const { return fresh_stacks_ == 0; }

private:
    static constexpr std::size_t first_room = 256 << 10;

    struct Level {
        explicit Level(CallStack& its_stack) : stack(its_stack) { ++stack.depth_; }
        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;
        ~Level() { --stack.depth_; }
        CallStack& stack;
    };

    void on_fresh_stack(const std::function<void()>& work);

    Budget& budget_;
    std::size_t depth_ = 0;
    std::size_t fresh_stacks_ = 0;
    std::uintptr_t floor_ = 0;
};

}  // namespace bouton::rules
