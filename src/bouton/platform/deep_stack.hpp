// Lets a plain recursion go as deep as memory allows.
//
// When the stack in use runs low, the call goes on in a fresh one, on the same thread. Exceptions
// pass through.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "bouton/base/budget.hpp"

namespace bouton {

/// What Bouton expects of a thread, and Linux gives.
constexpr std::size_t stack_of_a_thread = 8 << 20;

/// Runs the work on a new stack of `size` bytes. Throws LimitError if the system has none.
void on_fresh_stack(std::size_t size, const std::function<void()>& work);

/// Each system's part of that, for work that does not throw. Returns whether it ran.
bool switch_stack(std::size_t size, const std::function<void()>& work);

/// For the work of a new thread, to which other systems than Linux give a small stack.
inline void with_full_stack(const std::function<void()>& work) {
#ifndef __linux__
    if (switch_stack(stack_of_a_thread, work)) {
        return;
    }
#endif
    work();
}

class DeepStack {
public:
    explicit DeepStack(Budget& budget) : budget_(budget) {}

    /// Wrap each level of the recursion in it. Throws LimitError.
    template <class Work>
    auto nested(Work work) -> decltype(work()) {
        const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
        floor_ = depth_ == 0 ? here - first_room : floor_;
        const Level level{++depth_};
        if (here > floor_ && !fills_hidden_stack()) [[likely]] {
            return work();
        }
        std::optional<decltype(work())> result;
        go_deeper(here <= floor_, [&] { result.emplace(work()); });
        return std::move(*result);
    }

    /// The same, and it ticks the budget.
    template <class Work>
    auto call(const Work& work) -> decltype(work()) {
        budget_.tick();
        return nested(work);
    }

    std::size_t depth() const { return depth_; }
    /// Whether the recursion is still on the stack that it began on.
    bool is_shallow() const { return fresh_stacks_ == 0; }

private:
    static constexpr std::uintptr_t first_room = 256 << 10;
    static constexpr std::size_t usable_stack = 2 << 20;
    /// For what does not check its depth, such as comparing nested values. It is rarely touched,
    /// and so is not charged.
    static constexpr std::size_t spare_stack = 2 << 20;

    struct Level {
        std::size_t& depth;
        ~Level() { --depth; }
    };

    /// A browser keeps most of each frame on a second stack, which cannot be measured. A size of 0
    /// renews only that one.
    bool fills_hidden_stack() const {
#ifdef __wasm__
        return depth_ % 128 == 0;
#else
        return false;
#endif
    }
    void go_deeper(bool is_full, const std::function<void()>& work);

    Budget& budget_;
    std::size_t depth_ = 0;
    std::size_t fresh_stacks_ = 0;
    std::uintptr_t floor_ = 0;
};

}  // namespace bouton
