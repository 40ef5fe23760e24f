// Lets a plain recursion go as deep as memory allows.
//
// When a stack has grown by a megabyte, the next call runs on the stack of a new thread while its
// caller waits. Nothing runs at the same time, and exceptions pass through.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "bouton/base/budget.hpp"

namespace bouton {

class DeepStack {
public:
    explicit DeepStack(Budget& budget) : budget_(budget) {}

    /// Wrap each level of the recursion in it. It ticks the budget. Throws LimitError.
    template <class Work>
    auto call(Work work) -> decltype(work()) {
        budget_.tick();
        const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
        if (base_ == 0) {
            const Base outermost(base_, here);
            return work();
        }
        if (base_ - here < segment) [[likely]] {
            return work();
        }
        std::optional<decltype(work())> result;
        on_new_stack([&] { result.emplace(call(work)); });
        return std::move(*result);  // NOLINT(bugprone-unchecked-optional-access)
    }

private:
    static constexpr std::uintptr_t segment = 1 << 20;

    class Base {
    public:
        Base(std::uintptr_t& base, std::uintptr_t value)
            : base_(base), outer_(std::exchange(base, value)) {}
        Base(const Base&) = delete;
        Base& operator=(const Base&) = delete;
        ~Base() { base_ = outer_; }

    private:
        std::uintptr_t& base_;
        std::uintptr_t outer_;
    };

    void on_new_stack(const std::function<void()>& work);

    Budget& budget_;
    std::uintptr_t base_ = 0;  // of the recursion on the current stack
};

}  // namespace bouton
