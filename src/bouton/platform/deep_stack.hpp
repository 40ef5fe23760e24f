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

class DeepStack {
public:
    explicit DeepStack(Budget& budget) : budget_(budget) {}

    /// Wrap each level of the recursion in it. Throws LimitError.
    template <class Work>
    auto nested(Work work) -> decltype(work()) {
        const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
        floor_ = depth_ == 0 ? here - first_room : floor_;
        const Level level{++depth_};
        if (here > floor_) [[likely]] {
            return work();
        }
        std::optional<decltype(work())> result;
        on_fresh_stack([&] { result.emplace(work()); });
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

    struct Level {
        std::size_t& depth;
        ~Level() { --depth; }
    };

    void on_fresh_stack(const std::function<void()>& work);

    Budget& budget_;
    std::size_t depth_ = 0;
    std::size_t fresh_stacks_ = 0;
    std::uintptr_t floor_ = 0;
};

}  // namespace bouton
